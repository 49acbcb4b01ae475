package shell

import (
	"context"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// directoryTimeout bounds the wait for a directory service, which may be across a network.
const directoryTimeout = 2 * time.Second

// accountShell returns the shell in the user's account, or "". Package os/user leaves it out.
func accountShell(sys system, programs *finder) string {
	uid := strconv.Itoa(os.Getuid())
	passwd, _ := os.ReadFile(sys.passwdFile) // without it, ask
	if shell := passwdShell(string(passwd), uid); shell != "" {
		return shell
	}
	query := sys.accountQuery(uid)
	program, err := programs.find(query[0])
	if err != nil {
		return ""
	}
	ctx, cancel := context.WithTimeout(context.Background(), directoryTimeout)
	defer cancel()
	entry, _ := exec.CommandContext(ctx, program, query[1:]...).Output() // no entry, no shell
	return passwdShell(string(entry), uid)
}

// passwdShell finds a user's shell in passwd entries: the last of seven fields, or of ten on macOS.
func passwdShell(entries, uid string) string {
	for line := range strings.Lines(entries) {
		if fields := strings.Split(strings.TrimSpace(line), ":"); len(fields) >= 7 && fields[2] == uid {
			return fields[len(fields)-1]
		}
	}
	return ""
}
