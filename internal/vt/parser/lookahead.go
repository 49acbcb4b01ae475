package parser

import (
	"encoding/binary"
	"math/bits"
)

// A Lookahead is the bytes from the ESC of a control sequence on, in which the
// commonest sequences can be recognised with no list of parameters. It has room
// for two true colours, and for a word to be read at any offset that a mask allows.
type Lookahead [64 + 8]byte

// Ahead returns the Lookahead at p[i], or nil unless a control sequence starts there with room to look.
func Ahead(p []byte, i int) *Lookahead {
	if end := i + len(Lookahead{}); uint(i) < uint(end) && end <= len(p) && binary.LittleEndian.Uint16(p[i:end]) == esc|'['<<8 {
		return (*Lookahead)(p[i:end])
	}
	return nil
}

// Word returns eight bytes, the first in the low bits, from an offset below 64.
func (l *Lookahead) Word(at int) uint64 { return binary.LittleEndian.Uint64(l[at&63:]) }

// Params returns the length of the parameters, or 8 if there may be more, and a key made of them that is never 0.
func (l *Lookahead) Params() (n int, key uint64) {
	w := l.Word(2)
	finals := w & 0x4040404040404040 // a final byte has this bit, and no parameter byte does
	// The key goes up to the final byte, whose own bits fix the length.
	return bits.TrailingZeros64(finals) >> 3, ^(w & (finals ^ (finals - 1)))
}

// MayBeSGR reports whether the sequence ends with an m, or is too long to tell.
func (l *Lookahead) MayBeSGR() bool {
	n, _ := l.Params()
	return l[2+n] == 'm' || n == 8
}
