package vt

import (
	"slices"

	"boringterminal/internal/vt/grid"
)

// index moves down a row, scrolling at the bottom margin.
func (t *Terminal) index() {
	c := &t.cursor
	c.PendingWrap = false
	if c.Y != t.margins.Bottom-1 {
		c.Y = min(c.Y+1, t.rows-1)
	} else if t.betweenSides() {
		t.scrollUp(1)
	}
}

func (t *Terminal) reverseIndex() {
	if t.cursor.Y != t.margins.Top {
		t.moveUp(1)
		return
	}
	t.cursor.PendingWrap = false
	if t.betweenSides() {
		t.shiftRows(t.margins, 1)
	}
}

// regionHistory returns where lines go when the region scrolls, or nil. Those
// that leave the top of the primary screen are kept even if the region ends
// above its bottom: that is how programs print above a status area of their own.
func (t *Terminal) regionHistory() *grid.History {
	if t.margins.Top == 0 && t.screen == &t.primary {
		return &t.history
	}
	return nil
}

func (t *Terminal) scrollUp(n int) {
	top, bottom := t.margins.Top, t.margins.Bottom
	n = min(n, bottom-top)
	if !t.fullWidth() {
		t.shiftRows(t.margins, -n)
		return
	}
	s, history := t.screen, t.regionHistory()
	for range n {
		row := s.rows[top]
		if history != nil {
			history.Push(row)
		}
		t.clearRow(row)
		s.rotate(top, bottom)
	}
	if top > 0 {
		t.breakAbove(top)
	}
	if t.followed() {
		t.followScroll(n)
	}
}

// shiftRows moves the contents of area down by n rows, or up if n is negative.
func (t *Terminal) shiftRows(area rect, n int) {
	rows := t.screen.rows[area.Top:area.Bottom]
	count := min(max(n, -n), len(rows))
	t.followShift(area, n)
	if n > 0 { // moving down is moving up, upside down
		slices.Reverse(rows)
		defer slices.Reverse(rows)
	}
	if area.Right-area.Left < t.cols {
		for y, row := range rows {
			if y+count < len(rows) {
				row.Copy(area.Left, rows[y+count], area.Left, area.Right-area.Left)
			} else {
				row.Erase(area.Left, area.Right, t.cursor.Pen.Bg)
			}
		}
		return
	}
	for _, row := range rows[:count] {
		t.clearRow(row)
	}
	rotateLeft(rows, count)
	// Rows that have a new neighbour below no longer run on into it.
	t.breakAbove(area.Top)
	if n > 0 {
		rows[0].Flags &^= grid.Wrapped
	}
}

// shiftColumns moves the region's contents from column x on right by n, or left if n is negative.
func (t *Terminal) shiftColumns(x, n int) {
	for _, row := range t.screen.rows[t.margins.Top:t.margins.Bottom] {
		if n > 0 {
			row.Insert(x, n, t.margins.Right, t.cursor.Pen.Bg)
		} else {
			row.Delete(x, -n, t.margins.Right, t.cursor.Pen.Bg)
		}
	}
}

// insertLines is IL, and with a negative n, DL.
func (t *Terminal) insertLines(n int) {
	if t.inMargins() {
		area := t.margins
		area.Top = t.cursor.Y
		t.shiftRows(area, n)
		t.carriageReturn()
	}
}

// insertColumns is DECIC, and with a negative n, DECDC.
func (t *Terminal) insertColumns(n int) {
	if t.inMargins() {
		t.shiftColumns(t.cursor.X, n)
	}
}

// insertChars is ICH, and with a negative n, DCH.
func (t *Terminal) insertChars(n int) {
	c := &t.cursor
	if !t.betweenSides() {
		return
	}
	c.PendingWrap = false
	if n > 0 {
		t.row().Insert(c.X, n, t.margins.Right, c.Pen.Bg)
	} else {
		t.row().Delete(c.X, -n, t.margins.Right, c.Pen.Bg)
	}
}

// backIndex is DECBI: left one column, scrolling at the margin.
func (t *Terminal) backIndex() {
	t.cursor.PendingWrap = false
	if t.cursor.X == t.margins.Left {
		t.insertColumns(1)
	} else {
		t.cursor.X = max(t.cursor.X-1, 0)
	}
}

// forwardIndex is DECFI, its mirror image.
func (t *Terminal) forwardIndex() {
	if t.cursor.X == t.margins.Right-1 && t.inMargins() {
		t.shiftColumns(t.margins.Left, -1)
	}
	t.moveRight(1)
}
