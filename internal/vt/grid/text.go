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

// PrintText writes characters from the start of text at column x, for as long
// as each is whole, visible, fits in the room left and starts a cluster of its
// own. It returns the bytes taken and the columns filled, which may be none:
// Put and Join are for all the other cases.
func (r *Row) PrintText(x, room int, text []byte, pen *Pen) (n, cols int) {
	state := r.ClusterBefore(x).State
	for {
		char, size := utf8.DecodeRune(text[n:])
		props := uni.Lookup(char)
		next, joins := state.Next(props)
		if size < 2 || joins || props.Width() == 0 || cols+props.Width() > room {
			return n, cols
		}
		if r.appendsAt(x) && len(text) >= utf8.UTFMax {
			return r.packed.addText(text, room, pen)
		}
		r.Put(x+cols, char, props.Width(), pen)
		if n, cols, state = n+size, cols+props.Width(), next; !r.unpacked {
			return n, cols
		}
	}
}

// addText is PrintText at the end of a packed row, given a first character that
// qualifies. Here joining is only appending, so it does that too.
func (b *Builder) addText(text []byte, room int, pen *Pen) (n, cols int) {
	var state uni.State
	for {
		b.use(pen, 4*(room-cols)+8)
		taken, filled, after := b.addCells(text[n:], room-cols, state)
		n, cols = n+taken, cols+filled

		char, size := utf8.DecodeRune(text[n:])
		props := uni.Lookup(char)
		next, joins := after.Next(props)
		if size < 2 || !joins {
			return n, cols
		}
		cluster := clusterOf(b.buf[b.last:])
		widen := cluster.Width == 1 && uni.Widens(cluster.Base, char, props)
		if cluster.Runes == MaxCluster || widen && cols == room {
			return n, cols
		}
		if b.join(char); widen {
			b.widen()
			cols++
		}
		n, state = n+size, next
	}
}

// addCells adds characters that are each a cell, into room that use has made.
// It stops before four ASCII bytes in a row, which PrintASCII does faster.
func (b *Builder) addCells(text []byte, room int, state uni.State) (n, cols int, after uni.State) {
	out, at, rest, left := b.buf[:cap(b.buf)], len(b.buf), text, room
	for len(rest) >= 4 {
		var char, size uint32
		switch w := binary.LittleEndian.Uint32(rest); {
		case w&0xC0C0F0 == 0x8080E0 && w&0x200F != 0 && w&0x200F != 0x200D: // not overlong, not a surrogate
			char, size = w&0x0F<<12|w>>2&0xFC0|w>>16&0x3F, 3
		case w&0xC0E0 == 0x80C0 && w&0x1E != 0:
			char, size = w&0x1F<<6|w>>8&0x3F, 2
		case w&0x80 == 0 && w&0x80808080 != 0:
			if char, size = w&0x7F, 1; char >= ' ' && char != 0x7F {
				state = 0 // ASCII always starts a cell
			}
		case w&0xC0C0C0F8 == 0x808080F0 && (w&7<<2|w>>12&3)-1 < 16: // planes 1 to 16
			char, size = w&7<<18|w<<4&0x3F000|w>>10&0xFC0|w>>24&0x3F, 4
		}
		props := uni.Lookup(rune(char)) // NUL, if no case fitted, has no width
		next, joins := state.Next(props)
		width := props.Width()
		if joins || uint(width-1) >= uint(left) {
			break
		}
		// The opWide is always written, and kept only if it is needed.
		cell := (*[8]byte)(out[at : at+8])
		*(*[4]byte)(cell[:]) = [4]byte(rest)
		cell[size&7] = opWide
		b.last, at = at, at+int(size)+width-1
		rest, left, state = rest[size:], left-width, next
	}
	b.buf, b.cols = out[:at], b.cols+room-left
	return len(text) - len(rest), room - left, state
}
