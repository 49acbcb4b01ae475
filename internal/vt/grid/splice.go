package grid

import (
	"bytes"
	"unicode/utf8"

	"boringterminal/internal/vt/scan"
)

// Cutting and joining Lines needs no decoding, only counting columns.

// columnsOf gives what each byte of text adds to a line's width. An opJoin
// takes back the column of the code point that follows it.
var columnsOf = func() (table [256]int8) {
	for b := range table {
		if utf8.RuneStart(byte(b)) {
			table[b] = 1
		}
	}
	table[opJoin] = -1
	return table
}()

// splice moves as many of r's cells to b as fit before b's column cols, and
// reports whether that was all of them. Only r's pen stays meaningful.
func (b *Builder) splice(r *Reader, cols int) (done bool) {
	for {
		for len(r.rest) > 0 && isPenOp(r.rest[0]) {
			r.rest = r.readPen(r.rest)
		}
		n, width := measure(r.rest, cols-b.cols)
		if n == 0 {
			return len(r.rest) == 0
		}
		run := r.rest[:n]
		b.use(&r.Pen)
		b.last = len(b.buf) + lastCell(run)
		b.buf, b.cols, r.rest = append(b.buf, run...), b.cols+width, r.rest[n:]
		if n == width && (bytes.IndexByte(run, opBlank) >= 0 || bytes.IndexByte(run, opWide) >= 0) {
			b.flags = rich
		}
	}
}

// measure returns the length and width of the whole cells at the start of p
// that come before any change of pen and fit in room columns.
func measure(p []byte, room int) (n, width int) {
	n = scan.Printable(p[:min(room, len(p))])
	for width = n; n < len(p) && !isPenOp(p[n]); n++ {
		next := width + int(columnsOf[p[n]])
		if next > room {
			if p[n] == opWide { // the cell has begun, but its second column does not fit
				n, width = lastCell(p[:n]), width-1
			}
			break
		}
		width = next
	}
	return n, width
}

// lastCell returns where the last cell starts in run, which holds no pen ops.
func lastCell(run []byte) int {
	i := len(run) - 1
	for i > 0 && (!utf8.RuneStart(run[i]) || continuesCell(run[i:]) || run[i-1] == opJoin) {
		i--
	}
	return i
}
