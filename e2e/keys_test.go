//go:build linux

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"boringterminal/internal/action"
	"boringterminal/internal/testbed"
)

// A chord is the X keycodes to hold, in order. Unlike xdotool's names, they say nothing of the layout.
type chord []byte

// X keycodes.
const (
	placeCtrl, placeShift, placeAlt, placeAltGr, placeNumLock = 37, 50, 64, 108, 77
	placeSpace, placeF9, placeScrollLock                      = 65, 75, 78
)

// press types chords on a display.
func press(t *testing.T, display *testbed.Display, chords ...chord) {
	t.Helper()
	conn, err := xgb.NewConnDisplay(display.Name)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if err := xtest.Init(conn); err != nil {
		t.Fatal(err)
	}
	for _, c := range chords {
		for i, code := range c {
			// GLFW takes two presses of a key in one millisecond for one.
			delay := uint32(0)
			if i == 0 {
				delay = 1
			}
			xtest.FakeInput(conn, xproto.KeyPress, code, delay, 0, 0, 0, 0)
		}
		for i := range c {
			xtest.FakeInput(conn, xproto.KeyRelease, c[len(c)-1-i], 0, 0, 0, 0, 0)
		}
	}
	conn.Sync()
}

func span(first, last byte) (codes []byte) {
	for code := first; code <= last; code++ {
		codes = append(codes, code)
	}
	return codes
}

func TestEveryLayoutTypesAsInXterm(t *testing.T) {
	var chords []chord
	keys := append(span(10, 36), append(span(38, 49), append(span(52, 61), append(span(79, 91), 63, 65, 94, 97, 104, 106, 132)...)...)...)
	for _, held := range []chord{{}, {placeShift}, {placeCtrl}, {placeCtrl, placeShift}, {placeAlt}, {placeAltGr}, {placeShift, placeAltGr}, {placeCtrl, placeAltGr}, {placeAlt, placeAltGr}, {51}, {placeCtrl, 51}, {66}, {placeCtrl, 66}, {77}, {77, placeCtrl}, {77, placeShift}} {
		for _, key := range keys {
			chords = append(chords, append(held[:len(held):len(held)], key))
		}
	}
	for _, layout := range []string{"us", "de", "fr", "de neo", "ru", "us dvorak", "es", "jp"} {
		t.Run(layout, func(t *testing.T) {
			d := newDesk(t)
			var config strings.Builder
			for _, a := range action.All() {
				fmt.Fprintf(&config, "key-%s = none\n", a.ID)
			}
			d.WriteConfig(config.String())
			d.display.Key("Shift_L")
			testbed.Output(t, d.display.Command("setxkbmap", strings.Fields(layout)...))
			typed := func(file string) []string {
				var all []chord
				for _, c := range chords {
					all = append(all, c, chord{placeSpace}, chord{placeF9})
				}
				press(t, d.display, all...)
				testbed.Await(t, "chords", len(chords), func() int { return strings.Count(d.file(file), "\x1b[20~") })
				return strings.Split(d.file(file), "\x1b[20~")
			}
			d.record("")
			ours := typed("received")
			cmd := d.display.Command("xterm", "-xrm", "*metaSendsEscape: true", "-xrm", "*backarrowKey: false", "-xrm", "*omitTranslation: fullscreen,scroll-lock,shift-fonts,select,paging",
				"-e", "sh", "-c", "stty raw -echo; printf x >ready; exec cat >xterm")
			cmd.Dir = d.Home
			w := d.display.Window(testbed.Start(t, cmd))
			w.Focus()
			w.Move(d.cell)
			testbed.Await(t, "xterm", "x", func() string { return d.file("ready") })
			theirs := typed("xterm")
			for i, c := range chords {
				if ours[i] != theirs[i] {
					t.Errorf("%v sends %q, and in xterm %q", c, ours[i], theirs[i])
				}
			}
		})
	}
}
