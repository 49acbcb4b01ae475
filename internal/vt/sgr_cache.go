package vt

import (
	"encoding/binary"
	"math/bits"

	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/parser"
)

// A styleCache remembers what short SGR sequences do. Programs repeat a few of
// them endlessly, in an order that defeats the processor's branch prediction;
// looking one up needs no branch that depends on which it is.
type styleCache [128]styleChange

// A styleChange is one SGR's effect: each bit of a style is kept or replaced.
type styleChange struct {
	key       uint64 // the parameters' bytes, inverted so that 0 is no entry
	keep, set grid.Style
}

// apply carries out the sequence in data, which starts after ESC [, if it is
// an SGR with at most eight bytes of parameters. It returns its length, or 0.
func (c *styleCache) apply(data []byte, style *grid.Style) int {
	if len(data) < 9 {
		return 0
	}
	w := binary.LittleEndian.Uint64(data)
	finals := w & 0x4040404040404040 // a final byte has this bit, and no parameter byte does
	n := bits.TrailingZeros64(finals) / 8
	if data[n] != 'm' {
		return 0
	}
	key := ^(w & (finals ^ (finals - 1))) // up to the m, whose own bits fix the length
	e := &c[key*0x9E3779B97F4A7C15>>57]
	if e.key != key && !e.learn(key, data[:n+1]) {
		return 0
	}
	style.Fg = style.Fg&e.keep.Fg | e.set.Fg
	style.Bg = style.Bg&e.keep.Bg | e.set.Bg
	style.UnderlineColor = style.UnderlineColor&e.keep.UnderlineColor | e.set.UnderlineColor
	style.Attrs = style.Attrs&e.keep.Attrs | e.set.Attrs
	return n + 1
}

// learn finds a sequence's effect by trying it on a style of all ones and one of all zeros.
func (e *styleChange) learn(key uint64, sequence []byte) bool {
	var s parser.Sequence
	if s.Scan(sequence) == 0 || s.Private|s.Intermediate != 0 {
		return false
	}
	const ones = 1<<32 - 1
	*e = styleChange{key: key, keep: grid.Style{Fg: ones, Bg: ones, UnderlineColor: ones, Attrs: ones}}
	sgr(&s, &e.keep)
	sgr(&s, &e.set)
	return true
}
