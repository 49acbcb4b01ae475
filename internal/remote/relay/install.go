package relay

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"boringterminal/internal/remote"
	"boringterminal/internal/remote/install"
	"boringterminal/internal/version"
)

// upgradeTimeout is for sending a build over a poor link, and the service's trial of it.
const upgradeTimeout = 10 * time.Minute

// consent says whether the user allows what question asks.
func (l *login) consent(ctx context.Context, question string) (bool, error) {
	if l.Install {
		return true, nil
	}
	defer l.pauseDeadline()()
	return l.console.confirm(ctx, question)
}

// installFirst puts the program on a host that has none.
func (l *login) installFirst(ctx context.Context) error {
	build, err := install.Build(l.Executable, l.site.Kind)
	if err != nil {
		return err
	}
	if !l.agreed {
		l.agreed, err = l.consent(ctx, fmt.Sprintf("Install Boring Terminal on %s, in %s?", l.Name, remote.Line(l.site.Folder)))
		if err != nil {
			return err
		}
	}
	if !l.agreed {
		return errors.New("boringterminal is not installed there; agree to install it, or add the host with --install")
	}
	l.console.say("Installing…")
	l.shell.Progress = func() { l.deadline.Reset(userPatience) } // ssh buffers megabytes, which a poor link takes long over
	if err := l.shell.Install(l.site, build); err != nil {
		return fmt.Errorf("cannot install in %s: %w", l.site.Folder, err)
	}
	return nil
}

// offerUpgrade moves an older host onto our build, or its service onto its own newer program, and
// returns what the host then is. The user is asked once for each build, and a failure is only told.
func (l *login) offerUpgrade(ctx context.Context, host *remote.Host) *remote.Host {
	target, send := host.Program, false
	if ours := l.installedBuild(ctx); ours.Compare(host.Program) > 0 && ours.Compare(host.Service) > 0 {
		target, send = ours, true
	}
	if !send && !host.Outdated || target == l.offered {
		return host
	}
	question := fmt.Sprintf("%s runs an older Boring Terminal, %s. Upgrade it to %s? Its sessions carry on.",
		l.Name, remote.Line(host.Service.Version), remote.Line(target.Version))
	agreed, err := l.consent(ctx, question)
	if err != nil {
		return host
	}
	if agreed {
		l.deadline.Stop()
		err = l.upgrade(ctx, send)
	}
	if l.link.Err() != nil { // the next login tries again
		return host
	}
	l.offered = target
	if err != nil {
		l.complain(fmt.Sprintf("cannot upgrade %s: %v", l.Name, err))
	}
	if !agreed || err != nil {
		return host
	}
	l.console.say("Upgraded to " + remote.Line(target.Version) + ".")
	return &remote.Host{Home: host.Home, Env: host.Env, Program: target, Service: target}
}

// upgrade works through the bridge, so it needs no new login.
func (l *login) upgrade(ctx context.Context, send bool) error {
	conn, err := openStream(l.link, remote.Request{Op: remote.OpShell})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, upgradeTimeout)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = conn.Close() })

	shell := install.NewShell(conn, conn)
	if send {
		build, err := install.Build(l.Executable, l.site.Kind)
		if err != nil {
			return err
		}
		if err := shell.Install(l.site, build); err != nil {
			return err
		}
	}
	return shell.UpgradeService()
}

// installedBuild returns the build of our executable's file, which may be newer than this process.
func (r *relay) installedBuild(ctx context.Context) version.Build {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var build version.Build
	out, err := exec.CommandContext(ctx, r.Executable, "host", "build").Output()
	if err != nil || json.Unmarshal(out, &build) != nil {
		return version.Current()
	}
	return build
}
