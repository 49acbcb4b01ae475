//go:build linux

package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"boringterminal/internal/testbed"
)

// A chord is the X keycodes to hold, in order. Unlike xdotool's names, they say nothing of the layout.
type chord []byte

// X keycodes, by their names on a US keyboard.
const (
	placeCtrl, placeShift, placeAlt, placeAltGr, placeNumLock = 37, 50, 64, 108, 77
	placeSpace, placeF9, placeBackslash, placeTab             = 65, 75, 51, 23
	place7, place8, place0, placeV                            = 16, 17, 19, 55
	placeNextGroup                                            = 78 // Scroll Lock
)

// A keyboard types chords much faster than xdotool, and leaves the layout alone.
type keyboard struct{ conn *xgb.Conn }

// newKeyboard gives a display a layout, with its variant after a space.
func newKeyboard(t *testing.T, display *testbed.Display, layout string) *keyboard {
	t.Helper()
	conn, err := xgb.NewConnDisplay(display.Name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	if err := xtest.Init(conn); err != nil {
		t.Fatal(err)
	}
	k := &keyboard{conn}
	k.press(chord{placeShift}) // the first made-up key replaces the server's keymap with its own device's
	conn.Sync()
	name, variant, _ := strings.Cut(layout, " ")
	testbed.Output(t, display.Command("setxkbmap", "-layout", name, "-variant", variant, "-option", "grp:sclk_toggle"))
	return k
}

// press does not wait for the keys to arrive.
func (k *keyboard) press(chords ...chord) {
	for i, c := range chords {
		if i == 0 || slices.Equal(c, chord{placeF9}) {
			// GLFW takes two presses of a key in one millisecond for one.
			xtest.FakeInput(k.conn, xproto.MotionNotify, 1, 1, 0, 0, 0, 0)
		}
		for _, place := range c {
			xtest.FakeInput(k.conn, xproto.KeyPress, place, 0, 0, 0, 0, 0)
		}
		for _, place := range slices.Backward(c) {
			xtest.FakeInput(k.conn, xproto.KeyRelease, place, 0, 0, 0, 0, 0)
		}
	}
}

func TestZoomLeavesUndoToTheProgram(t *testing.T) {
	d := newDesk(t)
	id := d.record("")
	d.keys("\x1f", "ctrl+underscore")
	d.keys("x", "ctrl+minus", "ctrl+minus", "x")
	testbed.Eventually(t, "smaller text", func() bool { return d.size(id).X > cols })
	d.keys("x", "ctrl+equal", "ctrl+equal", "ctrl+equal", "ctrl+equal", "x")
	testbed.Eventually(t, "bigger text", func() bool { return d.size(id).X < cols })

	// AltGr makes } of the German 0 and [ of its 8, which are no shortcuts.
	german := newKeyboard(t, d.display, "de")
	d.expect("\x1d\x1b[", func() { german.press(chord{placeCtrl, placeAltGr, place0}, chord{placeAlt, placeAltGr, place8}) })
}

func TestKittysAlternateKeysComeFromTheLayout(t *testing.T) {
	d := newDesk(t)
	d.record(`\033[>7u`)
	for _, c := range []struct {
		layout string
		chord  chord
		want   string
	}{
		{"de", chord{placeCtrl, placeShift, place7}, "\x1b[55:47;6u\x1b[55:47;6:3u"},
		{"de", chord{placeCtrl, placeAltGr, place8}, "\x1b[91::56;5u\x1b[91::56;5:3u"},
		{"fr", chord{placeCtrl, placeShift, place7}, "\x1b[232:55:55;6u\x1b[232:55:55;6:3u"},
		{"jp", chord{placeCtrl, placeShift, place8}, "\x1b[56:40;6u\x1b[56:40;6:3u"},
		{"ru", chord{placeCtrl, placeV}, "\x1b[1084::118;5u\x1b[1084::118;5:3u"},
		{"de neo", chord{placeAltGr, 26}, "\x1b[A\x1b[1;1:3A"},
	} {
		k := newKeyboard(t, d.display, c.layout)
		d.expect(c.want, func() { k.press(c.chord) })
	}
}

func TestEachSystemsKeymap(t *testing.T) {
	for system, c := range map[string]struct{ editing, newSession, other, otherSends string }{
		"linux": {"\x1b[1;3D\x1b[1;3C\x1b[1;9D\x1b[1;9C\x7f", "ctrl+shift+t", "ctrl+t", "\x14"},
		"mac":   {"\x1bb\x1bf\x01\x05\x15", "super+t", "ctrl+shift+t", "\x14"},
	} {
		t.Run(system, func(t *testing.T) {
			d := newDesk(t)
			d.Setenv("BORINGTERMINAL_KEYMAP", system)
			id := d.record("")
			d.keys(c.editing, "alt+Left", "alt+Right", "super+Left", "super+Right", "super+BackSpace")
			d.keys(c.otherSends, c.other)
			d.win.Key(c.newSession)
			d.awaitFocus(id + 1)
		})
	}
}

func TestAMacsKeysEditInStockZsh(t *testing.T) {
	d := newDesk(t)
	d.Setenv("BORINGTERMINAL_KEYMAP", "mac")
	id := d.launch("-e", "env", "PS1=ready>", "zsh", "-f")
	d.AwaitText(id, "ready>")
	d.win.Type("wrong")
	d.win.Key("super+BackSpace")
	d.win.Type("cho a c")
	d.win.Key("alt+Left", "b", "super+Left", "e", "super+Right", "d", "Return")
	d.AwaitText(id, "\na bcd")
}
