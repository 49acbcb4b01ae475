package grid

import "boringterminal/internal/vt/scan"

// Nearly all of a flood is added to a Builder here, many cells at a time.

// AddASCII adds the printable ASCII that text starts with, at least one character
// and at most room, under the link in force. It returns how many.
func (b *Builder) AddASCII(text []byte, room int, style *Style) int {
	b.useStyle(style)
	n := scan.CopyPrintable(b.Tail(room+scan.Slack), text, room)
	b.Extend(n, n-1, b.cols+n, style)
	return n
}

// Style returns the style of the last cell.
func (b *Builder) Style() Style { return b.style }

// Tail returns the free space after b's cells, which is at least n bytes. Cells
// that are written there, as a Line has them, are added by Extend.
func (b *Builder) Tail(n int) []byte {
	if cap(b.buf)-len(b.buf) < n {
		b.grow(n)
	}
	return b.buf[len(b.buf):cap(b.buf)]
}

// Extend adds size bytes of the Tail, which bring b to cols columns. The last
// cell starts at offset last of them and has style.
func (b *Builder) Extend(size, last, cols int, style *Style) {
	b.last, b.buf = len(b.buf)+last, b.buf[:len(b.buf)+size]
	b.cols, b.style = cols, *style
}
