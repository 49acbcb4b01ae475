//go:build linux

package scope

import (
	"bufio"
	"context"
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
	bus  *dbus.Conn
	pids chan []uint32
}

func (m oldManager) StartTransientUnit(unit, _ string, properties []property, _ []auxiliaryUnit) (dbus.ObjectPath, *dbus.Error) {
	if slices.ContainsFunc(properties, func(p property) bool { return p.Name == "OOMPolicy" }) {
		return "", dbus.NewError("org.freedesktop.DBus.Error.PropertyReadOnly", nil)
	}
	const job = dbus.ObjectPath(managerPath + "/job/2")
	for _, p := range properties {
		if pids, ok := p.Value.Value().([]uint32); ok && p.Name == "PIDs" {
			m.pids <- pids
		}
	}
	_ = m.bus.Emit(managerPath, manager+".JobRemoved", uint32(1), dbus.ObjectPath(managerPath+"/job/1"), "other.service", "failed")
	_ = m.bus.Emit(managerPath, manager+".JobRemoved", uint32(2), job, unit, "done")
	return job, nil
}

func TestLeave(t *testing.T) {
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
	if err := Leave(ctx, Manager(root, root), 42); err == nil {
		t.Error("left with no manager on the bus")
	}

	bus, err := dbus.Connect(string(address))
	if err != nil {
		t.Fatal(err)
	}
	defer bus.Close()
	fake := oldManager{bus, make(chan []uint32, 1)}
	if err := bus.Export(fake, managerPath, manager); err != nil {
		t.Fatal(err)
	}
	if _, err := bus.RequestName(systemd, 0); err != nil {
		t.Fatal(err)
	}
	if err := Leave(ctx, Manager(root, root), 42); err != nil {
		t.Fatal(err)
	}
	if pids := <-fake.pids; !slices.Equal(pids, []uint32{42}) {
		t.Errorf("moved %v", pids)
	}
}
