package vt

import (
	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/parser"
)

// A styleCache remembers what short SGR sequences do. Programs repeat a few of
// them endlessly, in an order that defeats the processor's branch prediction;
// looking one up needs no branch that depends on which it is.
type styleCache [128]cachedStyle

type cachedStyle struct {
	key uint64 // the parameters' bytes, inverted so that 0 is no entry
	grid.StyleChange
}

// slot returns the one place for key, which may hold another's.
func (c *styleCache) slot(key uint64) *cachedStyle { return &c[key*0x9E3779B97F4A7C15>>57] }

// learn fills e with the effect of the SGR in l, or reports that it is no plain SGR.
func (e *cachedStyle) learn(key uint64, l *lookahead) bool {
	var s parser.Sequence
	if s.Scan(l[2:]) == 0 || s.Final != 'm' || s.Private|s.Intermediate != 0 {
		return false
	}
	*e = cachedStyle{key, grid.NewStyleChange(func(style *grid.Style) { sgr(&s, style) })}
	return true
}
