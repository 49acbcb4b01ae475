package testbed

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/godbus/dbus/v5"
)

// StartAnthy starts IBus on d as a desktop would, XIM server included, with
// the Japanese engine in hiragana mode. Windows launched afterwards find it.
func (in *Instance) StartAnthy(d *Display) *Process {
	in.t.Helper()
	WriteFile(in.t, in.Home+"/.config/glib-2.0/settings/keyfile", "[org/freedesktop/ibus/engine/anthy/common]\ninput-mode=0\n", 0o600)
	in.Setenv("DISPLAY", d.Name)
	in.Setenv("XMODIFIERS", "@im=ibus")
	address := "unix:path=" + filepath.Join(TempDir(in.t), "ibus")
	cmd := exec.Command("ibus-daemon", "--xim", "--single", "--emoji-extension=disable", "--cache=none", "--address="+address)
	// With a bus of its own, GLib does not launch one.
	cmd.Env = append([]string{"GSETTINGS_BACKEND=keyfile", "DBUS_SESSION_BUS_ADDRESS=" + NewBus(in.t).Address}, in.Env...)
	// The engine runs the first python3 on PATH, and only the system's has its modules.
	cmd.Env = append(cmd.Env, "PATH=/usr/bin:/bin")
	cmd.Env = append(cmd.Env, in.accountAtHome()...)
	daemon := Start(in.t, cmd)
	Eventually(in.t, "IBus to start Anthy", func() bool {
		conn, err := dbus.Connect(address)
		if err != nil {
			return false
		}
		defer conn.Close()
		return conn.Object("org.freedesktop.IBus", "/org/freedesktop/IBus").Call("org.freedesktop.IBus.SetGlobalEngine", 0, "anthy").Err == nil
	})
	Eventually(in.t, "IBus's XIM server", func() bool { return len(d.property(d.root, "XIM_SERVERS")) > 0 })
	return daemon
}

// accountAtHome returns variables that make the account's home the instance's.
// Anthy ignores HOME, and would read and write what it learns in the real ~/.anthy.
func (in *Instance) accountAtHome() []string {
	dir := TempDir(in.t)
	WriteFile(in.t, dir+"/passwd", fmt.Sprintf("test:x:%d:%d::%s:/bin/sh\n", os.Getuid(), os.Getgid(), in.Home), 0o600)
	WriteFile(in.t, dir+"/group", fmt.Sprintf("test:x:%d:\n", os.Getgid()), 0o600)
	return []string{"LD_PRELOAD=libnss_wrapper.so", "NSS_WRAPPER_PASSWD=" + dir + "/passwd", "NSS_WRAPPER_GROUP=" + dir + "/group"}
}
