package shell

import (
	"strings"
	"testing"
)

// awkwardWords would do something if they were ever read as shell source.
var awkwardWords = []string{"a b", "", "$(echo x)", `'; echo "y`, "*", "--help"}

const awkwardShown = `<a b><><$(echo x)><'; echo "y><*><--help>`

// job shows its arguments, two variables and whether it is a job in front, and then waits for a line.
var job = append([]string{"sh", "-c", `printf '<%s>' "$@" "$FROM_RC" "$FROM_HOOK"; env | grep BORINGTERMINAL_RUN
	set -- $(ps -o pid= -o tpgid= -p $$); echo "<$(($1 == $2))> waiting"; read line; exit 3`, "job"}, awkwardWords...)

func (s *setup) setVariables() {
	s.rc(map[string]string{
		"bash": "export FROM_RC=rc; PROMPT_COMMAND='export FROM_HOOK=hook'",
		"zsh":  "export FROM_RC=rc; hook() { export FROM_HOOK=hook; }; precmd_functions+=(hook); setopt no_monitor ksh_arrays",
		"fish": "set -gx FROM_RC rc; function hook --on-event fish_prompt; set -gx FROM_HOOK hook; end",
	}[s.name])
}

func TestTheFirstCommandRunsAsAJob(t *testing.T) {
	for name, marks := range map[string]string{"with marks": "C sh, D 3, A", "without": ""} {
		t.Run(name, func(t *testing.T) {
			eachShell(t, allShells, func(t *testing.T, s *setup) {
				s.setVariables()
				s.request.Run, s.request.Integration = job, marks != ""
				s.request.Env = append(s.request.Env, "fish_features=no-mark-prompt")
				term := s.launch()
				out := term.wait("waiting")
				out.mustShow(t, awkwardShown+"<rc><hook><1>")
				term.send("\r")
				if got := (out + term.wait("ready>")).marks(); got != marks {
					t.Errorf("marked %q; want %q", got, marks)
				}
				if again := term.run("true").text(); strings.Contains(again, "waiting") {
					t.Errorf("it ran again: %q", again)
				}
			})
		})
	}
}

func TestTheFirstCommandCanBeStopped(t *testing.T) {
	eachShell(t, allShells, func(t *testing.T, s *setup) {
		s.request.Run = []string{"sh", "-c", `trap 'echo conti""nued' CONT; echo waiting; until read line; do :; done; exit 3`}
		term := s.launch()
		term.wait("waiting")
		term.send("\x1a")
		term.wait("ready>")
		term.send("fg\r")
		term.wait("continued")
		term.send("\r")
		term.wait("ready>")
		term.command("false", "1")
	})
}

func TestTheFirstCommandCanBeInterrupted(t *testing.T) {
	eachShell(t, allShells, func(t *testing.T, s *setup) {
		s.request.Run = []string{"sh", "-c", "echo waiting; exec cat"}
		term := s.launch()
		term.wait("waiting")
		term.send("\x03")
		term.wait(`\]133;A.*ready>`)
		term.command("false", "1")
	})
}

func TestTheFirstCommandInOtherShells(t *testing.T) {
	for _, shell := range []string{"sh", "./own-language"} {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			s := newSetup(t, "sh", shell)
			s.writeProgram("own-language", "#!/bin/sh\nexec sh")
			s.write(".profile", "export PS1='ready> ' FROM_RC=rc")
			s.request.Run = job
			term := s.launch()
			term.wait("waiting").mustShow(t, awkwardShown+"<rc><><1>")
			term.send("\x1a")
			term.typeUntil("\r", "ready>")
			term.send(`echo "<$(ps -A -o ppid= -o stat= | grep -c "^ *$$ T")>"` + "\r")
			term.wait("<0>")
		})
	}
}

func TestACommandThroughTheLoginShell(t *testing.T) {
	eachShell(t, allShells, func(t *testing.T, s *setup) {
		s.writeProgram("bin/edit", "#!/bin/sh\nprintf '<%s>' \"$@\"; echo done; read line")
		s.write(".bash_profile", "PATH=$HOME/bin:$PATH")
		s.write(".zprofile", "PATH=$HOME/bin:$PATH")
		s.write(".config/fish/config.fish", "status is-login; and set -p PATH ~/bin")
		s.request.Command, s.request.Login = append([]string{"edit"}, awkwardWords...), true
		s.launch().wait("done").mustShow(t, awkwardShown)
	})
}
