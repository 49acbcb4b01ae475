package doctor

import (
	"fmt"
	"path/filepath"

	"boringterminal/internal/disk"
	"boringterminal/internal/wire"
)

// checkHosts reports the link to each host, which its own row describes.
func checkHosts(sessions []wire.Session) (findings []finding) {
	for _, s := range sessions {
		if s.Link.Name != "" {
			findings = append(findings, checkLink(s.Link))
		}
	}
	return findings
}

func checkLink(l wire.Link) finding {
	switch l.State {
	case wire.Connected:
		return ok(fmt.Sprintf("%s: connected, version %s", l.Name, l.Version))
	case wire.Connecting:
		return warn(l.Name+": connecting", "look at its row, where ssh may be asking something")
	case wire.Retrying:
		return warn(l.Name+": "+l.Error, "check the network; it is tried again by itself")
	}
	return fail(l.Name+": "+l.Error, "mend that, then run boringterminal host connect "+l.Name)
}

// checkLingering says whether systemd lets a user's processes outlast their last login. It finds
// nothing without systemd. root is "/" outside tests.
func checkLingering(root, user string) []finding {
	if _, err := disk.Stat(filepath.Join(root, "run/systemd/system")); err != nil {
		return nil
	}
	if _, err := disk.Stat(filepath.Join(root, "var/lib/systemd/linger", user)); err != nil {
		return []finding{warn("lingering is off, so systemd may end the sessions when your last login ends", "run loginctl enable-linger "+user)}
	}
	return []finding{ok("lingering is on, so sessions outlast your logins")}
}
