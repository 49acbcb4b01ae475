//go:build linux

package e2e

import (
	"image"
	"strings"
	"testing"

	"boringterminal/internal/testbed"
)

func TestScrollbarWheelAndRegularExpression(t *testing.T) {
	d := newDesk(t)
	id := d.launch("-e", "sh", "-c", "seq 1000; "+printRed+"; seq 1001 2000; exec cat")
	d.AwaitText(id, "2000")
	size := d.win.Bounds().Size()
	testbed.Eventually(t, "the drag to the middle", func() bool {
		d.win.Drag(image.Pt(size.X-4, size.Y-10), image.Pt(size.X-4, size.Y/2))
		return d.win.Screenshot().Count(red) > 0
	})
	d.win.Drag(image.Pt(size.X-4, size.Y/2), image.Pt(size.X-4, size.Y+50))
	d.awaitNoColour(red)

	d.win.Key("ctrl+shift+f", "alt+super+r")
	d.win.Type("^10{3}$")
	d.awaitColour(red)
	d.win.Key("Escape")

	d.win.Move(d.at(5, 5), "keydown", "ctrl", "click", "--repeat", "3", "4", "keyup", "ctrl")
	d.awaitSize(id, "bigger text", func(s image.Point) bool { return s.X < cols })
}

func TestOwnKeysScrollbackAndUndo(t *testing.T) {
	d := newDesk(t)
	testbed.WriteFile(t, d.Bin+"/keep", "#!/bin/sh\ncp \"$1\" \"$HOME/kept\"\n", 0o700)
	d.WriteConfig("send-f5 = \"seq 300\\r\"\neditor = " + d.Bin + "/keep\n")
	other := d.script("other", "")
	id := d.launch("--cwd", d.Home)
	d.AwaitText(id, "$")
	d.win.Key("F5")
	d.AwaitText(id, "299")

	d.win.Key("ctrl+shift+h")
	testbed.Eventually(t, "the editor to be given the history", func() bool { return strings.Contains(d.file("kept"), "\n1\n2\n3\n") })
	d.awaitTitles("other ~")
	d.awaitFocus(id)

	pid := d.Session(id).Pid
	d.win.Key("ctrl+shift+w")
	d.awaitFocus(other)
	d.win.Key("ctrl+alt+shift+t")
	d.awaitFocus(id)
	if d.Session(id).Pid != pid {
		t.Error("the session came back with another process")
	}
}

func TestAToolBesideTheSessionStaysOnlyIfItLeftSomethingToRead(t *testing.T) {
	d := newDesk(t)
	d.WriteConfig("open-f5 = echo a diff\nopen-f6 = sh -c 'tput smcup; echo lazy; read line; tput rmcup'\n")
	id := d.launch("--cwd", d.Home)
	d.win.Key("F5")
	d.awaitFocus(id + 1)
	d.AwaitText(id+1, "a diff")
	d.win.Key("F6")
	d.awaitFocus(id + 2)
	d.AwaitText(id+2, "lazy")
	d.win.Key("Return")
	testbed.Eventually(t, "only the diff to stay", func() bool { list := d.List(); return len(list) == 2 && int(list[1].ID) == id+1 })
}
