package awake

import (
	"context"
	"fmt"
	"syscall"
	"time"

	"github.com/godbus/dbus/v5"
)

// patience bounds the whole exchange with the bus and logind.
const patience = 5 * time.Second

// inhibit takes one of logind's inhibitor locks, which lasts while its descriptor is open.
// It is on "idle", because one on "sleep" would also refuse the user's own Suspend.
func inhibit(ctx context.Context) (release func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	conn, err := dbus.ConnectSystemBus(dbus.WithContext(ctx))
	if err != nil {
		return nil, fmt.Errorf("the system bus: %w", err)
	}
	defer conn.Close()
	logind := conn.Object("org.freedesktop.login1", "/org/freedesktop/login1")
	var lock dbus.UnixFD
	if err := logind.CallWithContext(ctx, "org.freedesktop.login1.Manager.Inhibit", 0, "idle", who, why, "block").Store(&lock); err != nil {
		return nil, fmt.Errorf("logind: %w", err)
	}
	return func() { _ = syscall.Close(int(lock)) }, nil
}
