package grid

import (
	"encoding/binary"

	"boringterminal/internal/vt/scan"
	"boringterminal/internal/vt/uni"
)

// Nearly all of a flood is packed here, a run of text at a time.

// AddASCII adds the printable ASCII that text starts with, at least one character
// and at most room, under the link in force. It returns how many.
func (b *Builder) AddASCII(text []byte, room int, style *Style) int {
	out := b.reserve(room + scan.Slack)
	at := len(b.buf)
	if !b.style.same(style) {
		b.style.set(style.low(), style.high())
		at += putStyle((*[maxStyleOp]byte)(out[at:at+maxStyleOp]), style)
	}
	n := scan.CopyPrintable(out[at:], text, room)
	b.buf = b.buf[:at+n]
	b.cols, b.last = b.cols+n, at+n-1
	return n
}

// A window is a stretch of text that any byte can index, and four more bytes
// be read from, with no check of bounds.
type window [256 + 8]byte

// maxTaken is how much of a window is taken at once. With the op codes that it
// may gain, one for every two bytes, it still fits in another.
const maxTaken = 160

// AddSeparate adds the characters at the start of text that are each a cell, at most room
// columns of them, under the link in force. It returns their length, which may be 0.
func (b *Builder) AddSeparate(text []byte, room int, style *Style) int {
	out := b.reserve(len(window{}))
	start := len(b.buf)
	if !b.style.same(style) {
		start += putStyle((*[maxStyleOp]byte)(out[start:start+maxStyleOp]), style)
	}
	if len(text) < len(window{}) {
		var padded window
		copy(padded[:], text)
		text = padded[:]
	}
	n, size, last, left := copySeparate((*window)(out[start:]), (*window)(text), uint(room), uni.SharedPrefixes())
	if n > 0 {
		b.buf = b.buf[:start+int(size)]
		b.style, b.cols, b.last = *style, b.cols+room-int(left), start+int(last)
	}
	return int(n)
}

// copySeparate packs cells of one character, or of one and a mark. It stops
// before four ASCII bytes in a row, which AddASCII does faster. It returns the
// bytes taken and written, where the last cell starts, and the room left.
func copySeparate(out, in *window, room uint, table *uni.Prefixes) (i, at, last, left uint) {
	var base uni.Props                     // of the last cell, until it has a mark
	_, _, _ = out[0], in[0], table.Size(0) // check for nil once, not each time round
	for i < maxTaken {
		w := binary.LittleEndian.Uint32(in[i : i+4])
		props, size := table.Lookup(w), uint(table.Size(in[i]))
		if !props.Separate() {
			if w&0xC0C0C0F8 == 0x808080F0 {
				if char := w&7<<18 | w<<4&0x3F000 | w>>10&0xFC0 | w>>24&0x3F; char-0x10000 < 0x100000 {
					props, size = uni.Lookup(rune(char)), 4
				}
			}
			if props.Extends() && (base.Width() == 2 || base.Width() == 1 && props.Width() == 0 && !base.Emoji()) {
				out[uint8(at)] = opJoin
				binary.LittleEndian.PutUint32(out[uint8(at+1):], w)
				at, i, base = at+1+size, i+size, 0
				continue
			}
			if !props.Separate() {
				break
			}
		}
		extra := uint(props.Width()) - 1
		if extra >= room || w&0x80808080 == 0 {
			break
		}
		// Four bytes and an opWide are written, and only what the cell needs is kept.
		binary.LittleEndian.PutUint32(out[uint8(at):], w)
		last, at, i, base = at, at+size, i+size, props
		out[uint8(at)] = opWide
		at, room = at+extra, room-extra-1
	}
	return i, at, last, room
}
