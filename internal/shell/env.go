package shell

import (
	"os/user"
	"slices"
	"strconv"
	"strings"
)

// An environ is a list of NAME=value, with each name once.
type environ []string

func (e environ) lookup(name string) (string, bool) {
	for _, entry := range e {
		if n, value, _ := strings.Cut(entry, "="); n == name {
			return value, true
		}
	}
	return "", false
}

func (e environ) get(name string) string {
	value, _ := e.lookup(name)
	return value
}

func (e *environ) set(name, value string) {
	prefix := name + "="
	*e = append(slices.DeleteFunc(*e, func(entry string) bool { return strings.HasPrefix(entry, prefix) }), prefix+value)
}

// setDefault sets a variable that is missing or empty.
func (e *environ) setDefault(name, value string) {
	if e.get(name) == "" && value != "" {
		e.set(name, value)
	}
}

// sessionEnv returns the client's environment with our identity in place of any other, and
// with what a launch from a desktop or a bare service leaves out.
func sessionEnv(r Request, sys system) environ {
	var env environ
	seen := map[string]bool{}
	for _, entry := range slices.Backward(r.Env) { // the last of a repeated name counts
		name, _, ok := strings.Cut(entry, "=")
		if ok && name != "" && !seen[name] && !strings.ContainsRune(entry, 0) {
			env, seen[name] = append(env, entry), true
		}
	}
	slices.Reverse(env)
	env = withoutLauncher(env)

	env.set("TERM", "xterm-256color")
	env.set("COLORTERM", "truecolor")
	env.set("TERM_PROGRAM", "boringterminal")
	env.set("TERM_PROGRAM_VERSION", r.Version)
	env.set("BORINGTERMINAL_SESSION", strconv.FormatUint(r.SessionID, 10))
	env.setDefault("OSC7577_TOKEN", r.Token)
	if r.Dir != "" {
		env.set("PWD", r.Dir) // so that the shell keeps the links in its path
	}

	env.setDefault("PATH", "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin")
	if env.get("HOME") == "" || env.get("USER") == "" {
		if account, err := user.Current(); err == nil {
			env.setDefault("HOME", account.HomeDir)
			env.setDefault("USER", account.Username)
			env.setDefault("LOGNAME", account.Username)
		}
	}
	env.setDefault("LANG", sys.lang)
	return env
}
