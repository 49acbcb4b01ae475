package desktop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/godbus/dbus/v5"

	"boringterminal/internal/desktop/sessionbus"
	"boringterminal/internal/disk"
	"boringterminal/internal/paths"
)

const (
	badgePath   = "/com/canonical/unity/launcherentry/" + AppID
	badgeSignal = "com.canonical.Unity.LauncherEntry.Update"
	// dockName is taken on the bus by a dock that shows badges.
	dockName = "com.canonical.Unity"

	busName      = "org.freedesktop.DBus"
	ownerChanged = "NameOwnerChanged"
)

func (d *Desktop) showBadge(count int) {
	select {
	case <-d.native.counts:
	default:
	}
	d.native.counts <- count
}

// sendBadges also follows docks as they come and go. It repeats the count for a new one,
// which knows only what it hears from then on.
func (d *Desktop) sendBadges(conn *dbus.Conn) {
	signals := make(chan *dbus.Signal, 4)
	conn.Signal(signals)
	ctx, cancel := context.WithTimeout(conn.Context(), busPatience)
	defer cancel()
	_ = conn.AddMatchSignalContext(ctx, dbus.WithMatchSender(busName), dbus.WithMatchMember(ownerChanged), dbus.WithMatchArg(0, dockName))
	d.postBadgeShown(checkDock(conn) == nil)
	count := 0
	for {
		select {
		case <-conn.Context().Done():
			d.postBadgeShown(false)
			return
		case count = <-d.native.counts:
		case s := <-signals:
			if s == nil || s.Name != busName+"."+ownerChanged {
				continue
			}
			d.postBadgeShown(checkDock(conn) == nil)
		}
		// "urgent" is left out: docks answer it by shaking the icon.
		_ = conn.Emit(badgePath, badgeSignal, "application://"+AppID+".desktop", map[string]dbus.Variant{
			"count":         dbus.MakeVariant(int64(count)),
			"count-visible": dbus.MakeVariant(count > 0),
		})
	}
}

func (d *Desktop) postBadgeShown(shown bool) {
	if d.handlers.BadgeShown != nil {
		d.post(func() { d.handlers.BadgeShown(shown) })
	}
}

// CheckBadge reports why no badge can be shown, or nil.
func CheckBadge() error {
	conn, err := sessionbus.Connect(context.Background())
	if err != nil {
		return fmt.Errorf("the badge is sent over D-Bus: %w", err)
	}
	defer conn.Close()
	return checkDock(conn)
}

func checkDock(conn *dbus.Conn) error {
	if !hasDesktopEntry() {
		return ErrNoEntry
	}
	ctx, cancel := context.WithTimeout(conn.Context(), busPatience)
	defer cancel()
	var running bool
	err := conn.BusObject().CallWithContext(ctx, busName+".NameHasOwner", 0, dockName).Store(&running)
	if !running {
		return errors.Join(ErrNoDock, err)
	}
	return nil
}

func hasDesktopEntry() bool {
	dirs := cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(paths.Home(), ".local/share")) + ":" +
		cmp.Or(os.Getenv("XDG_DATA_DIRS"), "/usr/local/share:/usr/share")
	for dir := range strings.SplitSeq(dirs, ":") {
		if _, err := disk.Stat(filepath.Join(dir, "applications", AppID+".desktop")); err == nil {
			return true
		}
	}
	return false
}
