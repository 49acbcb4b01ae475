package cli

import (
	"strings"
	"testing"

	"boringterminal/internal/testbed"
)

func TestWrongUsage(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	for line, want := range map[string]string{
		"lsit":                            `perhaps "list"`,
		"--bogus":                         "--bogus",
		"-e":                              "needs a command",
		"--size 80":                       "COLSxROWS",
		"open --size 0x24":                "COLSxROWS",
		"replay --size 99999x99999":       "COLSxROWS",
		"status blocked why":              "a message goes after --msg",
		"list extra":                      `unexpected argument "extra"`,
		"get":                             "ID is missing",
		"rename 1":                        "NAME is missing",
		"send 1 two words":                `"words"`,
		"wait 1":                          "--until is missing",
		"wait 1 2 --until idle":           `unexpected argument "2"`,
		"wait 1 --until idle,asleep":      `"asleep"`,
		"wait 1 --until idle --timeout x": "30s",
		"status asleep":                   `"asleep"`,
		"status working --progress 101":   "0 to 100",
		"status done --id a:b":            "bad id",
		"service":                         "status, stop or upgrade",
		"service stpo":                    `perhaps "stop"`,
		"completion csh":                  "bash, zsh or fish",
	} {
		fails(t, in, exitUsage, want, strings.Fields(line)...)
	}
}

func TestWithoutService(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	equal(t, "list", in.Run("list"), "")
	equal(t, "list --json", in.Run("list", "--json"), "[]\n")
	equal(t, "service stop", in.Run("service", "stop"), "")
	contains(t, in.Run("--version"), "boringterminal version ")
	contains(t, in.Run("--help"), "replay", "--size")
	fails(t, in, exitFailure, `no session "7"`, "get", "7")
	fails(t, in, exitFailure, "no service is running", "service", "upgrade")
	fails(t, in, exitFailure, `gone\n: no such file`, "open", "--cwd", "gone\n")
	fails(t, in, exitFailure, "not a folder", "open", "--cwd", ".profile")
	fails(t, in, exitFailure, "cannot read gone", "replay", "gone")
	fails(t, in, exitFailure, "no service is running", "service", "status")
}
