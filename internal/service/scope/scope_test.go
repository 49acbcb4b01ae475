//go:build linux

package scope

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
)

// An oldManager stands in for a systemd that does not know OOMPolicy for scopes.
type oldManager struct {
	bus   *dbus.Conn
	units chan string
}

func (m oldManager) StartTransientUnit(unit, _ string, properties []property, _ []auxiliaryUnit) (dbus.ObjectPath, *dbus.Error) {
	if slices.ContainsFunc(properties, func(p property) bool { return p.Name == "OOMPolicy" }) {
		return "", dbus.NewError("org.freedesktop.DBus.Error.PropertyReadOnly", nil)
	}
	const job = dbus.ObjectPath(managerPath + "/job/2")
	for _, p := range properties {
		if pids, ok := p.Value.Value().([]uint32); ok && p.Name == "PIDs" {
			m.units <- fmt.Sprint(unit, " ", pids)
		}
	}
	_ = m.bus.Emit(managerPath, manager+".JobRemoved", uint32(1), dbus.ObjectPath(managerPath+"/job/1"), "other.service", "failed")
	_ = m.bus.Emit(managerPath, manager+".JobRemoved", uint32(2), job, unit, "done")
	return job, nil
}

func TestMove(t *testing.T) {
	root := t.TempDir()
	daemon := exec.Command("dbus-daemon", "--session", "--nofork", "--print-address", "--address=unix:path="+filepath.Join(root, "bus"))
	stdout, _ := daemon.StdoutPipe()
	if err := daemon.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = daemon.Process.Kill(), daemon.Wait() }()
	address, _, _ := bufio.NewReader(stdout).ReadLine()
	if socket := Manager(root, root); socket != "" {
		t.Errorf("found a manager at %s without systemd", socket)
	}
	if err := os.MkdirAll(filepath.Join(root, "run/systemd/system"), 0o700); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	if err := start(ctx, Manager(root, root), "service", 42); err == nil {
		t.Error("left with no manager on the bus")
	}

	bus, err := dbus.Connect(string(address))
	if err != nil {
		t.Fatal(err)
	}
	defer bus.Close()
	fake := oldManager{bus, make(chan string, 8)}
	if err := bus.Export(fake, managerPath, manager); err != nil {
		t.Fatal(err)
	}
	if _, err := bus.RequestName(systemd, 0); err != nil {
		t.Fatal(err)
	}
	for want, name := range map[string]string{"boringterminal-service-42.scope [42]": "service", "boringterminal-session-3-42.scope [42]": "session-3"} {
		for len(fake.units) == 0 && ctx.Err() == nil { // a busy machine can outlast one Mover's patience
			NewMover(Manager(root, root)).Move(name, 42)
		}
		if len(fake.units) == 0 {
			t.Fatalf("no scope was asked for the %s", name)
		}
		if got := <-fake.units; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
