package probe

import (
	"strings"
	"testing"
)

func TestInteractive(t *testing.T) {
	for line, want := range map[string]bool{
		"-zsh": true, "bash -il": true, "bash --rcfile /x/rc -i": true, "bash --posix -o vi": true, "fish -C source": true,
		"": false, "bash build.sh": false, "sh -c make": false, "zsh -lic vim": false, "bash -- x": false,
	} {
		if got := interactive(strings.Fields(line)); got != want {
			t.Errorf("interactive(%q) = %v", line, got)
		}
	}
}

func TestDestination(t *testing.T) {
	for line, want := range map[string]string{
		"ssh box":                             "box",
		"ssh -tt me@box.example tmux a":       "box.example",
		"ssh -p 22 -i key -oFoo=bar -Al me b": "b",
		"ssh -vp2222 -J jump -- box":          "box",
		"ssh ssh://me@[::1]:22":               "::1",
		"/bin/sh /opt/bin/ssh box":            "box",
		"ssh -V":                              "",
	} {
		if got := destination(strings.Fields(line)); got != want {
			t.Errorf("destination(%q) = %q, want %q", line, got, want)
		}
	}
}
