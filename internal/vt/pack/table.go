package pack

import (
	"encoding/binary"
	"unicode/utf8"
)

// A table gives the kernels a character's kind from its UTF-8, with no decoding
// and no branch on its length, which mixed scripts make unpredictable. The
// first two bytes choose a row of kinds, and any others a place in it:
//
//	kinds[8*rows[text[0]|text[1]<<8] + (text[2]|text[3]<<8)&masks[text[0]]]
//
// Bytes that are no character give none.
type table struct {
	sizes [256]uint8  // by the first byte
	masks [256]uint32 // likewise
	rows  [1 << 16]uint16
	kinds [shortRows + 256*256]kind

	// For each set of a style's four fields that are zero, the permutation that brings the others to the front.
	orders [16][4]uint32
}

// Where the rows are in kinds. That at 0 is all none, and as long as the emoji's.
const (
	emojiRow  = 1 << 16
	shortRows = 2 << 16
)

func (t *table) fill() {
	t.fillKinds()
	for zeros := range t.orders {
		n := 0
		for field := range uint32(4) {
			if zeros>>field&1 == 0 {
				t.orders[zeros][n], n = field, n+1
			}
		}
	}
}

func (t *table) fillKinds() {
	var text [utf8.UTFMax]byte
	// start encodes char and records that its row is at the given place.
	start := func(char rune, row int) {
		text = [utf8.UTFMax]byte{}
		size := utf8.EncodeRune(text[:], char)
		t.sizes[text[0]], t.masks[text[0]] = uint8(size), 1<<(8*max(size-2, 0))-1
		t.rows[binary.LittleEndian.Uint16(text[:])] = uint16(row / 8)
	}
	places := map[[256]kind]int{}
	place := func(row *[256]kind) int {
		at, ok := places[*row]
		if !ok {
			at = shortRows + len(places)*len(row)
			places[*row] = at
			copy(t.kinds[at:at+len(row)], row[:])
		}
		return at
	}

	var single [cell<<2 + 1]int // the rows of one kind each
	for k := range single {
		single[k] = place(&[256]kind{kind(k)})
	}
	for char := rune(0); char < 0x800; char++ {
		start(char, single[kindOf(char)])
		for second := 1; char < utf8.RuneSelf && second < 256; second++ {
			t.rows[second<<8|int(char)] = t.rows[char]
		}
	}
	for first := rune(0x800); first <= 0xFFFF; first += 64 {
		if utf8.ValidRune(first) {
			var row [256]kind
			for i := range rune(64) {
				row[0x80+i] = kindOf(first + i)
			}
			start(first, place(&row))
		}
	}
	for char := rune(firstEmoji); char <= lastEmoji; char++ {
		start(char, emojiRow)
		t.kinds[emojiRow+int(binary.LittleEndian.Uint16(text[2:]))] = kindOf(char)
	}
}
