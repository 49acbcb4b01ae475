package cli

import (
	"testing"

	"boringterminal/internal/testbed"
)

func TestShellIntegrationInTmux(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	id := openTmux(t, in, "bash", "--norc")
	in.Run("send", id, "--enter", `HISTFILE=; until tmux display -p '#{client_termtype}' | grep -q boring; do sleep 0.1; done; `+
		`eval "$(boringterminal shell-integration bash)"`)
	in.Run("wait", id, "--until", "ready", "--timeout", "40s")
	in.Run("send", id, "--enter", "sh -c 'exit 3'")
	in.Run("wait", id, "--until", "needs-you", "--timeout", "40s")
	contains(t, in.Run("list"), "exit 3")
}

func TestShellIntegrationOfAnotherShell(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	fails(t, in, exitUsage, "name bash, zsh or fish", "shell-integration", "tcsh")
	fails(t, in, exitUsage, "SHELL is missing", "shell-integration")
}
