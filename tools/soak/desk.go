//go:build linux

package main

import (
	"slices"
	"strings"

	"boringterminal/internal/testbed"
)

// standing is how many windows are open between actions.
const standing = 2

// A desk is the display and the process that has the windows.
type desk struct {
	*testbed.Display
	t  testbed.T
	in *testbed.Instance
	// front is the standing window that has the keyboard.
	front *testbed.Window
}

func newDesk(t testbed.T, in *testbed.Instance) *desk {
	d := &desk{Display: testbed.NewDisplay(t, testbed.DisplayOptions{}), t: t, in: in}
	d.front = in.Launch(d.Display)
	for range standing - 1 {
		d.front = d.open("ctrl+shift+n")
	}
	return d
}

func (d *desk) windows() []*testbed.Window {
	if log := d.front.Log(); d.front.Exited() || strings.Contains(log, "panic") {
		d.t.Fatalf("the windows have crashed")
	}
	return d.Windows(d.front.Process)
}

func (d *desk) awaitWindows(n int) {
	testbed.Await(d.t, "the number of windows", n, func() int { return len(d.windows()) })
}

func (d *desk) awaitStanding() { d.awaitWindows(standing) }

// open presses a shortcut that opens a window, and gives that the keyboard.
func (d *desk) open(chord string) *testbed.Window {
	before := d.windows()
	d.Key(chord)
	d.awaitWindows(len(before) + 1)
	opened := d.besides(before...)
	opened.Focus()
	return opened
}

// besides returns a window that is none of those given.
func (d *desk) besides(known ...*testbed.Window) *testbed.Window {
	for _, w := range d.windows() {
		if !slices.ContainsFunc(known, func(k *testbed.Window) bool { return k.ID == w.ID }) {
			return w
		}
	}
	d.t.Fatalf("a window has gone")
	return nil
}

// change moves the keyboard to another standing window.
func (d *desk) change() {
	d.front = d.besides(d.front)
	d.front.Focus()
}

// comeBack waits for a further window to close, and takes the keyboard back.
func (d *desk) comeBack() {
	d.awaitStanding()
	d.front.Focus()
}

// killAndLaunch expects every standing window to come back.
func (d *desk) killAndLaunch() {
	d.front.Kill()
	d.front = d.in.Launch(d.Display)
	d.comeBack()
}
