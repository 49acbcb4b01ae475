package shell

import (
	"os/exec"
	"testing"
)

// rcForAll gives every shell, login or not, the prompt and then its own text.
func (s *setup) rcForAll(text func(shell string) string) {
	for _, name := range Integrated {
		other := *s
		other.name = name
		other.rc(text(name))
	}
	s.write(".bashrc", "PS1='ready> '\n"+text("bash"))
	s.write(".bash_profile", ". ~/.bashrc")
}

func announce(shell string) string {
	if shell == "fish" {
		return "status is-interactive; and echo started-fish"
	}
	return "echo started-" + shell
}

func TestTypedShellsGetMarks(t *testing.T) {
	eachShell(t, allShells, func(t *testing.T, s *setup) {
		zsh, err := exec.LookPath("zsh")
		if err != nil {
			t.Fatal(err)
		}
		s.request.Env = append(s.request.Env, "SHELL="+zsh, noHistory)
		s.rcForAll(announce)
		term, _ := s.start()
		enter := func(line, shell string) {
			t.Helper()
			term.send(line + "\r")
			term.wait("started-" + shell + ".*ready>")
			term.command("sh -c 'exit 3'", "3")
		}
		for line, shell := range map[string]string{"bash": "bash", "true && X=1 zsh -l": "zsh", "fish": "fish", "bash --login": "bash"} {
			enter(line, shell)
			term.send("exit 4\r")
			term.wait(`\]133;D;4.*ready>`)
		}
		enter("exec $SHELL -l", "zsh")
		enter("bash", "bash")
		enter("exec fish", "fish")
		enter("exec bash", "bash")
		if out := term.command("env", "0").text(); containsAny(out, []string{"ZDOTDIR", "ENV=", "BORINGTERMINAL_BASH", "BORINGTERMINAL_FISH"}) {
			t.Errorf("children inherit %s", out)
		}
	})
}

func TestOtherUsesOfAShellAreLeftAlone(t *testing.T) {
	eachShell(t, allShells, func(t *testing.T, s *setup) {
		s.rcForAll(announce)
		s.write("script", `echo "<$(env | grep -c -e ZDOTDIR -e BORINGTERMINAL_BASH)>"`)
		term, _ := s.start()
		for _, line := range []string{"bash script", "cat script | bash", "zsh <script"} {
			term.command(line, "0").mustShow(t, "<0>")
		}
		term.command("false && zsh", "1")
		term.command("type zsh", "0").mustShow(t, "bin/zsh")
		if s.name != "fish" {
			term.command("exec 7>file.sh", "0")
			term.command("echo kept >&7", "0")
			term.command(`zsh() { echo "<own>"; }; true`, "0")
			term.command("zsh", "0").mustShow(t, "<own>")
		}
	})
}
