package vt

import "boringterminal/internal/vt/parser"

// Write takes a program's output. How the output is split between calls makes
// no difference. It never fails.
func (t *Terminal) Write(p []byte) (int, error) {
	t.feed(p)
	return len(p), nil
}

// feed is the main loop. The common things (runs of text, line ends and whole control sequences) are
// handled here directly. Anything else, or anything cut short, goes through
// the parser's state machine, which could do the whole job alone, slowly.
func (t *Terminal) feed(p []byte) {
	for i := 0; i < len(p); {
		n := 0
		if t.parser.Idle() {
			switch b := p[i]; {
			case b-' ' < 0x7F-' ':
				n = t.printASCII(p[i:])
			case b == '\x1b':
				if i+2 < len(p) && p[i+1] == '[' {
					if n = t.parser.Seq.Scan(p[i+2:]); n > 0 {
						t.csi(&t.parser.Seq)
						n += 2
					}
				}
			case b == '\r':
				t.carriageReturn()
				if n = 1; i+1 < len(p) && p[i+1] == '\n' {
					t.index()
					n = 2
				}
			case b >= 0x80:
				n = t.printText(p[i:])
			}
		}
		if n == 0 {
			n = t.advance(p[i:])
		}
		i += n
	}
}

// advance runs the state machine to its next action and returns the bytes used.
func (t *Terminal) advance(p []byte) int {
	n, action := t.parser.Advance(p)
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
	return n
}
