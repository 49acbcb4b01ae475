// Package launchd starts the service as a job of macOS's launchd.
//
// A child of an app stays in the app's coalition, even after setsid, and macOS kills the coalition
// on Force Quit. A job is launchd's child instead. It also lives in the login session, so it has
// the Keychain and ends at logout.
//
//	launcher                          launchd                  service
//	Start ── launchctl bootstrap ───► runs the job once ─────► Join
//	      ── its environment ─────── a private socket ───────►
//	      ◄───────────────────────── which becomes ─────────── standard error
//
// The environment goes by socket because a job's definition is a file, and launchctl prints it.
// Nothing is installed: the definition is removed once read, and launchd forgets the job when it ends.
package launchd

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"time"
)

// EnvLaunchctl names a program to use as launchctl, on any system. Set but empty, it turns launchd off.
const EnvLaunchctl = "BORINGTERMINAL_LAUNCHCTL"

// patience is generous because a Mac is busy at login, and giving up costs the sessions their safety.
const patience = 10 * time.Second

// errAbsent means that the system has no launchd.
var errAbsent = errors.New("there is no launchd")

// A System is a machine's launchd, or the lack of one.
type System struct {
	Launchctl string        // empty if there is none
	Patience  time.Duration // how long a start may take
}

// Host returns this machine's System.
func Host() System {
	launchctl, chosen := os.LookupEnv(EnvLaunchctl)
	if !chosen && runtime.GOOS == "darwin" {
		launchctl = "/bin/launchctl"
	}
	return System{Launchctl: launchctl, Patience: patience}
}

// Present reports whether the service belongs under launchd here.
func (s System) Present() bool { return s.Launchctl != "" }

// domain names the user's login session, which exists only while they are logged in at the screen.
func domain() string { return fmt.Sprintf("gui/%d", os.Getuid()) }

// run returns what launchctl prints. Its error quotes the first line of a complaint.
func (s System) run(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, s.Launchctl, args...)
	cmd.WaitDelay = time.Second
	out, err := cmd.Output()
	var exit *exec.ExitError
	switch {
	case err == nil:
		return string(out), nil
	case ctx.Err() != nil:
		err = fmt.Errorf("no answer in %v", s.Patience)
	case errors.As(err, &exit) && len(exit.Stderr) > 0:
		line, _, _ := bytes.Cut(exit.Stderr, []byte("\n"))
		err = errors.New(string(line))
	}
	return "", fmt.Errorf("launchctl %s: %w", args[0], err)
}
