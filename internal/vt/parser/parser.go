// Package parser splits a program's output into characters, controls and
// escape sequences. It knows their syntax (ECMA-48) and none of their meanings.
package parser

import (
	"bytes"
	"unicode/utf8"

	"boringterminal/internal/vt/scan"
)

// An Action says what the Parser has just completed.
type Action uint8

// The actions, and the fields of Parser that describe each.
const (
	None    Action = iota // more input is needed
	Print                 // Rune
	Control               // Rune
	Escape                // Seq
	CSI                   // Seq
	OSC                   // Body, Bell
	DCS                   // Body
	APC                   // Body
)

// MaxString is the longest OSC, DCS or APC body; a longer one is dropped. The
// large ones are clipboard writes and images that were sent in one piece.
const MaxString = 8 << 20

const (
	bel = 0x07
	can = 0x18
	sub = 0x1A
	esc = 0x1B
	del = 0x7F
)

// The states are those of Paul Williams's parser for DEC terminals, https://vt100.net/emu/dec_ansi_parser.
// Some of his are one here, because a sequence is collected whole and then scanned.
//
//	utf8Sequence ◄─► ground ─ ESC ─► escape ─ final byte ──────────────────► Escape
//	                                   ├─ [ ─► csiParam ─ final byte ──────► CSI
//	                                   └─ ] P _ ─► controlString ─ ESC \ ──► OSC, DCS, APC
//
// Each action returns to ground. From anywhere, CAN and SUB do too, and ESC starts afresh.
type state uint8

const (
	ground           state = iota
	utf8Sequence           // within a character, which DEC's terminals never were
	escape                 // also escape intermediate
	csiParam               // also csi entry, csi intermediate and csi ignore
	controlString          // osc string, sos/pm/apc string and the dcs states
	stringTerminator       // after an ESC in a string, which ends it one way or the other
)

// A Parser is the state machine. The zero value is ready.
type Parser struct {
	Rune rune
	Seq  Sequence
	Bell bool // the OSC ended with BEL, not ST

	state   state
	opener  byte   // the byte after the ESC that began a string
	buf     []byte // the unfinished character, or the sequence after its introducer
	tooLong bool
}

// Idle reports whether the parser is between sequences.
func (p *Parser) Idle() bool { return p.state == ground }

// Body returns the string that has just ended, without any C0 controls. It is
// valid until the next call to Advance.
func (p *Parser) Body() []byte { return p.buf }

// Advance reads data up to the end of the next action, and returns how much it read.
func (p *Parser) Advance(data []byte) (n int, action Action) {
	for n < len(data) && action == None {
		if p.state == controlString {
			run := scan.NonControl(data[n:])
			p.collect(data[n:n+run], MaxString)
			n += run
			if n == len(data) {
				break
			}
		}
		b := data[n]
		if p.state == utf8Sequence {
			taken, action := p.continueRune(b)
			n += taken
			if action != None {
				return n, action
			}
			continue
		}
		n, action = n+1, p.step(b)
	}
	return n, action
}

func (p *Parser) step(b byte) Action {
	if p.state == stringTerminator {
		if b == '\\' {
			return p.endString(false)
		}
		p.enter(escape)
	}
	switch {
	case b == can || b == sub:
		p.state = ground
	case b == esc && p.state == controlString:
		p.state = stringTerminator
	case b == esc:
		p.enter(escape)
	case p.state == controlString:
		if b == bel && p.opener == ']' {
			return p.endString(true)
		}
	case b < ' ': // controls act even in the middle of a sequence
		p.Rune = rune(b)
		return Control
	case b == del:
	case p.state == escape:
		return p.stepEscape(b)
	case p.state == csiParam:
		return p.stepCSI(b)
	case b < utf8.RuneSelf:
		p.Rune = rune(b)
		return Print
	default:
		p.enter(utf8Sequence)
		_, action := p.continueRune(b)
		return action
	}
	return None
}

func (p *Parser) enter(s state) {
	if cap(p.buf) > 64<<10 {
		p.buf = nil // one large image must not cost memory for ever
	}
	p.state, p.buf, p.tooLong = s, p.buf[:0], false
}

func (p *Parser) collect(data []byte, limit int) {
	if p.tooLong || len(p.buf)+len(data) > limit {
		p.tooLong, p.buf = true, nil
		return
	}
	p.buf = append(p.buf, data...)
}

// continueRune takes b if it can belong to the character. Each maximal piece
// of bad UTF-8 becomes one U+FFFD, as Unicode recommends.
func (p *Parser) continueRune(b byte) (taken int, action Action) {
	p.buf = append(p.buf, b)
	if !utf8.FullRune(p.buf) {
		return 1, None
	}
	var size int
	p.Rune, size = utf8.DecodeRune(p.buf)
	p.state = ground
	if size < len(p.buf) {
		return 0, Print
	}
	return 1, Print
}

func (p *Parser) stepEscape(b byte) Action {
	if b < '0' {
		p.collect([]byte{b}, 1)
		return None
	}
	if len(p.buf) == 0 && !p.tooLong {
		switch b {
		case '[':
			p.state = csiParam
			return None
		case ']', 'P', '_', 'X', '^', 'k': // ESC k is screen's title, which prompts send blindly
			p.state, p.opener = controlString, b
			return None
		}
	}
	p.state = ground
	if p.tooLong || b > del {
		return None
	}
	p.Seq.Intermediate, p.Seq.Final = 0, b
	if len(p.buf) > 0 {
		p.Seq.Intermediate = p.buf[0]
	}
	return Escape
}

func (p *Parser) stepCSI(b byte) Action {
	p.collect([]byte{b}, maxSequence)
	if b < '@' {
		return None
	}
	p.state = ground
	if p.Seq.Scan(p.buf) == 0 {
		return None
	}
	return CSI
}

func (p *Parser) endString(bell bool) Action {
	p.state, p.Bell = ground, bell
	switch {
	case p.tooLong:
	case p.opener == ']':
		return OSC
	case p.opener == 'P':
		return DCS
	case p.opener == '_':
		return APC
	}
	return None
}

// Pending returns input that brings a new Parser to p's state and does nothing else.
func (p *Parser) Pending() []byte {
	var input []byte
	body := p.buf
	switch p.state {
	case ground:
		return nil
	case escape:
		input = []byte{esc}
	case csiParam:
		input = []byte{esc, '['}
	case controlString, stringTerminator:
		input = []byte{esc, p.opener}
	}
	// No sequence has these two intermediates, and no string starts with them.
	invalid := []byte("//")
	if p.tooLong || bytes.HasPrefix(body, invalid) {
		body = invalid
	}
	input = append(input, body...)
	if p.state == stringTerminator {
		input = append(input, esc)
	}
	return input
}
