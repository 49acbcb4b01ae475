package grid

import (
	"encoding/binary"
	"unicode/utf8"

	"boringterminal/internal/vt/scan"
	"boringterminal/internal/vt/uni"
)

// Nearly all of a flood passes through this file.

// PrintASCII writes the printable ASCII that text starts with, at most room
// characters, from column x. It returns how many it wrote, at least one.
func (r *Row) PrintASCII(x, room int, text []byte, pen *Pen) int {
	if r.unpacked || x != r.packed.cols && !r.appendsAt(x) {
		n := scan.Printable(text[:min(room, len(text))])
		r.edit(x+n).putASCII(x, text[:n], pen)
		return n
	}
	b := &r.packed
	b.use(pen, room+scan.Slack)
	at := len(b.buf)
	n := scan.CopyPrintable(b.buf[at:cap(b.buf)], text, room)
	b.buf = b.buf[:at+n]
	b.cols, b.last = x+n, at+n-1
	return n
}

// PrintText writes non-ASCII text from column x, for as long as each character
// is whole, visible, and fits in the room left. It returns the bytes taken and
// the columns filled, which may be none: Put and Join are for all other cases.
func (r *Row) PrintText(x, room int, text []byte, pen *Pen) (n, cols int) {
	for before := r.ClusterBefore(x); ; {
		char, size := utf8.DecodeRune(text[n:])
		if size < 2 {
			return n, cols
		}
		props := uni.Lookup(char)
		width := props.Width()
		_, joins := before.State.Next(props)
		if joins {
			if width = 0; before.Width == 1 && uni.Widens(before.Base, char, props) {
				width = 1
			}
		}
		switch {
		case cols+width > room, joins && before.Runes == MaxCluster, !joins && width == 0:
			return n, cols
		case joins:
			r.Join(x+cols, char, width > 0)
			before.Width += width
			before.add(props)
		case props.Separate() && len(text)-n >= 4 && r.appendsAt(x+cols):
			size, width = r.packed.addSeparate(text[n:], room-cols, pen)
			if n+size == len(text) || text[n+size] < utf8.RuneSelf {
				return n + size, cols + width
			}
			before = r.ClusterBefore(x + cols + width)
		default:
			r.Put(x+cols, char, width, pen)
			before = Cluster{Width: width}
			before.add(props)
		}
		n, cols = n+size, cols+width
	}
}

// addSeparate adds characters that are each a cell, and returns their length
// and width. It stops before four ASCII bytes in a row, which PrintASCII does faster.
func (b *Builder) addSeparate(text []byte, room int, pen *Pen) (n, cols int) {
	b.use(pen, 4*room+8)
	start, left := len(b.buf), room
	out, at := b.buf[:cap(b.buf):cap(b.buf)], uint(start)
	text = text[:len(text):len(text)]
	i := uint(0)
	// put writes four bytes and an opWide, and keeps only what the cell needs.
	// It is inlined for each length of UTF-8, with a constant size.
	put := func(w uint32, props uni.Props, size uint) {
		cell := (*[5]byte)(out[at : at+5])
		binary.LittleEndian.PutUint32(cell[:], w)
		cell[size] = opWide
		at, i, left = at+size+uint(props.Width())-1, i+size, left-props.Width()
	}
	fits := func(props uni.Props) bool { return props.Separate() && uint(props.Width()-1) < uint(left) }
	for i+4 <= uint(len(text)) {
		w := binary.LittleEndian.Uint32(text[i : i+4])
		if w&0xC0C0F0 == 0x8080E0 {
			char := w&0x0F<<12 | w>>2&0xFC0 | w>>16&0x3F
			props := uni.Lookup(rune(uint16(char)))
			if char < 0x800 || !fits(props) { // overlong; surrogates have no width
				break
			}
			put(w, props, 3)
		} else if w&0xC0E0 == 0x80C0 {
			props := uni.Lookup(rune(w&0x1F<<6 | w>>8&0x3F))
			if w&0x1E == 0 || !fits(props) {
				break
			}
			put(w, props, 2)
		} else if w&0x80 == 0 {
			if w&0x80808080 == 0 || byte(w)-' ' >= 0x7F-' ' || left == 0 {
				break
			}
			out[at] = byte(w)
			at, i, left = at+1, i+1, left-1
		} else {
			char := w&7<<18 | w<<4&0x3F000 | w>>10&0xFC0 | w>>24&0x3F
			if w&0xC0C0C0F8 != 0x808080F0 || char-0x10000 >= 0x100000 || !fits(uni.Lookup(rune(char))) {
				break
			}
			put(w, uni.Lookup(rune(char)), 4)
		}
	}
	b.buf, b.cols, b.last = out[:at], b.cols+room-left, start+lastCell(out[start:at])
	return int(i), room - left
}
