package vt

import "boringterminal/internal/vt/parser"

// Write takes a program's output. How the output is split between calls makes
// no difference. It never fails.
func (t *Terminal) Write(p []byte) (int, error) {
	t.feed(p)
	return len(p), nil
}

// feed could call advance alone. The files named fast_* only save time.
func (t *Terminal) feed(p []byte) {
	for len(p) > 0 {
		if t.parser.Idle() && !t.shell.Old.awaited() {
			p = p[t.feedCommon(p):]
		}
		p = p[t.advance(p):]
	}
}

// advance runs the state machine to its next action and returns the bytes used.
func (t *Terminal) advance(p []byte) int {
	n, action := t.parser.Advance(p)
	if t.shell.Old.awaited() {
		t.followRedraw(action)
	} else {
		t.act(action)
	}
	return n
}

func (t *Terminal) act(action parser.Action) {
	switch action {
	case parser.Print:
		t.print(t.parser.Rune)
	case parser.Control:
		t.control(t.parser.Rune)
	case parser.Escape:
		t.esc(&t.parser.Seq)
	case parser.CSI:
		t.csi(&t.parser.Seq)
	case parser.OSC:
		t.osc(t.parser.Body())
	case parser.DCS:
		t.dcs(t.parser.Body())
	case parser.APC:
		t.apc(t.parser.Body())
	}
}
