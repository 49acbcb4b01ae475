package sgr

import (
	"strconv"

	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/parser"
)

// This file is the quick way to Apply's result. The kernels of package pack do
// the same in assembly, so they know the layout of an entry and the hash.

// A Cache remembers what short sequences do. Programs repeat a few of them
// endlessly, in an order that defeats the processor's branch prediction;
// looking one up needs no branch that depends on which it is.
type Cache [128]entry

type entry struct {
	key    uint64 // 0 if there is none
	change grid.StyleChange
}

// slot returns the one place for key, which may hold another's.
func (c *Cache) slot(key uint64) *entry { return &c[key*0x9E3779B97F4A7C15>>57] }

// Apply changes style by the sequence in l and returns its length. It returns 0
// unless that has been learnt, or is an SGR of a few small numbers and semicolons.
func (c *Cache) Apply(l *parser.Lookahead, style *grid.Style) int {
	n, key := l.Params()
	e := c.slot(key)
	if e.key == key && l[2+n] == 'm' {
		e.change.Apply(style)
		return n + 3
	}
	change, size := read(l)
	if size == n+3 {
		*e = entry{key, change}
	}
	if size > 0 {
		change.Apply(style)
	}
	return size
}

// Learn lets Apply take a short SGR of any other form, such as a curly underline's 4:3.
func (c *Cache) Learn(l *parser.Lookahead) {
	var s parser.Sequence
	if n, key := l.Params(); l[2+n] == 'm' && s.Scan(l[2:]) == n+1 && s.Private|s.Intermediate == 0 {
		*c.slot(key) = entry{key, changeOf(&s)}
	}
}

func changeOf(s *parser.Sequence) grid.StyleChange {
	return grid.NewStyleChange(func(style *grid.Style) { Apply(s, style) })
}

// lastStart is the last offset at which a colour still fits in a Lookahead.
const lastStart = 44

// read returns what the sequence in l does and its length, or a length of 0.
func read(l *parser.Lookahead) (grid.StyleChange, int) {
	const direct, indexed = '8' | ';'<<8 | '2'<<16 | ';'<<24, '8' | ';'<<8 | '5'<<16 | ';'<<24
	change := grid.KeepStyle
	for at := 2; at <= lastStart; at++ {
		background, form := l[at&63]-'3', uint32(l.Word(at+1))
		var a, b, c uint32
		switch {
		case background <= 1 && form == direct:
			var afterA, afterB int
			a, afterA = number(l, at+5)
			b, afterB = number(l, afterA+1)
			c, at = number(l, afterB+1)
			if l[afterA&63] != ';' || l[afterB&63] != ';' {
				return change, 0
			}
			change = change.ThenColor(background == 1, grid.Direct(uint8(a), uint8(b), uint8(c)))
		case background <= 1 && form == indexed:
			a, at = number(l, at+5)
			change = change.ThenColor(background == 1, grid.Indexed(uint8(a)))
		default:
			a, at = number(l, at)
			if Alone[uint8(a)].key == 0 {
				return change, 0
			}
			change = change.Then(Alone[uint8(a)].change)
		}
		if end := l[at&63]; a|b|c > 255 || end != 'm' && end != ';' {
			break
		} else if end == 'm' {
			return change, at + 1
		}
	}
	return change, 0
}

// number returns the value of up to three digits, and the offset after them.
// A longer number gives a value above 255.
func number(l *parser.Lookahead, at int) (value uint32, end int) {
	value, size := parser.ShortNumber(uint32(l.Word(at)))
	return value | uint32(size&4)<<8, at + size
}

// Alone holds what each parameter does, but for the three that begin a colour.
var Alone = func() (table [256]entry) {
	var s parser.Sequence
	for n := range table {
		if n != 38 && n != 48 && n != 58 {
			s.Scan([]byte(strconv.Itoa(n) + "m"))
			table[n] = entry{1, changeOf(&s)}
		}
	}
	return table
}()
