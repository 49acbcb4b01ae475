// Package scope gives the service, and each session, a systemd scope of its own.
//
// A desktop puts each application in a scope of its own, and kills what is left in it when the
// application is closed or runs out of memory. A new session (setsid) is no escape from that.
// systemd-oomd, too, kills a whole scope, so one runaway program must not share its with the others.
package scope

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/godbus/dbus/v5"
)

// Manager returns the path of the socket on which the user's systemd can be reached,
// or "" where none runs. root is "/" outside tests.
func Manager(root, runtimeDir string) string {
	if _, err := os.Stat(filepath.Join(root, "run/systemd/system")); err != nil || runtimeDir == "" {
		return ""
	}
	socket := filepath.Join(runtimeDir, "bus")
	if _, err := os.Stat(socket); err != nil {
		return ""
	}
	return socket
}

type property struct {
	Name  string
	Value dbus.Variant
}

type auxiliaryUnit struct {
	Name       string
	Properties []property
}

const (
	systemd     = "org.freedesktop.systemd1"
	manager     = systemd + ".Manager"
	managerPath = "/org/freedesktop/systemd1"
)

// start asks the manager on the bus at socket for a new scope that holds the process,
// and returns once the process is in it. Children started after that are in it too.
func start(ctx context.Context, socket, name string, pid int) error {
	bus, err := dbus.Connect("unix:path="+dbus.EscapeBusAddressValue(socket), dbus.WithContext(ctx))
	if err != nil {
		return err
	}
	defer bus.Close()
	unit := fmt.Sprintf("boringterminal-%s-%d.scope", name, pid)
	finished := make(chan *dbus.Signal, 16)
	bus.Signal(finished)
	if err := bus.AddMatchSignalContext(ctx, dbus.WithMatchInterface(manager), dbus.WithMatchMember("JobRemoved")); err != nil {
		return err
	}
	properties := []property{
		{"Description", dbus.MakeVariant("Boring Terminal " + name)},
		{"PIDs", dbus.MakeVariant([]uint32{uint32(pid)})},
		{"CollectMode", dbus.MakeVariant("inactive-or-failed")},
		// By default one process killed for memory stops the whole scope. Before systemd 253
		// it did not, and the property is unknown, so it is last and the second attempt omits it.
		{"OOMPolicy", dbus.MakeVariant("continue")},
	}
	var job dbus.ObjectPath
	for _, list := range [][]property{properties, properties[:len(properties)-1]} {
		call := bus.Object(systemd, managerPath).CallWithContext(ctx, manager+".StartTransientUnit",
			dbus.FlagNoAutoStart, unit, "fail", list, []auxiliaryUnit{})
		if err = call.Store(&job); err == nil {
			return await(ctx, finished, job)
		}
	}
	return err
}

// await returns when job has run. The manager tells whoever asked for a job, subscribed or not.
func await(ctx context.Context, signals <-chan *dbus.Signal, job dbus.ObjectPath) error {
	for signal := range signals { // ending ctx closes the bus, and with it the channel
		var (
			id           uint32
			path         dbus.ObjectPath
			unit, result string
		)
		if dbus.Store(signal.Body, &id, &path, &unit, &result) != nil || path != job {
			continue
		}
		if result != "done" {
			return fmt.Errorf("starting %s ended in %q", unit, result)
		}
		return nil
	}
	return fmt.Errorf("systemd did not answer: %v", ctx.Err())
}
