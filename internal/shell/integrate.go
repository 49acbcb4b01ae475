package shell

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	scripts "boringterminal/assets/shell"
	"boringterminal/internal/safetext"
)

// integrate makes l load the integration, if l is an interactive bash, zsh or fish with no
// arguments that could change how it starts. Each script undoes what is done to env here.
// After an error nothing has changed.
func integrate(l *Launch, env *environ, dir, goos string) error {
	login := strings.HasPrefix(l.Args[0], "-")
	for _, arg := range l.Args[1:] {
		if !slices.Contains([]string{"-i", "-l", "-il", "-li", "--login", "--interactive"}, arg) {
			return nil
		}
		login = login || strings.Contains(arg, "l")
	}
	name, _, _ := strings.Cut(filepath.Base(l.Path), "-") // as in zsh-5.9
	file, known := map[string]string{"bash": "integration.bash", "zsh": ".zshenv", "fish": "integration.fish"}[name]
	if !known {
		return nil
	}
	script, err := install(dir, file)
	if err != nil {
		return err
	}
	l.Marks = true
	switch name {
	case "bash":
		integrateBash(l, env, script, login, goos)
	case "zsh":
		replace(env, "ZDOTDIR", dir)
	case "fish":
		l.Args = append(slices.Clone(l.Args), "--init-command", "source "+safetext.ShellQuote(script))
	}
	return nil
}

// integrateBash works around a login bash ignoring --rcfile. In POSIX mode it reads $ENV and
// nothing else, so the script can leave that mode and run the user's files itself.
func integrateBash(l *Launch, env *environ, script string, login bool, goos string) {
	switch {
	case !login:
		env.set("BORINGTERMINAL_BASH", "plain")
		l.Args = []string{l.Args[0], "--rcfile", script}
	case goos == "darwin" && l.Path == "/bin/bash":
		// Apple's bash ignores $ENV here. It runs a login shell's files without being one.
		env.set("BORINGTERMINAL_BASH", "apple")
		l.Args = []string{"bash", "--rcfile", script}
	default:
		env.set("BORINGTERMINAL_BASH", "posix")
		env.set("BORINGTERMINAL_BASH_SCRIPT", script)
		replace(env, "ENV", "$BORINGTERMINAL_BASH_SCRIPT") // bash expands it, and a path may hold a $
		l.Args = []string{"-" + filepath.Base(l.Path), "--posix"}
	}
}

// replace sets a variable, and keeps the user's value where the script will look for it.
func replace(env *environ, name, value string) {
	if old, ok := env.lookup(name); ok {
		env.set("BORINGTERMINAL_"+name, old)
	}
	env.set(name, value)
}

// install returns the path of an up-to-date copy of a script in dir. It is replaced by
// renaming, because another shell may be reading it.
func install(dir, name string) (string, error) {
	if !filepath.IsAbs(dir) {
		return "", errors.New("there is no folder for its scripts")
	}
	want, err := fs.ReadFile(scripts.Files, name)
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, name)
	if have, err := os.ReadFile(path); err == nil && bytes.Equal(have, want) {
		return path, nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	f, err := os.CreateTemp(dir, name)
	if err != nil {
		return "", err
	}
	defer os.Remove(f.Name())
	_, err = f.Write(want)
	if err = errors.Join(err, f.Close()); err != nil {
		return "", err
	}
	return path, os.Rename(f.Name(), path)
}
