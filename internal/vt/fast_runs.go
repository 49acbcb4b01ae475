package vt

import (
	"unicode/utf8"

	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/pack"
	"boringterminal/internal/vt/parser"
	"boringterminal/internal/vt/scan"
)

// Most output is short runs of text between common control sequences. The two
// loops here take many of both, so that modes, charsets and the link are looked
// at once and not for each run. Each returns how much of p it took.

// appendRuns is for lines that are written left to right. It takes what a
// Packer does, and the line ends after all but plain ASCII, which printLines
// does faster. Text must overwrite, in a plain charset, and the cursor be in the
// first column or straight after a Separate character that has just been printed.
func (t *Terminal) appendRuns(p []byte) int {
	if !t.modes.has(clustering) {
		return 0
	}
	c, end, row := &t.cursor, t.lineEnd(), t.row()
	b := row.Appender(c.X, c.Pen.Link)
	if b == nil {
		return 0
	}
	out := pack.Packer{Text: p, Pen: &c.Pen, Styles: &t.styles}
	for goesOn := len(c.Pen.Link) == 0 && t.fullWidth(); ; b = row.Appender(0, nil) {
		start, before := out.Taken, b.Cols()
		out.NothingToErase = row.Len() == before && row.Flags&grid.Wrapped == 0
		out.Append(b, end)
		if out.Printed > start {
			t.advanceCursor(b.Cols(), end)
		}
		i := out.Taken
		if plain := i-start == b.Cols()-before; plain || !goesOn || i+2 > len(p) || string(p[i:i+2]) != "\r\n" {
			break
		}
		out.Taken, c.X = out.Taken+2, 0
		t.index()
		row = t.row()
	}
	if out.Printed > 0 {
		t.lastChar = rune(p[out.Printed-1])
		if t.lastChar >= utf8.RuneSelf {
			t.lastChar, _ = utf8.DecodeLastRune(p[:out.Printed])
		}
	}
	return out.Taken
}

// replaceRuns is for a full-screen program, which sends only the cells that
// changed, often one at a time. It takes ASCII and all that commonCSI does.
func (t *Terminal) replaceRuns(p []byte) (i int) {
	c := &t.cursor
	for {
		cells, x := t.row().Cells(t.margins.Right-1), c.X // without the last column, nothing wraps
		for ; uint(i) < uint(len(p)) && scan.IsPrintable(p[i]) && cells.Replace(x, p[i], &c.Pen.Style); i++ {
			t.lastChar, x = rune(p[i]), x+1
		}
		c.X = x
		l := parser.Ahead(p, i)
		if l == nil {
			return i
		}
		n := t.commonCSI(l)
		i += n
		if n == 0 || c.X == 0 { // from a row's start, appendRuns is quicker
			return i
		}
	}
}
