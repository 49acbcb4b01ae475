// Package uni gives the width and the cluster boundaries of Unicode 17 text.
package uni

import "unicode/utf8"

//go:generate node gen.mjs

// Props is all that a terminal needs to know about a code point: its break
// class (5 bits), whether it is an emoji (1) and its width (2).
type Props uint8

// emojiSelector (VS16) asks for the previous character as a wide emoji.
const emojiSelector = 0xFE0F

// Lookup returns the properties of r, which must be a valid code point.
func Lookup(r rune) Props {
	return Props(blocks[uint(blockIndex[r>>7])<<7|uint(r&127)])
}

// Width is the number of columns that the code point takes alone: 0, 1 or 2.
func (p Props) Width() int { return int(p >> 6) }

// emoji reports a character that VS16 turns into a wide emoji.
func (p Props) emoji() bool { return p&(1<<5) != 0 }

// Separate reports a character that never joins another Separate one.
func (p Props) Separate() bool { return p&Props(other) != 0 }

// Extends reports a mark that joins whatever visible character comes before it,
// and that lets no Separate character join after it.
func (p Props) Extends() bool { return p.class()-extend <= conjunctExtend-extend }

// Invisible reports a control or format character that neither takes a column
// nor belongs to a cluster, such as a direction mark.
func (p Props) Invisible() bool { return p.Width() == 0 && p.class() <= control }

// Widens reports whether r, on joining a cluster whose first code point is
// base, makes that cluster two columns wide.
func Widens(base Props, r rune, p Props) bool {
	return p.Width() > 0 || r == emojiSelector && base.emoji()
}

// MayWiden reports whether Widens holds for any base.
func MayWiden(r rune, p Props) bool { return p.Width() > 0 || r == emojiSelector }

func (p Props) class() class { return class(p & 31) }

// FirstCluster returns the length in bytes and the width in columns of the
// grapheme cluster that s starts with. An invalid byte counts as U+FFFD.
func FirstCluster(s string) (size, width int) {
	var state State
	var base Props
	for size < len(s) {
		r, n := utf8.DecodeRuneInString(s[size:])
		p := Lookup(r)
		var joins bool
		state, joins = state.Next(p)
		switch {
		case size == 0:
			base, width = p, p.Width()
		case !joins:
			return size, width
		case Widens(base, r, p):
			width = 2
		}
		size += n
	}
	return size, width
}

// StringWidth returns the number of columns that s takes.
func StringWidth(s string) int {
	total := 0
	for s != "" {
		size, width := FirstCluster(s)
		s, total = s[size:], total+width
	}
	return total
}
