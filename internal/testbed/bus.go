package testbed

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"sync"

	"github.com/godbus/dbus/v5"
)

// busConfig names no services, so nothing can be started through the bus.
const busConfig = `<busconfig>
  <type>session</type>
  <listen>unix:path=%s</listen>
  <auth>EXTERNAL</auth>
  <policy context="default">
    <allow send_destination="*"/>
    <allow receive_sender="*"/>
    <allow own="*"/>
  </policy>
</busconfig>
`

// A Bus is a private session bus with a dock listening, and a settings portal
// once [Bus.SetDark] has been called.
type Bus struct {
	*Process
	// Address is the value of DBUS_SESSION_BUS_ADDRESS.
	Address string

	t    T
	conn *dbus.Conn

	mu     sync.Mutex
	badge  int
	scheme uint32
}

// NewBus starts dbus-daemon.
func NewBus(t T) *Bus {
	t.Helper()
	dir := TempDir(t)
	config := filepath.Join(dir, "bus.conf")
	WriteFile(t, config, fmt.Sprintf(busConfig, filepath.Join(dir, "bus")), 0o600)
	b := &Bus{t: t}
	b.Process, b.Address = startServer(t, exec.Command("dbus-daemon", "--nofork", "--config-file="+config, "--print-address=3"))
	b.conn = b.Connect()
	signals := make(chan *dbus.Signal, 16)
	b.conn.Signal(signals)
	check(t, b.conn.AddMatchSignal(dbus.WithMatchInterface("com.canonical.Unity.LauncherEntry"), dbus.WithMatchMember("Update")))
	go func() {
		for s := range signals {
			b.hear(s)
		}
	}()
	return b
}

// Connect returns a new connection, closed after the test.
func (b *Bus) Connect() *dbus.Conn {
	b.t.Helper()
	conn, err := dbus.Connect(b.Address, dbus.WithSignalHandler(dbus.NewSequentialSignalHandler()))
	check(b.t, err)
	b.t.Cleanup(func() { conn.Close() })
	return conn
}

func (b *Bus) hear(s *dbus.Signal) {
	var app string
	var properties map[string]dbus.Variant
	if dbus.Store(s.Body, &app, &properties) != nil || app != "application://boringterminal.desktop" {
		return
	}
	count, _ := properties["count"].Value().(int64)
	if visible, _ := properties["count-visible"].Value().(bool); !visible {
		count = 0
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.badge = int(count)
}

// Badge returns the count that was last announced for our icon.
func (b *Bus) Badge() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.badge
}

// SetDark sets the desktop's colour scheme and announces it.
func (b *Bus) SetDark(dark bool) {
	b.t.Helper()
	const path, settings = "/org/freedesktop/portal/desktop", "org.freedesktop.portal.Settings"
	const group, key = "org.freedesktop.appearance", "color-scheme"
	scheme := uint32(2)
	if dark {
		scheme = 1
	}
	b.mu.Lock()
	b.scheme = scheme
	b.mu.Unlock()
	read := func(g, k string) (dbus.Variant, *dbus.Error) {
		if g != group || k != key {
			return dbus.Variant{}, dbus.NewError("org.freedesktop.portal.Error.NotFound", nil)
		}
		b.mu.Lock()
		defer b.mu.Unlock()
		return dbus.MakeVariant(dbus.MakeVariant(b.scheme)), nil
	}
	check(b.t, b.conn.ExportMethodTable(map[string]any{"Read": read}, path, settings))
	_, err := b.conn.RequestName("org.freedesktop.portal.Desktop", dbus.NameFlagDoNotQueue)
	check(b.t, err)
	check(b.t, b.conn.Emit(path, settings+".SettingChanged", group, key, dbus.MakeVariant(scheme)))
}
