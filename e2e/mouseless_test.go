//go:build linux

package e2e

import (
	"image"
	"strings"
	"testing"

	"boringterminal/internal/testbed"
)

func TestPaletteAndMoveToGroup(t *testing.T) {
	d := newDesk(t)
	id := d.shell()
	d.win.Key("ctrl+shift+p")
	d.awaitCard(true)
	d.win.Type("move to gr\napi\n")
	testbed.Eventually(t, "the group", func() bool { return strings.Contains(d.Run("list", "--json"), `"group":"api"`) })
	d.win.Key("ctrl+shift+p")
	d.win.Type("new ses\n")
	d.awaitFocus(id + 1)
}

func TestCopyMode(t *testing.T) {
	d := newDesk(t)
	d.record(`first line\r\nfind the needle in here\r\n` + strings.Repeat(`hay\r\n`, 100))
	d.expect("", func() {
		d.win.Key("ctrl+shift+f")
		d.win.Type("needle")
		d.awaitColour(rgba(dark.CurrentMatch))
		d.win.Key("ctrl+shift+x")
		d.win.Type("2ey")
		d.awaitSelection("clipboard", "needle in here")

		d.win.Key("ctrl+shift+x")
		d.win.Type("/first\n")
		d.win.Key("End", "shift+Left", "shift+Left", "shift+Left", "Return")
		d.awaitSelection("clipboard", "line")
	})
	d.expect("y", func() { d.win.Type("y") })
}

func TestHints(t *testing.T) {
	d := newDesk(t)
	testbed.WriteFile(t, d.Home+"/my notes.txt", "", 0o600)
	d.record(`commit 9a27f19\r\nwrote my notes.txt\r\nsee https://example.com/a.\r\n`)
	pick := func(chord, label string) {
		d.win.Key(chord)
		before := d.at(3, 2)
		testbed.Eventually(t, "a label before the URL", func() bool {
			cell := image.Rectangle{Min: before, Max: before.Add(d.cell.Div(2))}
			return d.win.Screenshot().Crop(cell).Count(rgba(dark.Text)) > 0
		})
		d.win.Type(label)
	}
	d.expect("", func() {
		pick("ctrl+shift+o", "a")
		d.awaitOpened("https://example.com/a")
		pick("ctrl+alt+shift+o", "s")
		d.awaitSelection("clipboard", "my notes.txt")
	})
}
