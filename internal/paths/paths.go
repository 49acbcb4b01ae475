// Package paths says where an instance keeps its socket, saved state, log and config,
// and makes sure that nobody else can reach them.
package paths

import (
	"errors"
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"runtime"
	"strings"
)

// EnvDir names the environment variable that puts everything in one folder, making a separate instance.
const EnvDir = "BORINGTERMINAL_DIR"

// EnvLasting names a variable that keeps the socket out of XDG_RUNTIME_DIR, which a logout removes.
// It is set for a service that another machine has started.
const EnvLasting = "BORINGTERMINAL_LASTING"

const appName = "boringterminal"

// Dirs holds an instance's folders, all absolute. They may not exist yet.
type Dirs struct {
	Runtime string // the socket
	State   string // saved sessions, the log and the lock
	Config  string // the config file
	// Separate says that EnvDir chose the folders, which are then all the same.
	Separate bool
}

// In returns the folders of the separate instance in the absolute folder dir.
func In(dir string) Dirs {
	return Dirs{Runtime: dir, State: dir, Config: dir, Separate: true}
}

// Find returns the folders that this process's environment selects. It creates nothing.
func Find() (Dirs, error) {
	if dir := os.Getenv(EnvDir); dir != "" {
		abs, err := filepath.Abs(dir)
		if err != nil {
			return Dirs{}, fmt.Errorf("cannot resolve %s=%s: %w", EnvDir, dir, err)
		}
		return In(abs), nil
	}
	home := Home()
	if home == "" {
		return Dirs{}, errors.New("cannot find your home folder; set HOME or " + EnvDir)
	}
	return standard(runtime.GOOS, home, os.Getenv), nil
}

// Home returns the user's home folder, or "" if there is none.
func Home() string {
	if home := os.Getenv("HOME"); filepath.IsAbs(home) {
		return home
	}
	if account, err := user.Current(); err == nil {
		return account.HomeDir
	}
	return ""
}

func standard(goos, home string, getenv func(string) string) Dirs {
	if goos == "darwin" {
		dir := filepath.Join(home, "Library", "Application Support", appName)
		return Dirs{Runtime: dir, State: dir, Config: dir}
	}
	xdg := func(name, fallback string) string {
		if dir := getenv(name); filepath.IsAbs(dir) { // XDG says to ignore relative paths
			return filepath.Join(dir, appName)
		}
		return fallback
	}
	state := xdg("XDG_STATE_HOME", filepath.Join(home, ".local", "state", appName))
	sockets := xdg("XDG_RUNTIME_DIR", state)
	if getenv(EnvLasting) != "" {
		sockets = state
	}
	return Dirs{
		Runtime: sockets,
		State:   state,
		Config:  xdg("XDG_CONFIG_HOME", filepath.Join(home, ".config", appName)),
	}
}

// Socket returns the path that a service started with these folders listens on.
func (d Dirs) Socket() string { return filepath.Join(d.Runtime, "socket") }

// ConfigFile returns the path of the config file.
func (d Dirs) ConfigFile() string { return filepath.Join(d.Config, "config") }

// Log returns the path of the service's log.
func (d Dirs) Log() string { return filepath.Join(d.State, "service.log") }

// Environ returns env with EnvDir made absolute, so that a child in another folder finds the same instance.
func (d Dirs) Environ(env []string) []string {
	if !d.Separate {
		return env
	}
	const prefix = EnvDir + "="
	out := make([]string, 0, len(env)+1)
	for _, entry := range env {
		if !strings.HasPrefix(entry, prefix) {
			out = append(out, entry)
		}
	}
	return append(out, prefix+d.State)
}
