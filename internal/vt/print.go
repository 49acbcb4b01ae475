package vt

import (
	"bytes"
	"unicode/utf8"

	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/parser"
	"boringterminal/internal/vt/scan"
	"boringterminal/internal/vt/uni"
)

// print writes one character at the cursor. It is the whole truth about
// printing; printASCII and printText are quicker ways to the same result.
func (t *Terminal) print(char rune) {
	c := &t.cursor
	// ASCII always starts a cell, even after the few Arabic and Indic signs that
	// Unicode would join it to. That spares runs of it any look at their neighbour.
	ascii := char < utf8.RuneSelf
	char = c.Charsets.translate(char)
	props := uni.Lookup(char)
	if props.Invisible() {
		return
	}
	t.lastChar = char
	if !ascii && t.join(char, props) {
		return
	}
	width := props.Width()
	if c.PendingWrap && t.modes.has(autowrap) || c.X+width > t.lineEnd() {
		if !t.modes.has(autowrap) {
			return // only half of a wide character would fit
		}
		t.wrap()
	}
	end := t.lineEnd()
	if t.modes.has(insert) {
		t.row().Insert(c.X, width, end, 0)
	}
	t.row().Put(c.X, char, width, &c.Pen)
	t.advanceCursor(c.X+width, end)
}

// printASCII prints a run of the printable ASCII that p starts with, and perhaps
// what follows. It returns the length of that, or 0 if print must do it.
func (t *Terminal) printASCII(p []byte) int {
	c := &t.cursor
	if !t.printsPlainly() {
		return 0
	}
	if c.PendingWrap {
		t.wrap()
	}
	if len(c.Pen.Link) == 0 && c.X > 0 {
		if n := t.replaceRuns(p); n > 0 {
			return n
		}
	}
	end := t.lineEnd()
	n := t.row().PrintASCII(c.X, end-c.X, p, &c.Pen)
	t.lastChar = rune(p[n-1])
	t.advanceCursor(c.X+n, end)
	if l := parser.Ahead(p, n); l != nil && l.MayBeSGR() || n < len(p) && p[n] >= utf8.RuneSelf {
		n += t.appendRuns(p[n:])
	}
	return n
}

// printLines follows a CR LF. It prints the whole lines of unstyled ASCII that
// p starts with, if each of them scrolls, and returns their length.
func (t *Terminal) printLines(p []byte) int {
	c, top, bottom := &t.cursor, t.margins.Top, t.margins.Bottom
	if len(p) == 0 || p[0] != '\r' && !scan.IsPrintable(p[0]) || c.Y != bottom-1 || !t.fullWidth() || !t.printsPlainly() ||
		c.Pen.Style != (grid.Style{}) || len(c.Pen.Link) > 0 || t.followed() {
		return 0
	}
	n, first := grid.PrintLines(t.screen.rows[top:bottom], t.cols, t.regionHistory(), p)
	if n == 0 {
		return 0
	}
	t.screen.rotateBy(top, bottom, first)
	if top > 0 {
		t.breakAbove(top)
	}
	if text := bytes.TrimRight(p[:n], "\r\n"); len(text) > 0 {
		t.lastChar = rune(text[len(text)-1])
	}
	return n
}

// printsPlainly reports whether ASCII stands for itself, overwrites and wraps.
func (t *Terminal) printsPlainly() bool {
	return t.modes&(insert|autowrap) == autowrap && t.cursor.Charsets.plain()
}

// printText is printASCII for other text. It returns 0 only if the first
// character is broken or incomplete.
func (t *Terminal) printText(p []byte) int {
	if len(p) < 2 || utf8.RuneStart(p[1]) || !utf8.RuneStart(p[0]) {
		return 0 // which is quickly seen of most of a binary file
	}
	c := &t.cursor
	if t.modes&(insert|clustering) == clustering && c.Charsets.plain() && !c.PendingWrap {
		if c.X == 0 {
			if n := t.appendRuns(p); n > 0 {
				return n
			}
		}
		end := t.lineEnd()
		if n, cols, last := t.row().PrintText(c.X, end-c.X, p, &c.Pen); n > 0 {
			t.lastChar = last
			t.advanceCursor(c.X+cols, end)
			if uni.Lookup(last).Separate() {
				n += t.appendRuns(p[n:])
			}
			return n
		}
	}
	char, size := utf8.DecodeRune(p)
	if size < 2 {
		return 0
	}
	t.print(char)
	return size
}

// lineEnd returns the column that text written at the cursor cannot enter.
func (t *Terminal) lineEnd() int {
	if t.cursor.X < t.margins.Right {
		return t.margins.Right
	}
	return t.cols
}

// advanceCursor moves the cursor to x, just after new text. At the line's end
// it stays on the last column, and the wrap waits for another character.
func (t *Terminal) advanceCursor(x, end int) {
	t.cursor.X, t.cursor.PendingWrap = x, false
	if x >= end {
		t.cursor.X, t.cursor.PendingWrap = end-1, true
	}
}

func (t *Terminal) wrap() {
	if t.fullWidth() {
		row := t.row()
		if !t.cursor.PendingWrap {
			row.Erase(t.cursor.X, t.cols, 0) // the column that a wide character did not fit in
		}
		row.Flags |= grid.Wrapped
	}
	t.index()
	t.cursor.X = t.margins.Left
}

// join adds char to the character before the cursor if it belongs there, and
// reports whether char is dealt with. One that has no width always is.
func (t *Terminal) join(char rune, props uni.Props) bool {
	c, row := &t.cursor, t.row()
	x := c.after()
	previous := row.ClusterBefore(x)
	_, joins := previous.State.Next(props)
	joins = joins && t.modes.has(clustering)
	if !joins && props.Width() > 0 {
		return false
	}
	if previous.Runes == 0 || previous.Runes == grid.MaxCluster {
		return true
	}
	widen := joins && previous.Width == 1 && uni.Widens(previous.Base, char, props)
	if widen && c.PendingWrap {
		widen = t.modes.has(autowrap)
		if widen {
			t.wrapLastCell()
			x, row = c.X, t.row()
		}
	}
	end := t.lineEnd()
	if widen && t.modes.has(insert) {
		row.Insert(x, 1, end, 0)
	}
	row.Join(x, char, widen)
	if widen {
		t.advanceCursor(x+1, end)
	}
	return true
}

// wrapLastCell carries the cell under the cursor to the next line, where it has room to widen.
func (t *Terminal) wrapLastCell() {
	var carried grid.Row
	carried.Copy(0, t.row(), t.cursor.X, 1)
	t.row().Erase(t.cursor.X, t.cursor.X+1, 0)
	t.wrap()
	t.row().Copy(t.cursor.X, &carried, 0, 1)
	t.cursor.X++
}

// maxRepeatedRows is how many rows beyond a screenful one REP prints.
const maxRepeatedRows = 32

// repeat is REP, which prints the last character n more times.
func (t *Terminal) repeat(n int) {
	if t.lastChar == 0 {
		return
	}
	// Once the screen is full, further whole rows change only the history.
	perRow := (t.margins.Right - t.margins.Left) / max(uni.Lookup(t.lastChar).Width(), 1)
	n = min(n, perRow*(t.rows+max(t.cols/perRow, maxRepeatedRows))+n%perRow)
	const batch = 64
	text := make([]byte, 0, batch*utf8.UTFMax)
	for range min(n, batch) {
		text = utf8.AppendRune(text, t.lastChar)
	}
	for size := utf8.RuneLen(t.lastChar); n > 0; n -= batch {
		t.feed(text[:min(n, batch)*size])
	}
}
