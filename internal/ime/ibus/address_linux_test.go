package ibus

import (
	"testing"
	"time"

	"github.com/godbus/dbus/v5"

	"boringterminal/internal/testbed"
)

func TestAStaleAddressFileDoesNotHideALiveOne(t *testing.T) {
	const contextPath = busPath + "/InputContext_1"
	bus, dir := testbed.NewBus(t), t.TempDir()
	daemon := bus.Connect()
	_, nameErr := daemon.RequestName(busName, 0)
	for _, err := range []error{
		nameErr,
		daemon.ExportMethodTable(map[string]any{
			"CreateInputContext": func(string) (dbus.ObjectPath, *dbus.Error) { return contextPath, nil },
		}, busPath, busName),
		daemon.ExportMethodTable(map[string]any{"SetCapabilities": func(uint32) *dbus.Error { return nil }}, contextPath, contextIface),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	gone := "unix:path=" + dir + "/gone"
	for name, value := range map[string]string{
		"IBUS_ADDRESS": "", "IBUS_ADDRESS_FILE": "", "DBUS_SESSION_BUS_ADDRESS": gone,
		"XDG_CONFIG_HOME": dir, "WAYLAND_DISPLAY": "wayland-0", "DISPLAY": ":3.0",
	} {
		t.Setenv(name, value)
	}
	prefix := dir + "/ibus/bus/" + machineID() + "-unix-"
	testbed.WriteFile(t, prefix+"wayland-0", "IBUS_ADDRESS="+gone+"\n", 0o600)
	testbed.WriteFile(t, prefix+"3", "IBUS_ADDRESS="+bus.Address+"\n", 0o600)
	if _, err := Connect(t.Context(), nil, time.Minute); err != nil {
		t.Error(err)
	}
}
