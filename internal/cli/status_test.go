package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"boringterminal/internal/testbed"
)

func TestStatusFromAHookWithNoTerminal(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	const hook = `use POSIX; fork and wait, exit; setsid; exec @ARGV` // macOS has no setsid command
	id := in.Open("sh", "-c", `perl -e "$0" boringterminal status blocked --msg hooked </dev/null >/dev/null 2>&1; read -r _`, hook)
	in.Run("wait", fmt.Sprint(id), "--until", "blocked", "--timeout", "40s")
	equal(t, "the reason", in.Session(id).Reason.Message, "hooked")
}

// openTmux starts a session that shows a tmux server of its own, with the default config.
func openTmux(t *testing.T, in *testbed.Instance, command ...string) string {
	dir, err := os.MkdirTemp("/tmp", "tmux") // a socket's path must be short
	if err != nil {
		t.Fatal(err)
	}
	socket := filepath.Join(dir, "socket")
	t.Cleanup(func() {
		_ = exec.Command("tmux", "-S", socket, "kill-server").Run() // it may have left
		os.RemoveAll(dir)
	})
	open := []string{"open", "--", "tmux", "-f", "/dev/null", "-S", socket, "new-session"}
	return strings.TrimSpace(in.Run(append(open, command...)...))
}

func TestStatusFromAHiddenWindowOfTmux(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	id := openTmux(t, in, "sh", "-c", "tmux new-window cat; boringterminal status blocked --msg hidden; read -r _")
	in.Run("wait", id, "--until", "blocked", "--timeout", "40s")
}

func TestStatusAfterTmuxHasGone(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	id := in.Open("sh", "-c", "TMUX=/no/such,1,0 TMUX_PANE=%1 boringterminal status blocked; read -r _")
	in.Run("wait", fmt.Sprint(id), "--until", "blocked", "--timeout", "40s")
}
