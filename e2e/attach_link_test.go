//go:build linux

package e2e

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	"boringterminal/internal/testbed"
	"boringterminal/internal/vt"
)

// A typist returns what goes to the program, given its output and the terminal's replies to that.
type typist func(output string, replies []byte) []byte

// farTerminal plays a terminal behind a slow link, whose window gains or loses the keyboard
// while each piece of output is on its way. It returns the program's end.
func farTerminal(t *testing.T, typist typist) *os.File {
	link, tty, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = tty.Close(), link.Close() })
	go func() {
		terminal, output := vt.New(80, 24, vt.Options{}), make([]byte, 64<<10)
		for focused := true; ; focused = !focused {
			n, err := link.Read(output)
			if err != nil {
				return
			}
			time.Sleep(100 * time.Millisecond)
			terminal.SetFocused(focused)
			_, _ = terminal.Write(output[:n])
			_, _ = link.Write(typist(string(output[:n]), terminal.TakeReplies()))
		}
	}()
	return tty
}

func TestAttachLeavesTheShellOnlyWhatIsTypedForIt(t *testing.T) {
	t.Parallel()
	const entered, left, detach = "\x1b[?1049h", "\x1b[?1049l", "\x03"
	for name, typist := range map[string]typist{
		"reports on their way": func(output string, replies []byte) []byte {
			switch {
			case strings.Contains(output, entered):
				return append(replies, detach...)
			case strings.Contains(output, left):
				return append(replies, "typed\n"...)
			}
			return replies
		},
		"a terminal that answers nothing": func(output string, _ []byte) []byte {
			switch {
			case strings.Contains(output, entered):
				return []byte(detach)
			case strings.Contains(output, "detached"):
				return []byte("typed\n")
			}
			return nil
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := testbed.NewInstance(t)
			in.Open()
			in.Setenv("TERM", "xterm-256color")
			tty := farTerminal(t, typist)
			cmd := exec.Command("sh", "-c", "boringterminal attach && echo detached && head -n 1 >line")
			cmd.Env, cmd.Dir, cmd.Stdin, cmd.Stdout = in.Env, in.Home, tty, tty
			code := testbed.Start(t, cmd).Wait()
			if line, _ := os.ReadFile(in.Home + "/line"); code != 0 || string(line) != "typed\n" {
				t.Errorf("the next program read %q, and the status is %d", line, code)
			}
		})
	}
}
