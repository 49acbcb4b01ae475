package vt

import (
	"boringterminal/internal/vt/graphics"
	"boringterminal/internal/vt/grid"
)

// Erasures counts the times that text was replaced wholesale, so that a
// selection or a scrolled view can tell that its text is gone.
type Erasures struct {
	History uint64
	Screen  uint64 // cleared, or swapped for the other
	// Lines and End are the history's length and end just before it was last erased.
	Lines, End int64
	Whole      bool // it had not yet reached its limit then, so it had lost no lines
}

// Erasures returns the counts so far.
func (t *Terminal) Erasures() Erasures { return t.erasures }

// clearRow blanks a whole row. Like all erasing, it uses the pen's background.
func (t *Terminal) clearRow(row *grid.Row) {
	row.Clear()
	if bg := t.cursor.Pen.Bg; bg != 0 {
		row.Erase(0, t.cols, bg)
	}
}

// spared returns the attributes that save a cell from being erased.
func (t *Terminal) spared(selective bool) (attrs grid.Attrs) {
	if selective {
		attrs = grid.Protected
	}
	if t.guarding {
		attrs |= grid.Guarded
	}
	return attrs
}

func (t *Terminal) erase(row *grid.Row, from, to int, spared grid.Attrs) {
	if spared == 0 {
		row.Erase(from, to, t.cursor.Pen.Bg)
	} else {
		row.EraseExcept(spared, from, to, t.cursor.Pen.Bg)
	}
	if to == t.cols {
		row.Flags &^= grid.Wrapped
	}
}

// eraseChars is ECH.
func (t *Terminal) eraseChars(n int) {
	t.cursor.PendingWrap = false
	t.erase(t.row(), t.cursor.X, min(t.cursor.X+n, t.cols), t.spared(false))
}

// eraseLine is EL and DECSEL: 0 from the cursor, 1 up to it, 2 all.
func (t *Terminal) eraseLine(which int, selective bool) {
	from, to := 0, t.cols
	switch which {
	case 0:
		from = t.cursor.X
	case 1:
		to = t.cursor.X + 1
	case 2:
	default:
		return
	}
	t.cursor.PendingWrap = false
	t.erase(t.row(), from, to, t.spared(selective))
}

// eraseDisplay is ED and DECSED: as eraseLine, and 3 for the history.
func (t *Terminal) eraseDisplay(which int, selective bool) {
	rows := t.screen.rows
	switch which {
	case 0:
		rows = rows[t.cursor.Y+1:]
	case 1:
		rows = rows[:t.cursor.Y]
	case 2:
		t.erasures.Screen++
		t.clearImages()
		t.eraseMarks()
		if !t.AlternateScreen() {
			t.dropUnread(t.Top())
		}
	case 3:
		t.eraseHistory()
		return
	default:
		return
	}
	if which != 0 || t.cursor.X == 0 && t.cursor.Y == 0 {
		t.breakAbove(0)
	}
	t.eraseLine(which, selective)
	for _, row := range rows {
		t.erase(row, 0, t.cols, t.spared(selective))
		row.Flags = 0
	}
}

func (t *Terminal) eraseHistory() {
	if lines := t.history.End() - t.history.First(); lines > 0 {
		t.erasures.History++
		t.erasures.Lines, t.erasures.End = lines, t.history.End()
		t.erasures.Whole = lines < int64(t.history.Limit())
		t.history.Clear()
		t.unread = unread{Away: t.unread.Away} // what is printed again is not new
		t.images.DropAbove(graphics.Main, t.First())
	}
}

// Clear is the user's "clear": it erases the history and, on the primary
// screen, all that is above the prompt, or the cursor's line if there is none.
func (t *Terminal) Clear() {
	if !t.AlternateScreen() {
		keep := t.lineStartOf(t.cursorPos().Line)
		if t.atPrompt() {
			keep = min(keep, t.shell.Prompt.Line)
		}
		n := int(max(keep-t.Top(), 0))
		for range n {
			t.history.Restore(nil)
			t.primary.rows[0].Clear()
			t.primary.rotate(0, t.rows)
		}
		t.cursor.Y -= n
		t.primary.saved.Cursor.Y = max(t.primary.saved.Cursor.Y-n, 0)
	}
	t.eraseHistory()
}
