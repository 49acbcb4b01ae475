package shell

import (
	"regexp"
	"strings"
	"testing"
)

const allShells = "bash zsh fish"

func TestMarksAndFolders(t *testing.T) {
	eachShell(t, allShells, func(t *testing.T, s *setup) {
		const folder = "a b%41#é"
		s.write(folder+"/file", "")
		term, first := s.start()
		if first.marks() != "A" || first.folder() != s.home {
			t.Errorf("the first prompt has marks %q and folder %q", first.marks(), first.folder())
		}
		term.command("true", "0")
		term.command("sh -c 'exit 2'", "2")
		term.command("sh -c 'exit 2'", "2")
		term.command(`true '100%;é' | false`, "1")
		if got := term.command("cd '"+folder+"'", "0").folder(); got != s.home+"/"+folder {
			t.Errorf("reported folder %q", got)
		}
	})
}

func TestFolderNamesCannotInject(t *testing.T) {
	eachShell(t, allShells, func(t *testing.T, s *setup) {
		s.write("evil\a\x1b]9;injected\a/file", "")
		s.rc(map[string]string{"fish": "function fish_title; end"}[s.name])
		term, _ := s.start()
		if out := term.command("cd evil*", "0"); strings.Contains(string(out), "\x1b]9;") {
			t.Errorf("printed %q", out)
		}
	})
}

func TestNoFailureWithoutACommand(t *testing.T) {
	eachShell(t, allShells, func(t *testing.T, s *setup) {
		term, _ := s.start()
		term.command("false", "1")
		out := term.run("")
		term.send("unfinished")
		out += term.wait("d")
		out += term.typeUntil("\x03", `ready>|\x1b\[K\r`) // fish 4 only erases the line
		out += term.typeUntil("\x15true\r", `\]133;D;0[\a\x1b].`)
		if got := out.marks(); !regexp.MustCompile(`^([AD], )+C true, D 0`).MatchString(got) {
			t.Errorf("an empty line, Ctrl-C and true were marked %q", got)
		}
	})
}

func TestLastStatusAndArgumentSurvive(t *testing.T) {
	eachShell(t, "bash zsh", func(t *testing.T, s *setup) {
		term, _ := s.start()
		term.command("sh -c 'exit 3' last", "3")
		term.command(`echo "<$? $_>"`, "0").mustShow(t, "<3 last>")
		term.command("(exit 4)", "4")
	})
}

func TestStartUpFilesRunInOrder(t *testing.T) {
	eachShell(t, allShells, func(t *testing.T, s *setup) {
		var line, want string
		switch s.name {
		case "bash":
			s.rc("declare order=profile; . ~/.bashrc")
			s.write(".bashrc", "order+=,rc")
			s.write(".profile", "order+=,ignored")
			line, want = `shopt -q login_shell && echo "<$order>"`, "<profile,rc>"
			if s.isApples() { // it only acts as a login shell
				line = `echo "<$order>"`
			}
		case "zsh":
			s.request.Env = append(s.request.Env, "ZDOTDIR="+s.home+"/first")
			s.write("first/.zshenv", "typeset order=env; skip_global_compinit=1; ZDOTDIR=$HOME")
			s.write(".zprofile", "order+=,profile")
			s.rc("order+=,rc; precmd_functions=() preexec_functions=()")
			s.write(".zlogin", "order+=,login")
			line, want = `[[ -o login ]] && echo "<$order>"`, "<env,profile,rc,login>"
		case "fish":
			s.write(".config/fish/conf.d/a.fish", "set -g order conf")
			s.rc("set -a order config")
			line, want = `status is-login && echo "<$order>"`, "<conf config>"
		}
		term, _ := s.start()
		term.command(line, "0").mustShow(t, want)
	})
}

// A shell with the integration must export what one without it does, and set the same options.
func TestNothingLeaks(t *testing.T) {
	eachShell(t, allShells, func(t *testing.T, s *setup) {
		s.request.Env = append(s.request.Env, "ENV=/users/own")
		options := map[string]string{
			"bash": `set -o; shopt; echo "$HISTFILE $MAILCHECK $0 $# $-"`, "zsh": "setopt", "fish": "true",
		}[s.name]
		s.write(".bashrc", "PS1='ready> '")
		s.write(".bash_profile", ". ~/.bashrc")
		if s.isApples() { // it is no login shell, so its like is one given as a command
			s.request.Command = []string{s.request.Shell}
		}
		s.system.needsBashrc = false // or it would read our script both times
		state := func(integration bool) string {
			s.request.Integration = integration
			term, first := s.start()
			if marked := strings.Contains(string(first), "]7;file:///"); marked != integration {
				t.Errorf("with integration %v the shell printed %q", integration, first)
			}
			term.send("echo BEG''IN; env | sort; " + options + "; echo E''ND\r")
			term.wait("BEGIN")
			return term.wait("\nEND").text()
		}
		if with, without := state(true), state(false); with != without {
			t.Errorf("with the integration:\n%s\nwithout:\n%s", with, without)
		}
	})
}

func TestChildShellsAreLeftAlone(t *testing.T) {
	eachShell(t, "bash zsh", func(t *testing.T, s *setup) {
		s.rc("export PS1 PS2 PROMPT_COMMAND=:")
		term, _ := s.start()
		if out := term.command("env", "0").text(); strings.Contains(out, "__boringterminal") || strings.Contains(out, "]133") {
			t.Errorf("children inherit %s", out)
		}
	})
}

func TestThemesThatRewriteThePrompt(t *testing.T) {
	eachShell(t, "bash zsh", func(t *testing.T, s *setup) {
		s.rc(`theme() { PS1="[$?]"$'\n'"ready> "; }; PROMPT_COMMAND=theme; precmd_functions+=(theme); set -u`)
		term, first := s.start()
		if first.marks() != "A" {
			t.Errorf("the first prompt is marked %q", first.marks())
		}
		term.command("false", "1").mustShow(t, "[1]")
		term.wait(`\]133;B`)
		term.command("true", "0").mustShow(t, "[0]")
	})
}

func TestPromptsThatAreMarkedAlready(t *testing.T) {
	eachShell(t, "bash zsh", func(t *testing.T, s *setup) {
		s.rc(map[string]string{"bash": `PS1='\[\e]133;A\a\]ready> '`, "zsh": `PS1=$'%{\e]133;A\a%}ready> '`}[s.name])
		term, _ := s.start()
		term.command("false", "1")
	})
}

func TestShellGivenAsACommand(t *testing.T) {
	eachShell(t, allShells, func(t *testing.T, s *setup) {
		s.write(".bashrc", "PS1='ready> '")
		s.write(".bash_profile", "exit")
		s.request.Command = []string{s.request.Shell}
		term, _ := s.start()
		term.command("false", "1")
	})
}

func TestBashPromptCommands(t *testing.T) {
	for name, rc := range map[string]string{
		"string":    "PROMPT_COMMAND='show;'",
		"comment":   "PROMPT_COMMAND='show # a note'",
		"array":     "PROMPT_COMMAND=(show true)",
		"functrace": "PROMPT_COMMAND=show; set -T",
	} {
		t.Run(name, func(t *testing.T) {
			eachShell(t, "bash", func(t *testing.T, s *setup) {
				s.rc(`show() { echo "<$? ${PIPESTATUS[*]}>"; }; ` + rc)
				term, _ := s.start()
				term.command("true | false", "1").mustShow(t, "<1 0 1>")
				if got := term.run("").marks(); got != "D, A" {
					t.Errorf("an empty line was marked %q", got)
				}
				// As direnv and its like do, when a start-up file is read again.
				term.command(`PROMPT_COMMAND="${PROMPT_COMMAND%;}"$'\n'"echo later"`, "0")
				term.command("false", "1").mustShow(t, "later")
				term.command("false", "1").mustShow(t, "<1 1>")
			})
		})
	}
}

func TestReadingStartUpFilesAgain(t *testing.T) {
	eachShell(t, "bash zsh", func(t *testing.T, s *setup) {
		s.write("again", "PS1='ready> ' PROMPT_COMMAND='history -a'")
		term, _ := s.start()
		if got := term.run("source ./again").marks(); !regexp.MustCompile(`^C source ./again, D( 0)?, A$`).MatchString(got) {
			t.Errorf("marked %q", got)
		}
		term.command("false", "1")
	})
}

// This stands in for bash-preexec, by the variables that it documents.
func TestBashJoinsPreexecHooks(t *testing.T) {
	eachShell(t, "bash", func(t *testing.T, s *setup) {
		s.rc(`bash_preexec_imported=defined
			before() { [[ -z $armed ]] || { armed=; "${preexec_functions[0]}" "$BASH_COMMAND"; }; }
			PROMPT_COMMAND='"${precmd_functions[0]}"; armed=1'; trap before DEBUG`)
		term, _ := s.start()
		term.command("false", "1")
		term.command(`[[ $PROMPT_COMMAND == *armed=1 ]] && (( ${#PROMPT_COMMAND[@]} <= 1 ))`, "0")
	})
}

func TestBashErrTrapRunsOnce(t *testing.T) {
	eachShell(t, "bash", func(t *testing.T, s *setup) {
		s.rc("trap 'errors+=x' ERR")
		term, _ := s.start()
		term.command("false", "1")
		term.command(`echo "<$errors>"`, "0").mustShow(t, "<x>")
	})
}

// The usual way to a preexec hook is a DEBUG trap that PROMPT_COMMAND arms.
func TestBashDebugTrapSeesOnlyCommands(t *testing.T) {
	eachShell(t, "bash", func(t *testing.T, s *setup) {
		s.rc(`before() { [[ -z $armed ]] || echo "<it's $BASH_COMMAND>"; armed=; }; trap 'before "$_"' DEBUG; PROMPT_COMMAND='armed=1'`)
		term, _ := s.start()
		for range 2 {
			term.command("false", "1").mustShow(t, "<it's false>")
		}
	})
}

func TestBashDoesNotMisnameACommandKeptFromHistory(t *testing.T) {
	eachShell(t, "bash", func(t *testing.T, s *setup) {
		s.rc("HISTCONTROL=ignorespace HISTTIMEFORMAT='%F '")
		term, _ := s.start()
		term.command("true", "0")
		if got := term.run(" false").marks(); got != "C, D 1, A" && got != "C false, D 1, A" {
			t.Errorf("marked %q", got)
		}
	})
}

func TestBashLogsOut(t *testing.T) {
	eachShell(t, "bash", func(t *testing.T, s *setup) {
		s.write(".bash_logout", "echo good''bye")
		term, _ := s.start()
		term.send("logout\r")
		term.wait("goodbye")
	})
}

func TestFishDoesNotRepeatAStaleStatus(t *testing.T) {
	eachShell(t, "fish", func(t *testing.T, s *setup) {
		s.request.Env = append(s.request.Env, "fish_features=no-mark-prompt")
		term, _ := s.start()
		term.command("false", "1")
		term.send("set x 1\r")
		if got := term.wait(`\]133;D.*ready>`).marks(); got != "C set x 1, D, A" {
			t.Errorf("marked %q", got)
		}
	})
}

func TestPipelinesGetTheKeyboard(t *testing.T) {
	eachShell(t, allShells, func(t *testing.T, s *setup) {
		term, _ := s.start()
		term.send("sh -c 'echo go$((1+1)) >&2; exec cat' | cat\r")
		term.wait("go2")
		term.send("one\r")
		term.wait(`one\s+one`)
		term.send("\x03")
		term.wait(`\]133;D;130.*ready>`)
		term.command("false", "1")
	})
}
