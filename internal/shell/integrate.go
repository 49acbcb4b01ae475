package shell

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// integrate makes l read our start-up script and says whether it will. That takes an interactive
// bash, zsh or fish, with no arguments that could change which files it reads. Each script undoes
// what is done to env here. assets/shell/nested.sh does the same for a shell inside this one.
func integrate(l *Launch, env *environ, r Request, sys system) bool {
	name := family(l.Path)
	login, options, usual := readArguments(name, l.Args)
	if !usual && name == "bash" && needsNoLogin(l.Args, sys) {
		l.Args = append([]string{strings.TrimPrefix(l.Args[0], "-")}, l.Args[1:]...)
	}
	if !usual || !slices.Contains(Integrated, name) {
		return false
	}
	skipsBashrc := name == "bash" && login && sys.needsBashrc
	if !r.Integration && len(r.Run) == 0 && !skipsBashrc {
		return false
	}
	if _, err := install(r.ScriptDir, r.ScriptDir); err != nil {
		if r.Integration {
			l.notify("shell integration is off: " + err.Error())
		}
		if skipsBashrc { // better to miss the profile than to cut the history
			l.Args = append([]string{"bash"}, options...)
		}
		return false
	}

	l.Marks = r.Integration
	if !l.Marks {
		env.set("BORINGTERMINAL_MARKS", "off")
	}
	for i, word := range r.Run {
		env.set("BORINGTERMINAL_RUN_"+strconv.Itoa(i), word)
	}
	switch name {
	case "bash":
		l.Args = append(bashArguments(l, env, filepath.Join(r.ScriptDir, "startup.bash"), login, sys), options...)
	case "zsh":
		replace(env, "ZDOTDIR", r.ScriptDir)
	case "fish":
		env.set("BORINGTERMINAL_FISH_SCRIPT", filepath.Join(r.ScriptDir, "startup.fish"))
		l.Args = append(slices.Clone(l.Args), "--init-command", "source $BORINGTERMINAL_FISH_SCRIPT")
	}
	return true
}

// needsNoLogin says that a bash which cannot be given our script would, as a login shell,
// skip an rc file that it is meant to read.
func needsNoLogin(args []string, sys system) bool {
	has := func(flag string) bool { return slices.Contains(args, flag) }
	return has("--rcfile") || has("--init-file") || sys.needsBashrc && !has("--norc") && !has("-c")
}

// readArguments says whether a shell's arguments make it a login shell, and whether they leave it
// interactive and reading its usual files. options are those that set an option of bash's.
func readArguments(name string, args []string) (login bool, options []string, usual bool) {
	login = strings.HasPrefix(args[0], "-")
	for rest := args[1:]; len(rest) > 0; rest = rest[1:] {
		switch rest[0] {
		case "-i", "--interactive":
		case "-l", "-il", "-li", "--login":
			login = true
		case "--noediting":
			options = append(options, rest[0])
		case "-o", "+o", "-O", "+O":
			if name != "bash" || len(rest) == 1 || rest[1] == "posix" || rest[1] == "privileged" {
				return false, nil, false
			}
			options = append(options, rest[:2]...)
			rest = rest[1:]
		default:
			return false, nil, false
		}
	}
	return login, options, true
}

// bashArguments works around a login bash ignoring --rcfile. In POSIX mode it reads $ENV and
// nothing else, so the script can leave that mode and run the user's files itself.
func bashArguments(l *Launch, env *environ, script string, login bool, sys system) []string {
	switch {
	case !login:
		env.set("BORINGTERMINAL_BASH", "plain")
		return []string{l.Args[0], "--rcfile", script}
	case l.Path == sys.appleBash: // it runs a login shell's files without being one
		env.set("BORINGTERMINAL_BASH", "apple")
		return []string{"bash", "--rcfile", script}
	}
	env.set("BORINGTERMINAL_BASH", "posix")
	env.set("BORINGTERMINAL_BASH_SCRIPT", script)
	replace(env, "ENV", "$BORINGTERMINAL_BASH_SCRIPT") // bash expands it, and a path may hold a $
	return []string{"-" + filepath.Base(l.Path), "--posix"}
}

// replace sets a variable, and keeps the user's value where the script will look for it.
func replace(env *environ, name, value string) {
	if old, ok := env.lookup(name); ok {
		env.set("BORINGTERMINAL_"+name, old)
	}
	env.set(name, value)
}
