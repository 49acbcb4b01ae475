package shell

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestBashrcIsReadOnce(t *testing.T) {
	for name, profile := range map[string]string{
		"unmentioned":    "# . ~/.bashrc",
		"not reached":    "false && . ~/.bashrc",
		"in a subshell":  "(. ~/.bashrc)",
		"directly":       ". ~/.bashrc",
		"indirectly":     "load() { builtin source ./other; }; load",
		"by a link":      "ln -s .bashrc link; . ./link",
		"after its trap": "trap : DEBUG; . ~/.bashrc",
		"after set +T":   "set +T; . ~/.bashrc",
		"only its trap":  "trap : DEBUG",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSetup(t, "bash", "bash")
			if ignoresENV("bash") {
				s.system.appleBash, _ = exec.LookPath("bash")
			}
			s.write(".bashrc", "declare reads=${reads-}x")
			s.write("other", `. "$HOME"//./.bash"rc"; seen=$reads`)
			s.rc(profile)
			term, _ := s.start()
			term.command(`echo "<${seen-}${reads-}>"; [[ $- != *T* ]]`, "0").mustShow(t, "<x>")
		})
	}
}

func TestHistoryIsNotCut(t *testing.T) {
	for name, change := range map[string]func(*Request){
		"with the integration": func(*Request) {},
		"without it":           func(r *Request) { r.Integration = false },
		"with an rc file":      func(r *Request) { r.Shell += " --rcfile ~/.bashrc" },
		"with an option":       func(r *Request) { r.Shell += " --noediting -O extglob" },
	} {
		t.Run(name, func(t *testing.T) {
			eachShell(t, "bash", func(t *testing.T, s *setup) {
				s.write(".bashrc", "PS1='ready> ' HISTSIZE=9000 HISTFILESIZE=9000 SHELL_SESSION_HISTORY=0")
				s.write(".bash_history", strings.Repeat("echo old\n", 3000))
				s.write(".bash_profile", "")
				if s.isApples() {
					s.write(".bash_profile", ". ~/.bashrc")
				}
				change(&s.request)
				term, _ := s.start()
				term.send("exit\r")
				<-term.ended
				history, err := os.ReadFile(filepath.Join(s.home, ".bash_history"))
				if n := strings.Count(string(history), "echo old"); n != 3000 {
					t.Errorf("%d lines are left: %v", n, err)
				}
			})
		})
	}
}

func TestOnlyLinuxReadsAnUnmentionedBashrc(t *testing.T) {
	eachShell(t, "bash", func(t *testing.T, s *setup) {
		s.write(".bashrc", "echo from''bashrc")
		if _, first := s.start(); strings.Contains(first.text(), "frombashrc") == s.isApples() {
			t.Errorf("it printed %q", first.text())
		}
	})
}

func TestReadOnlyVariablesAndStrictOptions(t *testing.T) {
	for name, test := range map[string]struct{ shells, rc string }{
		"common names":   {"bash zsh", "readonly line=1 entry=1 first=1 more=1 zero=1 list=1 each=1 body=1 code=1 percent=1 host=1 word=1 IFS"},
		"the prompts":    {"bash zsh", "PS0= ; readonly PS0 PS1 PS2"},
		"the history":    {"bash", "readonly HISTTIMEFORMAT='%F %T ' HISTFILE HISTSIZE HISTCONTROL=ignoreboth"},
		"strict options": {"bash zsh", "set -uaCf"},
		"zsh's options":  {"zsh", "setopt ksh_arrays sh_word_split warn_create_global no_unset"},
	} {
		t.Run(name, func(t *testing.T) {
			eachShell(t, test.shells, func(t *testing.T, s *setup) {
				s.rc(test.rc)
				term, out := s.start()
				out += term.command("false", "1") + term.command("true", "0")
				mustNotComplain(t, out)
			})
		})
	}
}

func mustNotComplain(t *testing.T, out transcript) {
	t.Helper()
	if containsAny(out.text(), []string{"bash:", "zsh:", "read-only", "boringterminal"}) {
		t.Errorf("it printed %q", out.text())
	}
}

func TestReadOnlyPromptCommand(t *testing.T) {
	eachShell(t, "bash", func(t *testing.T, s *setup) {
		s.rc(`HISTCONTROL=ignorespace PROMPT_COMMAND='history -a'; readonly PROMPT_COMMAND`)
		term, out := s.start()
		version := term.run(`echo "<$((BASH_VERSINFO[0] * 10 + BASH_VERSINFO[1] >= 44))>"`)
		out += version + term.run("false") + term.run("") + term.run(" false")
		mustNotComplain(t, out)
		want := "" // the marks need PS0
		if strings.Contains(version.text(), "<1>") {
			want = "D 0, A, C false, D 1, A, D, A, C, D 1, A"
		}
		if got := out.marks(); !strings.HasSuffix(got, want) || want == "" && got != "" {
			t.Errorf("marked %q; want %q", got, want)
		}
	})
}

func TestAHostsProgramStaysInThePath(t *testing.T) {
	eachShell(t, "bash zsh fish", func(t *testing.T, s *setup) {
		s.request.Env = append(s.request.Env, "BORINGTERMINAL_BIN=/its own")
		s.rc("export PATH=/usr/bin:/bin")
		term, _ := s.start()
		term.command("printenv PATH", "0").mustShow(t, "/usr/bin:/bin:/its own")
	})
}
