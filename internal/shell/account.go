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
func accountShell(goos string) string {
	uid := strconv.Itoa(os.Getuid())
	query := []string{"/usr/bin/id", "-P"}
	if goos != "darwin" {
		passwd, _ := os.ReadFile("/etc/passwd") // without it, ask getent
		if shell := passwdShell(string(passwd), uid); shell != "" {
			return shell
		}
		query = []string{"getent", "passwd", uid}
	}
	ctx, cancel := context.WithTimeout(context.Background(), directoryTimeout)
	defer cancel()
	entry, _ := exec.CommandContext(ctx, query[0], query[1:]...).Output() // no entry, no shell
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

func fallbackShell(goos string) string {
	if goos == "darwin" {
		return "/bin/zsh"
	}
	return "/bin/sh"
}
