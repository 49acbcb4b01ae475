// Package sessionbus connects to D-Bus without ever starting a bus.
package sessionbus

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/godbus/dbus/v5"

	"boringterminal/internal/disk"
)

// handshakeTimeout bounds the greeting, which a stopped daemon never answers.
const handshakeTimeout = 5 * time.Second

// ErrNoBus means that the environment names no session bus.
var ErrNoBus = errors.New("no D-Bus session bus")

// Connect connects to the session bus that the environment names. The
// connection closes when ctx ends.
func Connect(ctx context.Context, opts ...dbus.ConnOption) (*dbus.Conn, error) {
	if address := os.Getenv("DBUS_SESSION_BUS_ADDRESS"); address != "" && address != "autolaunch:" {
		return Dial(ctx, address, opts...)
	}
	if dir := os.Getenv("XDG_RUNTIME_DIR"); dir != "" {
		socket := filepath.Join(dir, "bus")
		if _, err := disk.Stat(socket); err == nil {
			return Dial(ctx, "unix:path="+dbus.EscapeBusAddressValue(socket), opts...)
		}
	}
	return nil, ErrNoBus
}

// Dial connects to the bus at address. The connection closes when ctx ends.
func Dial(ctx context.Context, address string, opts ...dbus.ConnOption) (*dbus.Conn, error) {
	conn, err := dbus.Dial(address, append(opts, dbus.WithContext(ctx))...)
	if err != nil {
		return nil, fmt.Errorf("connect to D-Bus: %w", err)
	}
	giveUp := time.AfterFunc(handshakeTimeout, func() { conn.Close() })
	defer giveUp.Stop()
	if err = conn.Auth(nil); err == nil {
		err = conn.Hello()
	}
	if err != nil {
		conn.Close()
		return nil, fmt.Errorf("greet D-Bus: %w", err)
	}
	return conn, nil
}
