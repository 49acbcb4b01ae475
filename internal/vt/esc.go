package vt

import (
	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/parser"
)

// control carries out a C0 control.
func (t *Terminal) control(char rune) {
	switch char {
	case '\a':
		t.opts.Listener.Bell()
	case '\b':
		t.moveLeft(1)
	case '\t':
		t.tab(1)
	case '\n', '\v', '\f':
		t.index()
		if t.modes.has(newline) {
			t.carriageReturn()
		}
	case '\r':
		t.carriageReturn()
	case 0x0E: // SO
		t.cursor.Charsets.Locked = 1
	case 0x0F: // SI
		t.cursor.Charsets.Locked = 0
	}
}

// esc carries out an escape sequence.
func (t *Terminal) esc(s *parser.Sequence) {
	switch s.Intermediate {
	case 0:
		t.plainEsc(s.Final)
	case '(', ')', '*', '+': // SCS
		t.cursor.Charsets.designate(s.Intermediate-'(', s.Final)
	case '#':
		if s.Final == '8' {
			t.alignmentTest()
		}
	}
}

func (t *Terminal) plainEsc(final byte) {
	switch final {
	case '6':
		t.backIndex()
	case '7':
		t.saveCursor()
	case '8':
		t.restoreCursor()
	case '9':
		t.forwardIndex()
	case '=', '>': // DECKPAM, DECKPNM
		t.modes.set(appKeypad, final == '=')
	case 'D':
		t.index()
	case 'E': // NEL
		t.index()
		t.carriageReturn()
	case 'H': // HTS
		t.tabs[t.cursor.X] = true
	case 'M':
		t.reverseIndex()
	case 'N', 'O': // SS2, SS3
		t.cursor.Charsets.Single = 2 + final - 'N'
	case 'V': // SPA
		t.cursor.Pen.Attrs |= grid.Guarded
		t.guarding = true
	case 'W': // EPA
		t.cursor.Pen.Attrs &^= grid.Guarded
	case 'Z': // DECID
		t.reply(primaryAttributes)
	case 'c':
		t.reset()
		t.opts.Listener.Reset()
	case 'n', 'o': // LS2, LS3
		t.cursor.Charsets.Locked = 2 + final - 'n'
	}
}
