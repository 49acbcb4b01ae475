package vt

import (
	"bytes"
	"strings"

	"boringterminal/internal/vt/grid"
)

// Lines are numbered from the first that the terminal ever held. The history
// is the lines [First, Top) and the screen is [Top, End).

// First returns the number of the oldest line.
func (t *Terminal) First() int64 { return t.history.First() }

// Top returns the number of the screen's first row.
func (t *Terminal) Top() int64 { return t.history.End() }

// End returns the number after that of the screen's last row.
func (t *Terminal) End() int64 { return t.Top() + int64(t.rows) }

// Line returns line n, or nil if there is none. It is valid until the terminal changes.
func (t *Terminal) Line(n int64) grid.Line {
	if y := n - t.Top(); 0 <= y && y < int64(t.rows) {
		return t.screen.rows[y].Line()
	}
	return t.history.Line(n)
}

// CompressHistory is [grid.History.Compress]. The text stays as it is.
func (t *Terminal) CompressHistory() (more bool) { return t.history.Compress() }

// Continues reports whether line n was wrapped, so that its text goes on in the next.
func (t *Terminal) Continues(n int64) bool {
	if y := n - t.Top(); y >= 0 {
		return y < int64(t.rows-1) && t.screen.rows[y].Flags&grid.Wrapped != 0
	} else if y == -1 && t.AlternateScreen() {
		return false
	}
	return t.history.Line(n).Wrapped()
}

// lineStartOf returns the first of the screen's lines that run on into line n.
func (t *Terminal) lineStartOf(n int64) int64 {
	for n > t.Top() && t.Continues(n-1) {
		n--
	}
	return n
}

// breakAbove says that row y is not the rest of the line above it.
func (t *Terminal) breakAbove(y int) {
	if y > 0 {
		t.screen.rows[y-1].Flags &^= grid.Wrapped
	} else if !t.AlternateScreen() {
		t.history.EndLine()
	}
}

func (t *Terminal) cursorPos() grid.Pos {
	return grid.Pos{Line: t.Top() + int64(t.cursor.Y), Col: t.cursor.after()}
}

// Contents returns the screen as text, after the history if asked. Each line
// ends with a newline, and blank lines at the end are left out.
func (t *Terminal) Contents(history bool) string {
	return t.contentsFrom(choose(history, t.First(), t.Top()))
}

// NewestLines returns the last n lines of Contents with the history. A wrapped line counts once.
func (t *Terminal) NewestLines(n int) string {
	from := t.End()
	for from > t.First() && t.Line(from-1).String() == "" {
		from--
	}
	for ; n > 0 && from > t.First(); n-- {
		for from--; t.Continues(from - 1); {
			from--
		}
	}
	return t.contentsFrom(from)
}

func (t *Terminal) contentsFrom(line int64) string {
	text := strings.TrimRight(t.Text(grid.Pos{Line: line}, grid.Pos{Line: t.End()}), "\n")
	return text + choose(text == "", "", "\n")
}

// Text returns the text from one place up to another. Wrapped lines are joined,
// and the others lose their trailing blanks.
func (t *Terminal) Text(from, to grid.Pos) string { return t.text(from, to, false) }

// TextWithTabs is Text with a tab where one was printed, as the clipboard wants it.
func (t *Terminal) TextWithTabs(from, to grid.Pos) string { return t.text(from, to, true) }

func (t *Terminal) text(from, to grid.Pos, withTabs bool) string {
	var text []byte
	var tabs grid.TabJoiner
	for n := max(from.Line, t.First()); n <= to.Line && n < t.End(); n++ {
		line, left, right := t.Line(n), 0, MaxCols
		if n == from.Line {
			left = from.Col
		}
		if n == to.Line {
			right = to.Col
		}
		if withTabs {
			text = tabs.AppendText(text, line, left, right)
		} else {
			text = line.AppendText(text, left, right)
		}
		if !t.Continues(n) && right >= line.Cols() {
			text = bytes.TrimRight(text, " ")
		}
		if !t.Continues(n) && n < to.Line {
			text, tabs = append(text, '\n'), grid.TabJoiner{}
		}
	}
	return string(text)
}
