package desktop

import (
	"context"
	"time"

	"github.com/godbus/dbus/v5"

	"boringterminal/internal/action"
	"boringterminal/internal/desktop/sessionbus"
)

const (
	portalName     = "org.freedesktop.portal.Desktop"
	portalPath     = "/org/freedesktop/portal/desktop"
	portalSettings = "org.freedesktop.portal.Settings"
	schemeGroup    = "org.freedesktop.appearance"
	schemeKey      = "color-scheme"
)

// busPatience outlasts the 25 s that a portal can spend on a backend that does not start.
const busPatience = 30 * time.Second

type native struct {
	cancel context.CancelFunc
	counts chan int // the newest badge count not yet sent
}

func (d *Desktop) start() {
	ctx, cancel := context.WithCancel(context.Background())
	d.native = native{cancel: cancel, counts: make(chan int, 1)}
	go func() {
		conn, err := sessionbus.Connect(ctx, dbus.WithSignalHandler(dbus.NewSequentialSignalHandler()))
		if err != nil { // a desktop without a bus has no badge and no portal
			d.postBadgeShown(false)
			return
		}
		go d.watchAppearance(conn)
		d.sendBadges(conn)
	}()
}

// stop closes the connection, and a dock drops the badge with its sender.
func (d *Desktop) stop() { d.native.cancel() }

func (d *Desktop) watchAppearance(conn *dbus.Conn) {
	signals := make(chan *dbus.Signal, 4)
	conn.Signal(signals)
	ctx, cancel := context.WithTimeout(conn.Context(), busPatience)
	defer cancel()
	err := conn.AddMatchSignalContext(ctx, dbus.WithMatchSender(portalName), dbus.WithMatchInterface(portalSettings),
		dbus.WithMatchMember("SettingChanged"), dbus.WithMatchArg(0, schemeGroup))
	if err != nil {
		return
	}
	var value dbus.Variant
	if conn.Object(portalName, portalPath).CallWithContext(ctx, portalSettings+".Read", 0, schemeGroup, schemeKey).Store(&value) == nil {
		d.postAppearance(colorScheme(value))
	}
	for s := range signals {
		var group, key string
		if dbus.Store(s.Body, &group, &key, &value) == nil && group == schemeGroup && key == schemeKey {
			d.postAppearance(colorScheme(value))
		}
	}
}

// colorScheme reads the portal's value, which Read wraps in a second variant.
// GNOME reports its light style as 0, "no preference".
func colorScheme(v dbus.Variant) Appearance {
	switch value := v.Value().(type) {
	case dbus.Variant:
		return colorScheme(value)
	case uint32:
		if value == 1 {
			return Dark
		}
		return Light
	}
	return Unknown
}

// PrepareLaunch supplies what a launch from the Finder lacks. Call it first,
// before the environment is read. On Linux it does nothing.
func PrepareLaunch() {}

// ReportFailure shows why the program is ending, if it came from the macOS Finder.
func ReportFailure(error) {}

// Wheel corrects the offsets given to GLFW's scroll callback. Here they are right.
func (d *Desktop) Wheel(x, y float64) (float64, float64) { return x, y }

// OutlivesWindow reports whether closing the window should only hide it, as
// for an application in the macOS Dock, which keeps its badge current.
func OutlivesWindow() bool { return false }

// SetMenus fills the macOS menu bar. Call it after Attach and whenever the
// bindings change.
func (d *Desktop) SetMenus(*action.Keymap) {}

// SetSecureInput keeps other macOS applications from watching the keyboard.
// Pass true while the window has the keyboard and its session reads a password.
// Repeating a value costs nothing.
func (d *Desktop) SetSecureInput(bool) {}
