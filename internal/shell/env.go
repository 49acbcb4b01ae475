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

// Variables that describe the terminal, shell or launcher that the client ran in. In a new
// session they would be lies, and programs choose their escape sequences by them.
var (
	foreignNames = []string{
		"TMUX", "TMUX_PANE", "STY", "WINDOW", "ZELLIJ", "INSIDE_EMACS", "NVIM", "VIM_TERMINAL",
		"VTE_VERSION", "TERM_SESSION_ID", "TERM_FEATURES", "TERMCAP", "TERMINAL_EMULATOR", "TERMINAL_NAME",
		"LC_TERMINAL", "LC_TERMINAL_VERSION", "TILIX_ID", "MLTERM", "WINDOWID", "COLORFGBG",
		"XTERM_VERSION", "XTERM_SHELL", "XTERM_LOCALE", "WT_SESSION", "WT_PROFILE_ID",
		"COLUMNS", "LINES", "SHLVL", "OLDPWD", "_", "DESKTOP_STARTUP_ID", "XDG_ACTIVATION_TOKEN", "OSC7577_TOKEN",
	}
	foreignPrefixes = []string{
		"KITTY_", "ITERM_", "ITERM2_", "GHOSTTY_", "ALACRITTY_", "WEZTERM_", "KONSOLE_", "GNOME_TERMINAL_",
		"TERMINATOR_", "WARP_", "ZELLIJ_", "VSCODE_", "PTYXIS_",
	}
)

func foreign(name string) bool {
	return slices.Contains(foreignNames, name) ||
		slices.ContainsFunc(foreignPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// sessionEnv returns the client's environment with our identity in place of any other, and
// with what a launch from a desktop or a bare service leaves out.
func sessionEnv(r Request, goos string) environ {
	var env environ
	seen := map[string]bool{}
	for _, entry := range slices.Backward(r.Env) { // the last of a repeated name counts
		name, _, ok := strings.Cut(entry, "=")
		if ok && name != "" && !seen[name] && !foreign(name) && !strings.ContainsRune(entry, 0) {
			env, seen[name] = append(env, entry), true
		}
	}
	slices.Reverse(env)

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
	if env.get("LANG") == "" {
		env.set("LANG", defaultLang(goos))
	}
	return env
}

func defaultLang(goos string) string {
	if goos == "darwin" {
		return "en_US.UTF-8"
	}
	return "C.UTF-8"
}
