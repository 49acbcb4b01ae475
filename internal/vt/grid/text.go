package grid

import (
	"unicode/utf8"

	"boringterminal/internal/vt/scan"
	"boringterminal/internal/vt/uni"
)

// PrintASCII writes the printable ASCII that text starts with, at most room
// characters, from column x. It returns how many it wrote, at least one.
func (r *Row) PrintASCII(x, room int, text []byte, pen *Pen) int {
	r.rewriteAt(x)
	if !r.appendsAt(x) {
		n := scan.Printable(text[:min(room, len(text))])
		r.edit(x+n).putASCII(x, text[:n], pen)
		return n
	}
	r.packed.useLink(pen.Link)
	return r.packed.AddASCII(text, room, &pen.Style)
}

// Cells are the cells of an unpacked Row. They are valid until it is otherwise changed.
type Cells []cell

// Cells returns r's cells before column end, or none if r is packed.
func (r *Row) Cells(end int) Cells {
	if !r.unpacked {
		return nil
	}
	return r.cells.all[:min(end, len(r.cells.all))]
}

// Replace writes an ASCII character, with no link, over a narrow cell. It
// reports false, and does nothing, if there is none at x.
func (c Cells) Replace(x int, char byte, style *Style) bool {
	if uint(x) >= uint(len(c)) || c[x].content >= wide {
		return false
	}
	old := &c[x]
	old.Style, old.content, old.link = *style, uint32(char), 0
	return true
}

// Appender returns what to add cells with link to at column x. It returns nil
// unless that is the first column or the end of a packed row, with link in force.
func (r *Row) Appender(x int, link Link) *Builder {
	r.rewriteAt(x)
	if r.unpacked || x != r.packed.cols || !r.packed.linkIs(link) {
		return nil
	}
	return &r.packed
}

// PrintText writes non-ASCII text from column x, for as long as each character
// is whole, visible, and fits in the room left. It returns the bytes taken, the
// columns filled and the last character. Put and Join are for what it leaves.
// At the end of a packed row it also stops between two Separate characters,
// since from there an Appender is quicker.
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
			width = 0
			if before.Width == 1 && uni.Widens(before.Base, char, props) {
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
		case props.Separate() && !r.unpacked && n > 0 && uni.Lookup(last).Separate():
			return n, cols, last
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
