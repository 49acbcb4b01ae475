package testbed

import (
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"
)

// TapKey presses and releases a key, by X keycode. Unlike Key it starts no process, and does not wait.
func (d *Display) TapKey(keycode byte) { d.tap(xproto.KeyPress, xproto.KeyRelease, keycode) }

// TapButton does the same with a button of the mouse. The wheel is buttons 4 and 5.
func (d *Display) TapButton(button byte) { d.tap(xproto.ButtonPress, xproto.ButtonRelease, button) }

func (d *Display) tap(press, release, detail byte) {
	d.conn.ExtLock.RLock()
	_, ready := d.conn.Extensions["XTEST"]
	d.conn.ExtLock.RUnlock()
	if !ready {
		check(d.t, xtest.Init(d.conn))
	}
	xtest.FakeInput(d.conn, press, detail, 0, d.root, 0, 0, 0)
	xtest.FakeInput(d.conn, release, detail, 0, d.root, 0, 0, 0)
}
