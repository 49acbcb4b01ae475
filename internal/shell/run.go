package shell

import (
	"slices"

	"github.com/kballard/go-shellquote"
)

// runInstead makes the login shell l read its files and then give its place to command.
func runInstead(l *Launch, command []string) {
	if family(l.Path) == "fish" {
		l.Args = slices.Concat(l.Args[:1], []string{"-c", "exec $argv", "--"}, command)
		return
	}
	usePOSIXShell(l)
	// With -c, most builds of bash want -l as well as the dash before their name.
	l.Args = slices.Concat(l.Args[:1], []string{"-l", "-c", `exec "$@"`, "sh"}, command)
}

// runBefore makes a login shell that cannot load our scripts run command as a job, and then start
// afresh to prompt. The new shell would not know a job that Ctrl-Z had stopped, so that is continued.
func runBefore(l *Launch, command []string) {
	prompt := shellquote.Join(append([]string{l.Path}, l.Args[1:]...)...)
	script := `trap : INT; "$@"; while [ "$(kill -l $? 2>/dev/null)" = TSTP ]; do fg >/dev/null; done; exec ` + prompt
	usePOSIXShell(l)
	l.Args = slices.Concat(l.Args[:1], []string{"-i", "-c", script, "sh"}, command)
}

// usePOSIXShell puts sh in the place of a shell that has a language of its own, such as tcsh.
func usePOSIXShell(l *Launch) {
	if !slices.Contains([]string{"sh", "ash", "dash", "bash", "ksh", "mksh", "yash", "zsh"}, family(l.Path)) {
		l.Path, l.Args = "/bin/sh", []string{"-sh"}
	}
}
