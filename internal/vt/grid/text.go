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
	if r.unpacked && len(pen.Link) == 0 {
		if n := r.cells.replaceNarrow(x, room, text, &pen.Style); n > 0 {
			return n
		}
	}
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

// ReplaceASCII writes char over a narrow cell of an unpacked row. It reports
// false, and does nothing, in any other case.
func (r *Row) ReplaceASCII(x int, char byte, pen *Pen) bool {
	if !r.unpacked || len(pen.Link) > 0 || uint(x) >= uint(len(r.cells.all)) {
		return false
	}
	old := &r.cells.all[x]
	if old.content&(wide|spacer) != 0 {
		return false
	}
	old.Style, old.content, old.link = pen.Style, uint32(char), 0
	return true
}

// replaceNarrow is PrintASCII for as long as it only replaces narrow cells,
// which is most of what a full-screen program does.
func (c *cells) replaceNarrow(x, room int, text []byte, style *Style) (n int) {
	for ; n < min(room, len(text)) && uint(x+n) < uint(len(c.all)); n++ {
		old := &c.all[x+n]
		if !scan.IsPrintable(text[n]) || old.content&(wide|spacer) != 0 {
			break
		}
		old.Style, old.content, old.link = *style, uint32(text[n]), 0
	}
	return n
}

// PrintText writes non-ASCII text from column x, for as long as each character
// is whole, visible, and fits in the room left. It returns the bytes taken, the
// columns filled and the last character. Put and Join are for what it leaves.
func (r *Row) PrintText(x, room int, text []byte, pen *Pen) (n, cols int, last rune) {
	for before := r.ClusterBefore(x); ; {
		char, size := utf8.DecodeRune(text[n:])
		if size < 2 {
			return n, cols, last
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
		case joins && before.Runes == MaxCluster:
			width = 0
		case cols+width > room, !joins && width == 0:
			return n, cols, last
		case joins:
			r.Join(x+cols, char, width > 0)
			before.Width += width
			before.add(props)
		case props.Separate() && n+size < len(text) && text[n+size] >= ' ' && r.appendsAt(x+cols):
			size, width = r.packed.addSeparate(text[n:], room-cols, pen)
			char, _ = utf8.DecodeLastRune(text[:n+size])
			if n+size == len(text) || text[n+size] < utf8.RuneSelf {
				return n + size, cols + width, char
			}
			before = r.ClusterBefore(x + cols + width)
		default:
			r.Put(x+cols, char, width, pen)
			if n+size == len(text) || text[n+size] < utf8.RuneSelf {
				return n + size, cols + width, char
			}
			before = Cluster{Width: width}
			before.add(props)
		}
		n, cols, last = n+size, cols+width, char
	}
}

// A window is a stretch of text that any byte can index, and four more bytes
// be read from, with no check of bounds.
type window [256 + 8]byte

// maxTaken is how much of a window is taken at once. With the op codes that it
// may gain, one for every two bytes, it still fits in another.
const maxTaken = 160

// addSeparate adds characters that are each a cell, and returns their length and width.
func (b *Builder) addSeparate(text []byte, room int, pen *Pen) (n, cols int) {
	b.use(pen, len(window{}))
	start := len(b.buf)
	out := (*window)(b.buf[start:cap(b.buf)])
	var size int
	if len(text) >= len(window{}) {
		n, size, cols = copySeparate(out, (*window)(text), room, uni.SharedPrefixes())
	} else {
		var padded window
		copy(padded[:], text)
		n, size, cols = copySeparate(out, &padded, room, uni.SharedPrefixes())
	}
	b.buf, b.cols, b.last = b.buf[:start+size], b.cols+cols, start+lastCell(out[:size])
	return n, cols
}

// copySeparate packs cells of one character, or of one and a mark. It stops
// before four ASCII bytes in a row, which PrintASCII does faster.
func copySeparate(out, in *window, room int, table *uni.Prefixes) (taken, written, cols int) {
	var i, at uint8
	var base uni.Props // of the last cell, until it has a mark
	left := uint(room)
	_, _, _ = out[0], in[0], table.Size(0) // check for nil once, not each time round
	for i < maxTaken {
		w := binary.LittleEndian.Uint32(in[i:])
		props, size := table.Lookup(w), table.Size(byte(w))
		if !props.Separate() {
			if char := w&7<<18 | w<<4&0x3F000 | w>>10&0xFC0 | w>>24&0x3F; w&0xC0C0C0F8 == 0x808080F0 && char-0x10000 < 0x100000 {
				props, size = uni.Lookup(rune(char)), 4
			}
			if props.Extends() && (base.Width() == 2 || base.Width() == 1 && props.Width() == 0 && !base.Emoji()) {
				out[at] = opJoin
				binary.LittleEndian.PutUint32(out[at+1:], w)
				at, i, base = at+1+size, i+size, 0
				continue
			}
			if !props.Separate() {
				break
			}
		}
		width := uint(props.Width())
		if width-1 >= left || w&0x80808080 == 0 {
			break
		}
		// Four bytes and an opWide are written, and only what the cell needs is kept.
		binary.LittleEndian.PutUint32(out[at:], w)
		at += size
		out[at] = opWide
		at, i, left, base = at+uint8(width)-1, i+size, left-width, props
	}
	return int(i), int(at), room - int(left)
}
