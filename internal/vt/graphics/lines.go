package graphics

import (
	"math"

	"boringterminal/internal/vt/grid"
)

// A Region is the cells in lines [Top, Bottom) and columns [Left, Right).
type Region struct {
	Top, Bottom int64
	Left, Right int
}

// Scroll follows text that moved by lines within a region without changing the
// line numbers: up if lines is negative. Placements that start within the columns
// and lie wholly within the lines move, and lose the rows that leave the region.
func (s *Store) Scroll(screen Screen, r Region, lines int) {
	if l := &s.layers[screen]; len(l.placements) > 0 && r != l.vacant {
		l.scroll(r, int64(lines))
		s.settle()
	}
}

func (l *layer) scroll(r Region, lines int64) {
	l.vacant = r
	l.remove(keepData, func(p *placement) bool {
		if !p.anchored() || p.top() < r.Top || p.bottom() > r.Bottom || p.at.Col < r.Left || p.at.Col >= r.Right {
			return false
		}
		p.at.Line += lines
		p.first += int(max(r.Top-p.top(), 0))
		p.last -= int(max(p.bottom()-r.Bottom, 0))
		l.moved(p)
		return p.first >= p.last
	})
}

// Shift renumbers the placements that start on or after a line. A region that
// begins at the top row and feeds history gives the rows below it new numbers.
func (s *Store) Shift(screen Screen, from int64, lines int) {
	if s.Empty(screen) || from > s.layers[screen].lowest {
		return
	}
	defer s.settle()
	s.Remap(screen, func(at grid.Pos) (grid.Pos, bool) {
		if at.Line >= from {
			at.Line += int64(lines)
		}
		return at, true
	})
}

// DropAbove removes the placements that lie wholly above a line, once history
// has let those lines go. It is cheap enough to call for every line scrolled.
func (s *Store) DropAbove(screen Screen, line int64) {
	if l := &s.layers[screen]; line >= l.horizon {
		l.dropAbove(line)
		s.settle()
	}
}

func (l *layer) dropAbove(line int64) {
	l.horizon = math.MaxInt64
	l.remove(keepData, func(p *placement) bool {
		if p.anchored() && p.bottom() > line {
			l.horizon = min(l.horizon, p.bottom())
		}
		return p.anchored() && p.bottom() <= line
	})
}

// Clear removes the placements that touch lines [from, to), as ED 2 does for
// the screen. The other ways to erase text leave images alone.
func (s *Store) Clear(screen Screen, from, to int64) {
	s.layers[screen].remove(keepData, func(p *placement) bool { return p.coversLines(from, to) })
	s.settle()
}

// Remap moves each placement's first visible cell to where move says it is after
// a reflow, and removes those for which move reports false.
func (s *Store) Remap(screen Screen, move func(grid.Pos) (grid.Pos, bool)) {
	l := &s.layers[screen]
	l.remove(keepData, func(p *placement) bool {
		if !p.anchored() {
			return false
		}
		at, ok := move(grid.Pos{Line: p.top(), Col: p.at.Col})
		p.at = grid.Pos{Line: at.Line - int64(p.first), Col: at.Col}
		l.moved(p)
		return !ok
	})
}
