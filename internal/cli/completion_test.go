//go:build linux

package cli

import (
	"fmt"
	"strings"
	"testing"

	"boringterminal/internal/testbed"
)

// TestCompletion presses Tab in each real shell, running in a session.
func TestCompletion(t *testing.T) {
	t.Parallel()
	for shell, load := range map[string]string{
		"bash --norc":      ". /usr/share/bash-completion/bash_completion; . <(boringterminal completion bash)",
		"zsh -f":           "autoload compinit; compinit -u -D; . <(boringterminal completion zsh)",
		"fish --no-config": "boringterminal completion fish | source",
	} {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			in := testbed.NewInstance(t)
			other := in.Open("--title", "build $(id)", "cat")
			id := in.Open(append([]string{"--size", "120x24", "--title", "shell"}, strings.Fields(shell)...)...)
			in.Send(id, load+"; printf 'load%s\\n' ed")
			in.AwaitText(id, "loaded")
			in.Run("send", fmt.Sprint(id), "boringterminal ren\t")
			in.AwaitText(id, "boringterminal rename")
			in.Run("send", fmt.Sprint(id), "\t\t")
			in.AwaitText(id, "build __id_")
			contains(t, in.Run("__complete", "get", ""), fmt.Sprintf("%d\tbuild __id_\n%d\tshell\n", other, id))
		})
	}
}
