package probe

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"
)

var shells = []string{"sh", "ash", "dash", "bash", "zsh", "fish", "ksh", "mksh", "csh", "tcsh", "nu", "elvish", "xonsh", "pwsh"}

// valueOptions are the shells' options that take the next word.
var valueOptions = []string{"-o", "+o", "-O", "+O", "--rcfile", "--init-file", "-C", "--init-command"}

// interactive reports whether a shell's arguments leave it with nothing to run but what is typed.
func interactive(args []string) bool {
	for i := 1; i < len(args); i++ {
		switch arg := args[i]; {
		case slices.Contains(valueOptions, arg):
			i++
		case !strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "+"):
			return false // a script, or the text after -c
		}
	}
	return len(args) > 0
}

// sshValueOptions are the letters of ssh's options that take a value.
const sshValueOptions = "BbcDEeFIiJLlmOoPpQRSWw"

// destination returns the host in ssh's arguments, or "".
func destination(args []string) string {
	// A wrapper script's name comes after its interpreter's.
	program := max(slices.IndexFunc(args, func(arg string) bool { return filepath.Base(arg) == "ssh" }), 0)
	for i := program + 1; i < len(args); i++ {
		letters, isOption := strings.CutPrefix(args[i], "-")
		if !isOption {
			return hostOf(args[i])
		}
		if at := strings.IndexAny(letters, sshValueOptions); at >= 0 && at == len(letters)-1 {
			i++
		}
	}
	return ""
}

// maxHost is the most that DNS allows.
const maxHost = 255

func hostOf(destination string) string {
	host := destination[strings.LastIndexByte(destination, '@')+1:]
	if u, err := url.Parse(destination); err == nil && u.Scheme == "ssh" {
		host = u.Hostname()
	}
	return strings.ToValidUTF8(host[:min(len(host), maxHost)], "")
}
