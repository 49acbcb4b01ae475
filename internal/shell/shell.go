// Package shell decides what a new session runs: which program, with which arguments and
// environment, and how the shell integration gets into it without touching a dotfile.
package shell

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/kballard/go-shellquote"

	"boringterminal/internal/disk"
)

// A Request describes a session to start.
type Request struct {
	// Command is the program and its arguments. Empty means the user's login shell.
	Command []string
	// Login runs Command with the environment that the login shell's start-up files make.
	Login bool
	// Run is a command for the login shell to run once, at its first prompt, as a foreground job.
	// Its words are data, and never become shell source. It is for a request with no Command.
	Run []string
	// Shell is the config's shell, if any: a path or a name, perhaps quoted and with arguments.
	Shell string
	// Env is the environment of the client that asked. PATH and SHELL are read from it.
	Env []string
	// Dir is the absolute folder that the session starts in.
	Dir string

	SessionID uint64
	Version   string
	// Token becomes OSC7577_TOKEN, with which programs sign the command that resumes them.
	Token string

	// Integration loads the shell integration, which is written to ScriptDir, a private folder.
	Integration bool
	ScriptDir   string
}

// A Launch is what to execute.
type Launch struct {
	Path string
	Args []string // Args[0] starts with "-" for a login shell
	Env  []string

	// Marks says that the integration is loaded, so OSC 133 marks will come.
	Marks bool
	// Notice is something to tell the user that did not stop the session, or "".
	Notice string
}

func (l *Launch) notify(text string) {
	l.Notice = strings.TrimPrefix(l.Notice+"; "+text, "; ")
}

// Prepare works out a session's launch. It fails only if there is nothing to run.
func Prepare(r Request) (Launch, error) {
	return prepare(r, thisSystem())
}

func prepare(r Request, sys system) (Launch, error) {
	env := sessionEnv(r, sys)
	programs := &finder{folders: sys.searchPath(env.get("PATH")), dir: r.Dir}
	var (
		l   Launch
		err error
	)
	if len(r.Command) > 0 && !r.Login {
		l.Args = r.Command
		l.Path, err = programs.find(r.Command[0])
	} else {
		l, err = chooseShell(r, env, sys, programs)
		env.setDefault("SHELL", l.Path)
	}
	if err != nil {
		return Launch{}, err
	}
	if programs.skipped != nil {
		l.notify(fmt.Sprintf("%v, so it was skipped in PATH", programs.skipped))
	}

	if len(r.Command) > 0 && r.Login {
		env.set("PATH", strings.Join(programs.folders, ":"))
		runInstead(&l, r.Command)
	} else if !integrate(&l, &env, r, sys) && len(r.Run) > 0 {
		runBefore(&l, r.Run)
	}
	l.Env = env
	return l, nil
}

// chooseShell finds the first shell that can run. One that cannot is only a notice:
// without any shell, the user could not mend the setting.
func chooseShell(r Request, env environ, sys system, programs *finder) (Launch, error) {
	var firstErr error
	for _, candidate := range []func() string{
		func() string { return r.Shell },
		func() string { return env.get("SHELL") },
		func() string { return accountShell(sys, programs) },
		func() string { return sys.fallbackShell },
	} {
		line := strings.TrimSpace(candidate())
		if line == "" {
			continue
		}
		l, err := loginShell(line, env.get("HOME"), programs)
		if err == nil {
			if firstErr != nil {
				l.notify(fmt.Sprintf("%v; using %s", firstErr, l.Path))
			}
			return l, nil
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return Launch{}, firstErr
}

// loginShell reads line as a program's name if there is such a program, and otherwise as words,
// which may be quoted as in a shell.
func loginShell(line, home string, programs *finder) (Launch, error) {
	expand := func(word string) string {
		if rest, ok := strings.CutPrefix(word, "~/"); ok {
			return home + "/" + rest
		}
		return word
	}
	words := []string{line}
	path, err := programs.find(expand(line))
	if err != nil && !errors.Is(err, disk.ErrHung) {
		words, err = shellquote.Split(line)
		if err != nil || len(words) == 0 {
			words = strings.Fields(line) // a lone apostrophe is part of a name
		}
		for i, word := range words {
			words[i] = expand(word)
		}
		path, err = programs.find(words[0])
	}
	words[0] = "-" + filepath.Base(path)
	return Launch{Path: path, Args: words}, err
}

// family returns the name of a shell without its version, as zsh for /bin/zsh-5.9.
func family(path string) string {
	name, _, _ := strings.Cut(filepath.Base(path), "-")
	return strings.TrimRight(name, "0123456789.")
}
