package grid

import (
	"encoding/binary"

	"boringterminal/internal/vt/scan"
)

// PrintLines prints unstyled ASCII on the last of rows, which are cols wide, and
// scrolls them at each CR LF or wrap. What scrolls off goes to history, if there
// is one. It stops at the start of a row that holds anything else, and returns
// the bytes taken.
//
// No row moves: they are used as a ring, which is left with its first at top.
func PrintLines(rows []*Row, cols int, history *History, text []byte) (taken, top int) {
	row := rows[len(rows)-1]
	if row.unpacked || row.Len() > 0 {
		return 0, 0
	}
	for len(text)-taken >= 8 {
		b, rest := &row.packed, text[taken:]
		if cap(b.buf) < HeaderSize+cols+scan.Slack {
			b.grow(cols + scan.Slack)
		}
		out := b.buf[HeaderSize:cap(b.buf)]
		w := binary.LittleEndian.Uint64(rest)
		binary.LittleEndian.PutUint64(out, w)
		n := scan.PrintableInWord(w)
		if n >= min(8, cols) {
			n = scan.CopyPrintable(out, rest, cols)
		}
		if n+2 > len(rest) {
			break
		}
		if binary.LittleEndian.Uint16(rest[n:]) == '\r'|'\n'<<8 {
			taken += n + 2
		} else if scan.IsPrintable(rest[n]) {
			taken += n
			row.Flags |= Wrapped
		} else {
			break
		}
		b.buf, b.cols, b.last = b.buf[:HeaderSize+n], n, HeaderSize+n-1

		row = rows[top]
		top++
		if top == len(rows) {
			top = 0
		}
		if history != nil {
			history.Push(row)
		}
		row.Clear()
	}
	return taken, top
}
