package shell

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// loadFromRC makes the rc file load the printed script twice.
func (s *setup) loadFromRC() {
	script, err := Script(s.name)
	if err != nil {
		s.t.Fatal(err)
	}
	s.write("printed", script)
	line := `eval "$(cat ~/printed)"` + "\n"
	if s.name == "fish" {
		line = "cat ~/printed | source\n"
	}
	s.rc(line + line)
}

func TestThePrintedScript(t *testing.T) {
	host, err := os.Hostname()
	if err != nil {
		t.Fatal(err)
	}
	for name, host := range map[string]string{"alone": host, "beside ours": ""} {
		t.Run(name, func(t *testing.T) {
			eachShell(t, allShells, func(t *testing.T, s *setup) {
				s.loadFromRC()
				s.request.Integration = host == ""
				term, first := s.start()
				if first.marks() != "A" {
					t.Errorf("the first prompt is marked %q", first.marks())
				}
				if out := term.command("false", "1"); !strings.Contains(string(out), "]7;file://"+host+"/") || out.folder() != s.home {
					t.Errorf("it reported the folder as %q", out)
				}
			})
		})
	}
}

// scp and rsync fail if an rc file prints anything.
func TestThePrintedScriptIsSilentInAScript(t *testing.T) {
	eachShell(t, allShells, func(t *testing.T, s *setup) {
		s.loadFromRC()
		cmd := exec.Command(s.request.Shell, "-c", "source ~/printed; echo alone")
		cmd.Env = append(s.request.Env, "TERM=xterm")
		if out, err := cmd.CombinedOutput(); err != nil || string(out) != "alone\n" {
			t.Errorf("it printed %q: %v", out, err)
		}
	})
}

// inTmux starts the shell in a tmux server of its own, with the default config.
func (s *setup) inTmux() *terminal {
	dir, err := os.MkdirTemp("/tmp", "tmux") // a socket's path must be short
	if err != nil {
		s.t.Fatal(err)
	}
	tmux := []string{"tmux", "-f", "/dev/null", "-S", filepath.Join(dir, "socket")}
	s.t.Cleanup(func() {
		_ = exec.Command(tmux[0], append(tmux[1:], "kill-server")...).Run() // it may have left
		os.RemoveAll(dir)
	})
	s.loadFromRC()
	s.request.Env = append(s.request.Env, noHistory)
	s.request.Command = append(tmux, "new-session", s.request.Shell, "-l")
	term, _ := s.start()
	return term
}

func TestMarksGetThroughTmux(t *testing.T) {
	eachShell(t, allShells, func(t *testing.T, s *setup) {
		term := s.inTmux()
		term.typeUntil("\r", `\]133;A;tmux=1`) // tmux has heard the terminal's name
		term.send("cd /; false\r")
		term.wait(`\]133;C;cmdline_url=cd%20/%3B%20false;tmux=1\a.*\]133;D;1;tmux=1\a.*\]7;file://[^/]+/\a.*\]133;A;tmux=1\a`)
	})
}

func TestOtherTerminalsGetNothingThroughTmux(t *testing.T) {
	eachShell(t, allShells, func(t *testing.T, s *setup) {
		s.terminalName = "another"
		term := s.inTmux()
		term.send("echo do''ne\r")
		if out := term.wait("done.*ready>"); strings.Contains(string(out), "]133") {
			t.Errorf("it got %q", out)
		}
	})
}
