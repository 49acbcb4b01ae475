//go:build linux

package main

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestPageRenders(t *testing.T) {
	var warnings bytes.Buffer
	man := exec.Command("man", "--warnings", "--local-file", "-")
	man.Env = append(os.Environ(), "MANWIDTH=120", "LC_ALL=C.UTF-8")
	man.Stdin, man.Stderr = bytes.NewReader(page()), &warnings
	out, err := man.Output()
	if err != nil || warnings.Len() > 0 {
		t.Fatalf("man: %v: %s", err, &warnings)
	}
	for _, want := range []string{"BORINGTERMINAL(1)", "service stop [--force]", "--timeout DURATION", "[-- COMMAND ARG...]", "source <(boringterminal"} {
		if !strings.Contains(string(out), want) {
			t.Errorf("%q is missing from:\n%s", want, out)
		}
	}
	if strings.Contains(string(out), "service run\n") {
		t.Error("a hidden command is documented")
	}
}
