package vt

import "boringterminal/internal/vt/grid"

type cursor struct {
	X, Y int
	// PendingWrap says that a character has just filled the line's last column.
	// The cursor stays on it, and wraps only if another follows.
	PendingWrap bool
	Pen         grid.Pen
	Charsets    charsets
}

// after returns the column that follows the text written last.
func (c *cursor) after() int {
	if c.PendingWrap {
		return c.X + 1
	}
	return c.X
}

// A savedCursor is what DECSC keeps. Its Pen has no link.
type savedCursor struct {
	Cursor cursor
	Origin bool
}

// Cursor returns the cursor's place on the screen, from 0, and how to draw it.
func (t *Terminal) Cursor() (row, col int, shape grid.CursorShape, visible bool) {
	shape = grid.CursorShape(max(t.cursorStyle-1, 0) / 2)
	return t.cursor.Y, t.cursor.X, shape, t.modes.has(cursorVisible)
}

// DefaultCursor reports that the program has chosen no shape, which leaves it to the user.
func (t *Terminal) DefaultCursor() bool { return t.cursorStyle == 0 }

func (t *Terminal) saveCursor() {
	t.screen.saved = savedCursor{t.cursor, t.modes.has(origin)}
	t.screen.saved.Cursor.Pen.Link = nil
}

func (t *Terminal) restoreCursor() {
	link := t.cursor.Pen.Link
	t.cursor = t.screen.saved.Cursor
	t.cursor.Pen.Link = link
	t.modes.set(origin, t.screen.saved.Origin)
}

// page returns the area that positions are counted in and confined to.
func (t *Terminal) page() rect {
	if t.modes.has(origin) {
		return t.margins
	}
	return t.bounds()
}

// moveTo puts the cursor at a place on the page, counted from 0.
func (t *Terminal) moveTo(row, col int) {
	page, c := t.page(), &t.cursor
	c.Y = clamp(page.Top+row, page.Top, page.Bottom-1)
	c.X = clamp(page.Left+col, page.Left, page.Right-1)
	c.PendingWrap = false
}

// position is the inverse of moveTo.
func (t *Terminal) position() (row, col int) {
	page := t.page()
	return max(t.cursor.Y-page.Top, 0), max(t.cursor.X-page.Left, 0)
}

// In the four directions, a margin stops a cursor that starts on its inner side.

func (t *Terminal) moveUp(n int) {
	top := 0
	if t.cursor.Y >= t.margins.Top {
		top = t.margins.Top
	}
	t.cursor.Y, t.cursor.PendingWrap = max(t.cursor.Y-n, top), false
}

func (t *Terminal) moveDown(n int) {
	bottom := t.rows
	if t.cursor.Y < t.margins.Bottom {
		bottom = t.margins.Bottom
	}
	t.cursor.Y, t.cursor.PendingWrap = min(t.cursor.Y+n, bottom-1), false
}

func (t *Terminal) moveRight(n int) {
	t.cursor.X, t.cursor.PendingWrap = min(t.cursor.X+n, t.lineEnd()-1), false
}

func (t *Terminal) moveLeft(n int) {
	c := &t.cursor
	wraps := t.modes.has(autowrap) && t.modes.has(reverseWrap|reverseWrapAny)
	if wraps && c.PendingWrap {
		n--
	}
	c.PendingWrap = false
	for {
		step := min(n, c.X-t.lineStart())
		c.X, n = c.X-step, n-step
		if n == 0 || !wraps || !t.wrapBack() {
			return
		}
		n--
	}
}

// wrapBack moves to the end of the row above, if the modes allow: mode 45 only
// undoes a wrap, while 1045 crosses any line end and goes round from the top.
func (t *Terminal) wrapBack() bool {
	c := &t.cursor
	atTop := c.Y == 0 || c.Y == t.margins.Top
	switch {
	case t.modes.has(reverseWrapAny) && atTop:
		c.Y = t.margins.Bottom - 1
	case t.modes.has(reverseWrapAny), !atTop && t.screen.rows[c.Y-1].Flags&grid.Wrapped != 0:
		c.Y--
	default:
		return false
	}
	c.X = t.margins.Right - 1
	return true
}

// lineStart returns the column that stops the cursor on its way left.
func (t *Terminal) lineStart() int {
	if t.cursor.X >= t.margins.Left {
		return t.margins.Left
	}
	return 0
}

func (t *Terminal) carriageReturn() {
	t.cursor.X, t.cursor.PendingWrap = t.lineStart(), false
	if t.modes.has(origin) {
		t.cursor.X = t.margins.Left
	}
}

// betweenSides reports whether the cursor is inside the left and right margins.
func (t *Terminal) betweenSides() bool {
	return t.margins.Left <= t.cursor.X && t.cursor.X < t.margins.Right
}

// inMargins reports whether the cursor is inside all four.
func (t *Terminal) inMargins() bool {
	return t.betweenSides() && t.margins.Top <= t.cursor.Y && t.cursor.Y < t.margins.Bottom
}

// setMargins is DECSTBM and DECSLRM. A region needs two rows or columns.
func (t *Terminal) setMargins(low, high *int, first, last int) {
	if first < last {
		*low, *high = first-1, last
		t.moveTo(0, 0)
	}
}
