package pack

import "boringterminal/internal/vt/uni"

// A kind is what a Packer does with a character, or a set of those. That of a
// cell is its width, and that of a mark is, two bits higher, the widths that it joins.
type kind uint8

const (
	none   kind = 0 // it stops there
	narrow kind = 1
	wide   kind = 2
	cell        = narrow | wide
)

func (k kind) width() int { return int(k & cell) }

// allows returns the kinds that may follow k.
func (k kind) allows() kind { return cell | k&cell<<2 }

// Of the characters of four bytes only these, the emoji, are taken.
const firstEmoji, lastEmoji = 0x1F000, 0x1FFFF

func kindOf(char rune) kind {
	switch props := uni.Lookup(char); {
	case char > 0xFFFF && (char < firstEmoji || char > lastEmoji):
	case props.Separate():
		return kind(props.Width())
	case props.Extends() && uni.MayWiden(char, props):
		return wide << 2
	case props.Extends():
		return cell << 2
	}
	return none
}
