package doctor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"boringterminal/internal/client"
	"boringterminal/internal/config"
	"boringterminal/internal/disk"
	"boringterminal/internal/launchd"
	"boringterminal/internal/paths"
	"boringterminal/internal/shell"
	"boringterminal/internal/version"
	"boringterminal/internal/wire"
)

// patience is how long the service may take.
const patience = 30 * time.Second

func checkConfig(path string, problems []config.Problem) []finding {
	var findings []finding
	for _, p := range problems {
		findings = append(findings, fail(p.String(), "edit "+path))
	}
	if findings != nil {
		return findings
	}
	if _, err := disk.Stat(path); err != nil {
		return []finding{ok("defaults; settings go in " + path)}
	}
	return []finding{ok(path)}
}

// checkService also returns the sessions, if a service runs.
func checkService(dirs paths.Dirs) ([]finding, []wire.Session) {
	for _, dir := range []string{dirs.Runtime, dirs.State} {
		_, err := disk.Do(dir, func() (struct{}, error) { return struct{}{}, paths.CheckOwner(dir) })
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return []finding{fail(err.Error(), "set "+paths.EnvDir+" to a folder of your own that works")}, nil
		}
	}
	a, err := askService(dirs)
	switch {
	case errors.Is(err, client.ErrNoService):
		return []finding{ok("not running; it starts with the first session")}, nil
	case errors.As(err, new(*client.SkewError)):
		return []finding{fail(err.Error(), "run boringterminal service upgrade with the newer of the two")}, nil
	case err != nil:
		return []finding{fail(err.Error(), "read "+dirs.Log())}, nil
	}
	status := a.status
	findings := []finding{ok(fmt.Sprintf("version %s, pid %d, sessions: %d", status.Version, status.PID, status.Sessions))}
	if version.Current().Compare(a.build) > 0 {
		findings = append(findings, warn("it is older than this program", "run boringterminal service upgrade; sessions keep running"))
	}
	if launchd.Host().Present() {
		findings = append(findings, checkLaunchd(status))
	}
	for _, n := range status.Notices {
		findings = append(findings, warn(n.Text, "read "+status.Log))
	}
	return findings, a.sessions
}

func checkLaunchd(status wire.Status) finding {
	if status.Launchd {
		return ok("it is a job of launchd, so sessions outlive the app")
	}
	return warn("it is not a job of launchd, so quitting the app may end the sessions", fmt.Sprintf(
		"when your work allows, run kill %d and open the app at the Mac's own screen; programs end, and sessions are restored", status.PID))
}

// An answer is what the service says of itself.
type answer struct {
	status   wire.Status
	build    version.Build
	sessions []wire.Session
}

func askService(dirs paths.Dirs) (a answer, err error) {
	c, err := client.Dial(dirs)
	if err != nil {
		return a, err
	}
	defer c.Close()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	a.build = c.Service().Build
	if a.status, err = c.Status(ctx); err == nil {
		a.sessions, err = c.List(ctx)
	}
	return a, err
}

func checkShell(cfg config.Config) finding {
	const remedy = "set shell in the config file, or SHELL, to an installed shell"
	// The integration is tried in a folder that no running session reads.
	scripts, err := disk.Do(os.TempDir(), func() (string, error) { return os.MkdirTemp("", "boringterminal-doctor") })
	if err != nil {
		return fail(err.Error(), "set TMPDIR to a folder that you can write to")
	}
	defer os.RemoveAll(scripts)
	launch, err := shell.Prepare(shell.Request{
		Shell: cfg.Shell, Env: os.Environ(), Dir: paths.Home(), Integration: cfg.ShellIntegration, ScriptDir: scripts,
	})
	switch {
	case err != nil:
		return fail(err.Error(), remedy)
	case launch.Notice != "":
		return fail(launch.Notice, remedy)
	case launch.Marks:
		return ok(launch.Path + ", with shell integration")
	case !cfg.ShellIntegration:
		return ok(launch.Path + "; shell integration is turned off")
	}
	return warn(launch.Path+" has no shell integration, so a failed command earns no dot",
		"use bash, zsh or fish, or have the prompt send OSC 133 marks")
}
