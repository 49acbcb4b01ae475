package testbed

import (
	"image"
	"image/color"
	"time"

	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"
)

// TimeKeys presses keys together, by X keycode, and returns how long it takes
// for the pixel of the screen at p to turn c. Unlike Key it starts no process,
// which would take longer than what it times.
func (d *Display) TimeKeys(p image.Point, c color.RGBA, keycodes ...byte) time.Duration {
	d.t.Helper()
	check(d.t, xtest.Init(d.conn))
	start := time.Now()
	for _, event := range []byte{xproto.KeyPress, xproto.KeyRelease} {
		for _, code := range keycodes {
			xtest.FakeInput(d.conn, event, code, 0, d.root, 0, 0, 0)
		}
	}
	for d.capture(image.Rectangle{p, p.Add(image.Pt(1, 1))}).RGBAAt(0, 0) != c {
		if time.Since(start) > Deadline {
			d.t.Fatalf("the pixel at %v did not turn %v", p, c)
		}
		time.Sleep(100 * time.Microsecond)
	}
	return time.Since(start)
}
