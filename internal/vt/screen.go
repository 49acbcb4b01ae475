package vt

import (
	"slices"

	"boringterminal/internal/vt/grid"
)

// A screen is the primary or the alternate one, with the state that each keeps for itself.
type screen struct {
	rows []*grid.Row // nil until the alternate screen is first used
	// store backs rows and is twice as long. A scroll of the whole screen slides
	// rows along it, so that no row header moves until the end is reached.
	store    []*grid.Row
	saved    savedCursor
	left     cursor   // where the cursor was when the other screen took over
	keyboard []uint8  // the stack of kitty keyboard flags
	pointers []string // and of the mouse pointer's shapes
}

func newScreen(rows int) screen {
	var s screen
	s.allocate(rows)
	return s
}

func (s *screen) allocate(rows int) {
	all := make([]grid.Row, rows)
	s.store = make([]*grid.Row, 2*rows)
	s.rows = s.store[:rows]
	for y := range all {
		s.rows[y] = &all[y]
	}
}

// rotate moves row top to the bottom of the rows [top, bottom) and the others up.
func (s *screen) rotate(top, bottom int) {
	row := s.rows[top]
	if bottom-top < len(s.rows) {
		copy(s.rows[top:bottom], s.rows[top+1:bottom])
		s.rows[bottom-1] = row
		return
	}
	if cap(s.rows) == len(s.rows) {
		s.rows = s.store[:copy(s.store, s.rows)]
	}
	s.rows = append(s.rows, row)[1:]
}

// rotateBy is rotate n times, for n below the number of rows.
func (s *screen) rotateBy(top, bottom, n int) {
	if n > 4 {
		rotateLeft(s.rows[top:bottom], n)
		return
	}
	for range n {
		s.rotate(top, bottom)
	}
}

func rotateLeft(rows []*grid.Row, n int) {
	slices.Reverse(rows[:n])
	slices.Reverse(rows[n:])
	slices.Reverse(rows)
}

// A rect is the rows [Top, Bottom) and the columns [Left, Right).
type rect struct{ Top, Left, Bottom, Right int }

func (r rect) empty() bool { return r.Top >= r.Bottom || r.Left >= r.Right }

func (t *Terminal) bounds() rect { return rect{Bottom: t.rows, Right: t.cols} }

// fullWidth reports whether the left and right margins are at the screen's edges.
func (t *Terminal) fullWidth() bool { return t.margins.Right-t.margins.Left == t.cols }

// row returns the cursor's row.
func (t *Terminal) row() *grid.Row { return t.screen.rows[t.cursor.Y] }

func (t *Terminal) switchScreen(alternate bool) {
	if alternate == t.AlternateScreen() {
		return
	}
	t.screen.left = cursor{X: t.cursor.X, Y: t.cursor.Y, PendingWrap: t.cursor.PendingWrap}
	if alternate {
		t.screen, t.primaryCursorStyle = &t.alternate, t.cursorStyle
	} else {
		t.screen, t.cursorStyle = &t.primary, t.primaryCursorStyle
	}
	t.screen.left = cursor{}
	if t.screen.rows == nil {
		t.screen.allocate(t.rows)
	}
	t.erasures.Screen++
}
