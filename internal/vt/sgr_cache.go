package vt

import (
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

// find returns the effect of the SGR in l, whose parameters are at most eight
// bytes and make up key. It returns nil if that is no plain SGR.
func (c *styleCache) find(key uint64, l *lookahead) *styleChange {
	key = ^key
	e := &c[key*0x9E3779B97F4A7C15>>57]
	if e.key != key && !e.learn(key, l[2:]) {
		return nil
	}
	return e
}

func (e *styleChange) apply(style *grid.Style) {
	style.Fg = style.Fg&e.keep.Fg | e.set.Fg
	style.Bg = style.Bg&e.keep.Bg | e.set.Bg
	style.UnderlineColor = style.UnderlineColor&e.keep.UnderlineColor | e.set.UnderlineColor
	style.Attrs = style.Attrs&e.keep.Attrs | e.set.Attrs
}

// learn finds a sequence's effect by trying it on a style of all ones and one of all zeros.
func (e *styleChange) learn(key uint64, sequence []byte) bool {
	var s parser.Sequence
	if s.Scan(sequence) == 0 || s.Final != 'm' || s.Private|s.Intermediate != 0 {
		return false
	}
	const ones = 1<<32 - 1
	*e = styleChange{key: key, keep: grid.Style{Fg: ones, Bg: ones, UnderlineColor: ones, Attrs: ones}}
	sgr(&s, &e.keep)
	sgr(&s, &e.set)
	return true
}
