package vt

import (
	"fmt"

	"boringterminal/internal/vt/parser"
)

// A reply is read by the program as if it were typed. So none ever holds text
// that a program chose: printing a file must not be able to type a command.

const (
	// A VT420 with selective erase, horizontal scrolling, colour, rectangular
	// editing and clipboard writes.
	primaryAttributes   = "\x1b[?64;6;21;22;28;52c"
	secondaryAttributes = "\x1b[>41;10;0c"
	tertiaryAttributes  = "\x1bP!|00000000\x1b\\"
)

func (t *Terminal) reply(format string, args ...any) {
	t.replies = fmt.Appendf(t.replies, format, args...)
}

// identify answers a request for attributes, whose parameter must be 0.
func (t *Terminal) identify(param int, answer string) {
	if param == 0 {
		t.replies = append(t.replies, answer...)
	}
}

// reportStatus is DSR.
func (t *Terminal) reportStatus(which int) {
	switch row, col := t.position(); which {
	case 5:
		t.reply("\x1b[0n")
	case 6:
		t.reply("\x1b[%d;%dR", row+1, col+1)
	}
}

var decStatus = map[int]string{
	15: "?13n",       // no printer
	25: "?21n",       // user-defined keys are locked
	26: "?27;0;0;0n", // the keyboard's language is unknown; it is ready
	53: "?50n",       // no locator
	55: "?50n",
	56: "?57;0n",
	62: "0000*{", // no room for macros
	75: "?70n",   // no errors on the line
	85: "?83n",   // one session
}

func (t *Terminal) reportDECStatus(s *parser.Sequence) {
	switch which := s.Param(0, 0); which {
	case 6:
		row, col := t.position()
		t.reply("\x1b[?%d;%d;1R", row+1, col+1)
	case 63: // the checksum of no macros
		t.reply("\x1bP%d!~0000\x1b\\", s.Param(1, 0))
	case 996:
		t.reportTheme()
	default:
		if answer, ok := decStatus[which]; ok {
			t.reply("\x1b[%s", answer)
		}
	}
}

// windowOp is XTWINOPS. Programs may ask for sizes and stack the title, but
// cannot move or resize the window, or read the title.
func (t *Terminal) windowOp(s *parser.Sequence) {
	namesTitle := s.Param(1, 0) == 0 || s.Param(1, 0) == 2 // 1 is the icon's label alone
	switch op := s.Param(0, 0); {
	case op == 11:
		t.reply("\x1b[1t")
	case op == 14, op == 15:
		t.reply("\x1b[%d;%d;%dt", op-10, t.rows*t.cellHeight, t.cols*t.cellWidth)
	case op == 16:
		t.reply("\x1b[6;%d;%dt", t.cellHeight, t.cellWidth)
	case op == 18, op == 19:
		t.reply("\x1b[%d;%d;%dt", op-10, t.rows, t.cols)
	case op == 22 && namesTitle:
		t.pushTitle()
	case op == 23 && namesTitle:
		t.popTitle()
	}
}

// reportSize is mode 2048's notice of the screen's size.
func (t *Terminal) reportSize() {
	if t.modes.has(sizeReports) {
		t.reply("\x1b[48;%d;%d;%d;%dt", t.rows, t.cols, t.rows*t.cellHeight, t.cols*t.cellWidth)
	}
}
