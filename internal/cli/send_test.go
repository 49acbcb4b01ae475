package cli

import (
	"fmt"
	"strings"
	"testing"

	"boringterminal/internal/testbed"
)

// openRaw starts a program that sets some modes, reports that it is idle, and then shows each byte that it reads.
func openRaw(in *testbed.Instance, modes string) (int, string) {
	id := in.Open("--size", "200x5", "sh", "-c", `stty raw -echo; printf "$0"; boringterminal status idle; exec cat -vu`, modes)
	in.Run("wait", fmt.Sprint(id), "--until", "ready", "--timeout", "40s")
	return id, fmt.Sprint(id)
}

func TestSendFollowsTheProgramsModes(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	for modes, want := range map[string]string{
		"":                    "a^Mb^M^[[B^[^CY^M",
		`\033[?2004h\033[?1h`: "^[[200~a^Mb^[[201~^M^[OB^[^CY^M",
		`\033[>1u`:            "a^Mb^M^[[B^[[27u^[[99;5uY^M",
	} {
		id, name := openRaw(in, modes)
		pipe(t, in, "a\nb", "send", name, "--paste", "--enter")
		in.Run("send", name, "--key", "down", "escape", "--key", "ctrl+c", "Y", "--enter")
		in.AwaitText(id, want)
	}
}

func TestSendIf(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	id, name := openRaw(in, "")
	fails(t, in, exitFailure, "blocked", "send", name, "--if", "blocked", "refused")
	fails(t, in, exitFailure, "working", "send", name, "--if", "working", "--key", "x")
	in.Run("send", name, "--if", "idle", "taken")
	in.AwaitText(id, "taken")
	equal(t, "what arrived", strings.TrimSpace(in.Text(id)), "taken")
}

func TestAProgramThatReportsNothingIsNeverReady(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	id := in.Open()
	name := fmt.Sprint(id)
	in.Run("wait", name, "--until", "ready", "--timeout", "40s")
	in.Send(id, "echo 4''2; read line; boringterminal status idle; cat")
	in.AwaitText(id, "42")
	fails(t, in, exitFailure, "timed out", "wait", name, "--until", "ready", "--timeout", "100ms")
	in.Send(id, "")
	in.Run("wait", name, "--until", "ready", "--timeout", "40s")
}

func TestWrongUsageOfSessionCommands(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	for line, want := range map[string]string{
		"send 1 --key":                  "KEY is missing",
		"send 1 --key down sideways":    "sideways",
		"send 1 --key --paste a":        "one after the other",
		"send 1 --if asleep a":          `"asleep"`,
		"send 1 --if= a":                `unknown state ""`,
		"get 1 --lines 0":               "from 1 up",
		"get 1 --lines many":            "--lines",
		"get 1 --last-output --history": "leave out --history",
		"resume":                        "ID or --all is missing",
		"resume 1 --all":                `unexpected argument "1"`,
		"resume-with":                   "COMMAND is missing",
		"guide more":                    `unexpected argument "more"`,
	} {
		fails(t, in, exitUsage, want, strings.Fields(line)...)
	}
}
