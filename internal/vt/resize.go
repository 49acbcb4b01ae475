package vt

import (
	"boringterminal/internal/vt/graphics"
	"boringterminal/internal/vt/grid"
)

// A Follower is told during each resize where cells go, and what Top will be.
// It must not use the Terminal, or keep move.
type Follower func(move func(grid.Pos) grid.Pos, top int64)

// OnReflow adds a Follower until stop is called.
func (t *Terminal) OnReflow(follow Follower) (stop func()) { return t.onReflow.add(follow) }

// SetCellSize sets a cell's size in pixels, for images and size reports.
func (t *Terminal) SetCellSize(width, height int) {
	if width > 0 && height > 0 && (width != t.cellWidth || height != t.cellHeight) {
		t.cellWidth, t.cellHeight = min(width, 1000), min(height, 1000)
		t.reportSize()
	}
}

// Resize changes the screen's size. The primary screen and the history are
// wrapped anew and lose no text. The alternate screen is only cut, since its
// program is about to redraw it.
func (t *Terminal) Resize(cols, rows int) {
	cols, rows = clampSize(cols, rows)
	if cols == t.cols && rows == t.rows {
		return
	}
	t.settleUnread()
	if t.AlternateScreen() {
		t.reflow(&t.primary.left, cols, rows)
		t.alternate.crop(&t.cursor, cols, rows)
		t.erasures.Screen++
	} else {
		t.reflow(&t.cursor, cols, rows)
		t.alternate.crop(&t.alternate.left, cols, rows)
	}
	t.cols, t.rows = cols, rows
	t.margins = t.bounds()
	t.resizeTabs()
	t.noteSeen()
	t.EndSynchronized()
	t.reportSize()
}

// reflow resizes the primary screen, whose cursor is c. It moves the screen
// into the history, wraps the whole of that, and takes the last lines back.
func (t *Terminal) reflow(c *cursor, cols, rows int) {
	s, h := &t.primary, &t.history
	oldTop, used := t.Top(), s.used(c.Y)
	var frozen int64
	if cols != t.cols {
		frozen = t.expectRedraw()
	}
	for _, row := range s.rows[:used] {
		h.Restore(row.Line())
	}
	move := func(p grid.Pos) grid.Pos { return p }
	if cols != t.cols {
		move = h.Reflow(cols, frozen).Move
	}

	// A full screen stays full, drawing on the history if need be. One that was
	// cleared keeps its first line at the top for as long as the rest fits.
	top := max(h.End()-int64(rows), h.First())
	if used < t.rows {
		top = max(top, move(grid.Pos{Line: oldTop}).Line)
	}
	for _, c := range []*cursor{c, &s.saved.Cursor} {
		to := move(grid.Pos{Line: oldTop + int64(c.Y), Col: c.after()})
		c.Y = int(min(max(to.Line-top, 0), int64(rows-1)))
		c.X, c.PendingWrap = min(to.Col, cols-1), to.Col == cols && h.Line(to.Line).Cols() == cols
	}
	for _, p := range t.shell.places() {
		*p = move(*p)
	}
	t.images.Remap(graphics.Main, func(p grid.Pos) (grid.Pos, bool) { return move(p), true })
	t.unread.At = move(t.unread.At)
	for _, follow := range t.onReflow {
		(*follow)(move, top)
	}
	t.refill(top, cols, rows)
}

// refill makes the primary screen from the history's lines from top on.
func (t *Terminal) refill(top int64, cols, rows int) {
	t.primary.allocate(rows)
	for y, row := range t.primary.rows {
		row.Set(t.history.Line(top+int64(y)), cols)
	}
	t.history.Truncate(top)
}

// used returns the number of rows down to the last that holds text or the cursor.
func (s *screen) used(cursorY int) int {
	n := len(s.rows)
	for n > cursorY+1 && s.rows[n-1].Line().String() == "" {
		n--
	}
	return n
}

// crop resizes s by cutting, from the top if that keeps its cursor c in view.
func (s *screen) crop(c *cursor, cols, rows int) {
	if old := s.rows; old != nil {
		lost := max(c.Y+1-rows, 0)
		c.Y -= lost
		s.allocate(rows)
		for y, row := range old[lost:min(len(old), lost+rows)] {
			s.rows[y].Set(row.Line(), cols)
		}
	}
	for _, c := range []*cursor{c, &s.saved.Cursor} {
		c.X, c.Y, c.PendingWrap = min(c.X, cols-1), min(c.Y, rows-1), false
	}
}
