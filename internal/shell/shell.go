// Package shell decides what a new session runs: which program, with which arguments and
// environment, and how the shell integration gets into it without touching a dotfile.
package shell

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/sys/unix"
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

// Prepare works out a session's launch. It fails only if there is nothing to run.
func Prepare(r Request) (Launch, error) {
	return prepare(r, runtime.GOOS)
}

func prepare(r Request, goos string) (Launch, error) {
	env := sessionEnv(r, goos)
	l, err := choose(r, env, goos)
	if err != nil {
		return Launch{}, err
	}
	if len(r.Command) == 0 && env.get("SHELL") == "" {
		env.set("SHELL", l.Path)
	}
	if r.Integration {
		if err := integrate(&l, &env, r.ScriptDir, goos); err != nil {
			l.Notice = strings.TrimPrefix(l.Notice+"; shell integration is off: "+err.Error(), "; ")
		}
	}
	l.Env = env
	return l, nil
}

// choose finds the command, or the first shell that can run. A shell that cannot is only a
// notice: without any shell, the user could not mend the setting.
func choose(r Request, env environ, goos string) (Launch, error) {
	if len(r.Command) > 0 {
		path, err := lookPath(r.Command[0], env.get("PATH"), r.Dir)
		return Launch{Path: path, Args: r.Command}, err
	}
	var firstErr error
	for _, candidate := range []func() string{
		func() string { return r.Shell },
		func() string { return env.get("SHELL") },
		func() string { return accountShell(goos) },
		func() string { return fallbackShell(goos) },
	} {
		line := strings.TrimSpace(candidate())
		if line == "" {
			continue
		}
		l, err := loginShell(line, env, r.Dir)
		if err == nil {
			if firstErr != nil {
				l.Notice = fmt.Sprintf("%v; using %s", firstErr, l.Path)
			}
			return l, nil
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	return Launch{}, firstErr
}

// loginShell reads line as a program's name if there is such a program, and otherwise as words.
func loginShell(line string, env environ, dir string) (Launch, error) {
	if rest, ok := strings.CutPrefix(line, "~/"); ok {
		line = env.get("HOME") + "/" + rest
	}
	words := []string{line}
	path, err := lookPath(line, env.get("PATH"), dir)
	if err != nil {
		words = strings.Fields(line)
		path, err = lookPath(words[0], env.get("PATH"), dir)
	}
	words[0] = "-" + filepath.Base(path)
	return Launch{Path: path, Args: words}, err
}

// lookPath is exec.LookPath for the client's PATH and the session's folder.
func lookPath(name, searchPath, dir string) (string, error) {
	inDir := func(path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(dir, path)
	}
	if strings.Contains(name, "/") {
		if err := runnable(inDir(name)); err != nil {
			return "", fmt.Errorf("cannot run %q: %w", name, err)
		}
		return inDir(name), nil
	}
	for _, folder := range filepath.SplitList(searchPath) {
		if path := inDir(filepath.Join(folder, name)); runnable(path) == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("cannot run %q: no such command in PATH; check its name or give its full path", name)
}

func runnable(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errors.New("no such file; check its path")
	case err != nil:
		return err
	case info.IsDir():
		return errors.New("it is a folder; name a program")
	case unix.Access(path, unix.X_OK) != nil:
		return errors.New("it is not executable; use chmod +x")
	}
	return nil
}
