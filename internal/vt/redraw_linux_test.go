package vt

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/creack/pty"
)

// A liveShell is a real shell on a Terminal.
type liveShell struct {
	t    *testing.T
	pty  *os.File
	mu   sync.Mutex
	term *Terminal
}

// Each start-up file has a marked prompt of two lines, and binds Ctrl-G to print and wait for a line.
const askCommand = `sh -c 'echo; for n in 1 2 3; do printf "%060dEND\n" $n; done; printf "more? "; head -n1 <$HOME/fifo'`

var startUp = map[string]struct{ file, text string }{
	"bash": {".bashrc", `PS1='\[\e]133;A;redraw=last\a\]top\n> \[\e]133;B\a\]'; printf '\e]133;C\a'
		ask() { ` + askCommand + `; }; bind -x '"\C-g": ask'`},
	"zsh": {".zshrc", `PS1=$'%{\e]133;A\a%}top\n> %{\e]133;B\a%}'; printf '\e]133;C\a'
		ask() { ` + askCommand + ` }; zle -N ask; bindkey '^G' ask`},
	"fish": {".config/fish/config.fish", `set fish_greeting; set fish_autosuggestion_enabled 0; printf '\e]133;C\a'
		function fish_prompt; printf '\e]133;A\atop\n> \e]133;B\a'; end
		function ask; ` + askCommand + `; end; bind \cg ask`},
}

func startShell(t *testing.T, name string) *liveShell {
	home := t.TempDir()
	file := filepath.Join(home, startUp[name].file)
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	must(os.MkdirAll(filepath.Dir(file), 0o700))
	must(os.MkdirAll(filepath.Join(home, ".local/share/fish/generated_completions"), 0o700)) // or fish makes them
	must(os.MkdirAll(filepath.Join(home, ".cache/fish/generated_completions"), 0o700))
	must(os.WriteFile(file, []byte(startUp[name].text+"\n"), 0o600))
	must(exec.Command("mkfifo", filepath.Join(home, "fifo")).Run())
	cmd := exec.Command(name)
	cmd.Dir, cmd.Env = home, []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "TERM=xterm-256color", "LANG=C.UTF-8"}
	master, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 80, Rows: 24})
	must(err)
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // its jobs get SIGHUP
		_ = cmd.Wait()
		master.Close()
	})
	s := &liveShell{t: t, pty: master, term: New(80, 24, options(nil))}
	go func() {
		for buffer := make([]byte, 4096); ; {
			n, err := master.Read(buffer)
			if err != nil {
				return
			}
			s.mu.Lock()
			s.term.feed(buffer[:n])
			_, _ = master.Write(s.term.TakeReplies())
			s.mu.Unlock()
		}
	}()
	s.await("the prompt", func(text string) bool { return strings.HasSuffix(text, ">\n") })
	return s
}

// await polls the text, with the lock held.
func (s *liveShell) await(what string, ready func(text string) bool) {
	s.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(5 * time.Millisecond) {
		s.mu.Lock()
		text := s.term.Contents(true)
		ok := ready(text)
		s.mu.Unlock()
		if ok {
			return
		}
		if time.Now().After(deadline) {
			s.t.Fatalf("no sign of %s in:\n%s", what, text)
		}
	}
}

// press types keys and waits for the text to end in a certain way.
func (s *liveShell) press(keys, end string) {
	s.t.Helper()
	_, _ = s.pty.WriteString(keys)
	s.await(end, func(text string) bool { return strings.HasSuffix(text, end+"\n") })
}

func (s *liveShell) resize(cols int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.term.Resize(cols, 24)
	_ = pty.Setsize(s.pty, &pty.Winsize{Cols: uint16(cols), Rows: 24})
}

func (s *liveShell) awaitRedraw() {
	s.t.Helper()
	s.await("a redraw", func(string) bool { return !s.term.shell.Old.awaited() })
}

func TestRealShellsLoseNothingInAResize(t *testing.T) {
	line := func(n string) string { return strings.Repeat("0", 59) + n + "END\n" }
	for name := range startUp {
		t.Run(name+"/key binding", func(t *testing.T) {
			s := startShell(t, name)
			s.press("\a", "more?")
			for _, cols := range []int{50, 23, 80} {
				s.resize(cols)
				s.await("three lines", func(text string) bool { return strings.Contains(text, line("1")+line("2")+line("3")) })
			}
		})
		t.Run(name+"/background job", func(t *testing.T) {
			s := startShell(t, name)
			s.press("ab", "ab")
			s.mu.Lock()
			s.term.send(strings.ReplaceAll("\n"+line("1")+line("2")+"\n", "\n", "\r\n")) // zsh and fish will take one row back
			s.mu.Unlock()
			s.press("cd", "cd")
			s.resize(30)
			s.awaitRedraw()
			s.press("ef", "> abcdef")
			s.await("two lines", func(text string) bool { return strings.Contains(text, line("1")+line("2")) })
		})
		t.Run(name+"/long input", func(t *testing.T) {
			s := startShell(t, name)
			typed := "echo " + strings.Repeat("0123456789", 18) + "."
			s.press(typed, "9.")
			// Output that is on its way for the old width lands wrongly in any terminal, and fish colours late.
			s.await("colours", func(string) bool { return name != "fish" || cellAt(s.term, 3, 0).Fg != 0 })
			for _, cols := range []int{50, 23, 100} {
				s.resize(cols)
				s.awaitRedraw()
				typed += "x"
				s.press("x", "x")
				s.await("one prompt", func(text string) bool { return strings.ReplaceAll(text, "\n", "") == "top> "+typed })
			}
		})
	}
}

// The bytes are bash 5.2's, which wraps a coloured prompt partly by newlines.
func TestWideningUnderABrokenPromptKeepsTheOutput(t *testing.T) {
	const start, end = "\x1b]133;A;redraw=last\aroot@vm:", "~# \x1b]133;B\a"
	term := New(4, 9, options(nil))
	term.send("\x1b]133;C\a1\r\n2\r\n" + start + "\r\n\r" + end)
	term.Resize(48, 9)
	term.send("\r\x1b[K\r\x1b[A\x1b[K\r\x1b[A\x1b[K\r" + start + end)
	if got, want := term.Contents(true), "1\n2\nroot@vm:~#\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
