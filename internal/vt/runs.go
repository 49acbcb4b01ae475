package vt

import (
	"unicode/utf8"

	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/scan"
)

// Most output is short runs of text between common control sequences. The two
// loops here take many of both, so that modes, charsets and the link are looked
// at once and not for each run. Each returns how much of p it took.

// appendRuns is for a line that is written left to right, whose end b is. It
// takes text and colours. Text beyond ASCII must not join what b holds already.
func (t *Terminal) appendRuns(b *grid.Builder, p []byte) (i int) {
	style, end, printed := &t.cursor.Pen.Style, t.lineEnd(), 0
	for uint(i) < uint(len(p)) && b.Cols() < end {
		if scan.IsPrintable(p[i]) {
			i += b.AddASCII(p[i:], end-b.Cols(), style)
		} else if p[i] < utf8.RuneSelf || !t.modes.has(clustering) {
			break
		} else if n := b.AddSeparate(p[i:], end-b.Cols(), style); n > 0 {
			i += n
		} else {
			break
		}
		printed = i
		for l := ahead(p, i); l != nil; l = ahead(p, i) {
			n, key := l.params()
			if e := t.styles.slot(key); e.key == key && l[2+n] == 'm' {
				e.Apply(style)
				i += n + 3
			} else if n = trueColors(l, style); n > 0 {
				i += n
			} else {
				break
			}
		}
	}
	if printed > 0 {
		if t.lastChar = rune(p[printed-1]); t.lastChar >= utf8.RuneSelf {
			t.lastChar, _ = utf8.DecodeLastRune(p[:printed])
		}
		t.advanceCursor(b.Cols(), end)
	}
	return i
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
		l := ahead(p, i)
		if l == nil {
			return i
		}
		n := t.commonCSI(l)
		if n == 0 {
			return i
		}
		i += n
	}
}
