package sgr

import (
	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/parser"
)

// A Cache remembers what short sequences do. Programs repeat a few of them
// endlessly, in an order that defeats the processor's branch prediction;
// looking one up needs no branch that depends on which it is.
//
// The kernels of package pack read it too, so they know its layout and its hash.
type Cache [128]entry

type entry struct {
	key uint64 // from Lookahead.Params
	grid.StyleChange
}

// slot returns the one place for key, which may hold another's.
func (c *Cache) slot(key uint64) *entry { return &c[key*0x9E3779B97F4A7C15>>57] }

// Apply changes style by the sequence in l and returns its length, or returns 0
// unless that is one that c has learnt or one of true colours.
func (c *Cache) Apply(l *parser.Lookahead, style *grid.Style) int {
	n, key := l.Params()
	if e := c.slot(key); e.key == key && l[2+n] == 'm' {
		e.Apply(style)
		return n + 3
	}
	return trueColors(l, style)
}

// Learn remembers the sequence in l, if it is a plain SGR of at most eight bytes of parameters.
func (c *Cache) Learn(l *parser.Lookahead) {
	var s parser.Sequence
	if n, key := l.Params(); l[2+n] == 'm' && s.Scan(l[2:]) > 0 && s.Private|s.Intermediate == 0 {
		*c.slot(key) = entry{key, grid.NewStyleChange(func(style *grid.Style) { Apply(&s, style) })}
	}
}

// trueColors is Cache.Apply for an SGR of one or two of 38;2;R;G;B and 48;2;R;G;B.
func trueColors(l *parser.Lookahead, style *grid.Style) int {
	const rest = '8'<<8 | ';'<<16 | '2'<<24 | ';'<<32
	colors := [2]grid.Color{style.Fg, style.Bg}
	for at := 2; at <= len("\x1b[38;2;255;255;255;"); {
		which := l.Word(at)&(1<<40-1) - ('3' | rest)
		if which > 1 {
			break
		}
		r, i := parser.ShortNumber(uint32(l.Word(at + 5)))
		afterR := at + 5 + i
		g, j := parser.ShortNumber(uint32(l.Word(afterR + 1)))
		afterG := afterR + 1 + j
		b, k := parser.ShortNumber(uint32(l.Word(afterG + 1)))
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
