package vt

import (
	"encoding/binary"
	"math/bits"

	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/parser"
)

// Colours, cursor positions, and the erasing and moving up that redraw a live
// area are nearly all of the control sequences in a flood. Their usual
// spellings are recognised here, with no list of parameters.

// A lookahead is the bytes from an ESC on. It has room for two true colours,
// and for a word to be read at any offset that a mask allows.
type lookahead [64 + 8]byte

func (l *lookahead) word(at int) uint64 { return binary.LittleEndian.Uint64(l[at&63:]) }

// ahead returns the lookahead at p[i], or nil unless a control sequence starts there with room to look.
func ahead(p []byte, i int) *lookahead {
	if end := i + len(lookahead{}); uint(i) < uint(end) && end <= len(p) && binary.LittleEndian.Uint16(p[i:end]) == '\x1b'|'['<<8 {
		return (*lookahead)(p[i:end])
	}
	return nil
}

// params returns the length of the parameters in l, or 8 if there may be more, and a key made of them.
func (l *lookahead) params() (n int, key uint64) {
	w := l.word(2)
	finals := w & 0x4040404040404040 // a final byte has this bit, and no parameter byte does
	// The key goes up to the final byte, whose own bits fix the length.
	return bits.TrailingZeros64(finals) >> 3, ^(w & (finals ^ (finals - 1)))
}

// commonCSI carries out the sequence in l and returns its length, or returns 0
// for any that is left to csi. It changes no mode, charset or link.
func (t *Terminal) commonCSI(l *lookahead) int {
	w := l.word(2)
	n, key := l.params()
	switch l[2+n] {
	case 'm':
		if e := t.styles.slot(key); e.key == key || e.learn(key, l) {
			e.Apply(&t.cursor.Pen.Style)
			return n + 3
		}
	case 'H':
		row, i := parser.ShortNumber(uint32(w))
		w >>= i * 8 & 63
		col, j := parser.ShortNumber(uint32(w >> 8))
		if byte(w) == ';' && i+1+j == n && i|j < 4 {
			t.moveTo(int(row)-1, int(col)-1)
			return n + 3
		}
	case 'K':
		if n == 0 || n == 1 && l[2]-'0' <= 2 {
			t.eraseLine(int(l[2]-'0')*n, false)
			return n + 3
		}
	case 'A':
		if count, size := parser.ShortNumber(uint32(w)); size == n && n < 4 {
			t.moveUp(max(int(count), 1))
			return n + 3
		}
	default:
		if n == 8 {
			return trueColors(l, &t.cursor.Pen.Style)
		}
	}
	return 0
}

// trueColors is commonCSI for an SGR of one or two of 38;2;R;G;B and 48;2;R;G;B.
func trueColors(l *lookahead, style *grid.Style) int {
	const rest = '8'<<8 | ';'<<16 | '2'<<24 | ';'<<32
	colors := [2]grid.Color{style.Fg, style.Bg}
	for at := 2; at <= len("\x1b[38;2;255;255;255;"); {
		which := l.word(at)&(1<<40-1) - ('3' | rest)
		if which > 1 {
			break
		}
		r, i := parser.ShortNumber(uint32(l.word(at + 5)))
		afterR := at + 5 + i
		g, j := parser.ShortNumber(uint32(l.word(afterR + 1)))
		afterG := afterR + 1 + j
		b, k := parser.ShortNumber(uint32(l.word(afterG + 1)))
		afterB := afterG + 1 + k
		if i|j|k > 3 || r|g|b > 255 || l[afterR&63] != ';' || l[afterG&63] != ';' {
			break
		}
		colors[which], at = grid.Direct(uint8(r), uint8(g), uint8(b)), afterB+1
		if end := l[afterB&63]; end == 'm' {
			style.Fg, style.Bg = colors[0], colors[1]
			return at
		} else if end != ';' {
			break
		}
	}
	return 0
}
