package uni

import (
	"sync"
	"unicode/utf8"
)

// Prefixes finds a character's properties from its UTF-8, without decoding it
// and without a branch on its length, which mixed scripts make unpredictable.
// It covers the characters of one to three bytes.
type Prefixes struct {
	sizes [256]uint8     // by the first byte
	rows  [1 << 16]uint8 // by the first two bytes
	props [1 << 16]Props // by row and third byte
}

// Lookup takes the next four bytes of text, the first in the low bits. If they
// start with anything but a whole character that is covered, it returns zero.
func (p *Prefixes) Lookup(text uint32) Props {
	return p.props[uint(p.rows[uint16(text)])<<8|uint(uint8(text>>16))]
}

// Size returns the length of a covered character that starts with first.
func (p *Prefixes) Size(first byte) uint8 { return p.sizes[first] }

// SharedPrefixes returns the table, which it derives from Lookup on first use.
var SharedPrefixes = sync.OnceValue(func() *Prefixes {
	p := new(Prefixes)
	numbers := map[[256]Props]uint8{{}: 0}
	for r := rune(0); r <= 0xFFFF; {
		var text [utf8.UTFMax]byte
		var row [256]Props
		size := utf8.EncodeRune(text[:], r)
		switch {
		case !utf8.ValidRune(r):
			r++
			continue
		case size == 3: // 64 characters share their first two bytes
			for third := 0x80; third < 0xC0; third, r = third+1, r+1 {
				row[third] = Lookup(r)
			}
		default: // the third byte is another character's
			props := Lookup(r)
			for third := range row {
				row[third] = props
			}
			r++
		}
		number, ok := numbers[row]
		if !ok {
			number = uint8(len(numbers))
			numbers[row] = number
			copy(p.props[int(number)<<8:], row[:])
		}
		p.sizes[text[0]], p.rows[int(text[1])<<8|int(text[0])] = uint8(size), number
		for second := 1; size == 1 && second < 256; second++ {
			p.rows[second<<8|int(text[0])] = number
		}
	}
	return p
})
