package view

import (
	"boringterminal/internal/vt/grid"
)

// copyMode is a cursor of the user's own, to select by with the keyboard. While it is on, the view holds still.
type copyMode struct {
	on        bool
	following bool // the view was at the bottom, and goes back there afterward
	at        grid.Pos
	anchor    grid.Pos // where the selection began, if there is one
	column    int      // that moves up and down return to, past shorter lines
}

// beginCopy starts on the search's current match, which it selects, or else at the terminal's cursor.
func (v *View) beginCopy() {
	if v.copy.on {
		return
	}
	v.copy, v.selection = copyMode{on: true, following: !v.scrolled}, selection{}
	v.scrollTo(v.first())
	if match, ok := v.currentMatch(); ok {
		v.copy.anchor = match.from
		v.placeCopyCursor(grid.Pos{Line: match.to.Line, Col: match.to.Col - 1})
		v.selectToCopyCursor(Cells)
		return
	}
	row, col, _, _ := v.term.Cursor()
	v.copy.at = grid.Pos{Line: v.term.Top() + int64(row), Col: col}
	v.keepCopyCursorInView()
	v.placeCopyCursor(v.copy.at)
}

func (v *View) endCopy() {
	if !v.copy.on {
		return
	}
	first := v.first()
	if v.copy.following {
		first = v.term.Top()
	}
	v.copy, v.selection = copyMode{}, selection{}
	v.scrollTo(first)
}

// selectInCopy starts a selection, changes its unit, or if that is the same, ends it.
func (v *View) selectInCopy(unit Unit) {
	switch s := &v.selection; {
	case !v.copy.on:
	case s.active && s.unit == unit:
		*s = selection{}
	case s.active:
		v.selectToCopyCursor(unit)
	default:
		v.copy.anchor = v.copy.at
		v.selectToCopyCursor(unit)
	}
}

// selectToCopyCursor takes in the characters at both ends, as vi does.
func (v *View) selectToCopyCursor(unit Unit) {
	v.selection = selection{true, unit, v.unitAround(v.copy.anchor, unit), v.unitAround(v.copy.at, unit)}
	v.followShifts(true)
}

// placeCopyCursor moves the cursor to the nearest character, and the view and the selection with it.
func (v *View) placeCopyCursor(p grid.Pos) {
	c := &v.copy
	_, rows := v.term.Size()
	c.at = v.nearestCell(p)
	c.column = c.at.Col
	v.scrollTo(min(max(v.first(), c.at.Line-int64(rows-1)), c.at.Line))
	if s := &v.selection; s.active {
		s.head = v.unitAround(c.at, s.unit)
	}
}

func (v *View) nearestCell(p grid.Pos) grid.Pos {
	t := v.term
	cols, _ := t.Size()
	p.Line = min(max(p.Line, t.First()), t.End()-1)
	p.Col, _ = cellAround(t.Line(p.Line), min(max(p.Col, 0), cols-1))
	return p
}

// keepCopyCursorInView follows whatever else moves the view or takes its text away.
func (v *View) keepCopyCursorInView() {
	if c := &v.copy; c.on {
		_, rows := v.term.Size()
		c.at = v.nearestCell(grid.Pos{Line: min(max(c.at.Line, v.first()), v.first()+int64(rows-1)), Col: c.at.Col})
	}
}

// searchFromCopyCursor has the next step go from the cursor, if that has left the current match.
func (v *View) searchFromCopyCursor() {
	match, _ := v.currentMatch()
	if at := v.copy.at; v.copy.on && (at.Before(match.from) || !at.Before(match.to)) {
		v.search.current = at
	}
}

// maxRepeat bounds a motion's count, each step of which may read many lines.
const maxRepeat = 1 << 20

func (v *View) moveInCopy(motion Motion, count int) {
	c := &v.copy
	if !c.on {
		return
	}
	count = min(max(count, 1), maxRepeat)
	if line, ok := v.lineAfter(motion, int64(count)); ok {
		column := c.column
		v.placeCopyCursor(grid.Pos{Line: line, Col: column})
		c.column = column
		return
	}
	if motion == OtherEnd && v.selection.active {
		c.anchor, c.at = c.at, v.nearestCell(c.anchor)
		v.selectToCopyCursor(v.selection.unit)
	}
	if motion == Bottom {
		v.scrollTo(v.term.Top())
	}
	p := place{term: v.term}
	p.moveTo(c.at)
	for range count {
		before := p.Pos
		p.move(motion)
		if p.Pos == before {
			break
		}
	}
	v.placeCopyCursor(p.Pos)
}

// lineAfter takes the motions that keep the column. Those by pages scroll the view as far.
func (v *View) lineAfter(motion Motion, count int64) (line int64, ok bool) {
	_, height := v.term.Size()
	rows := int64(height)
	scroll := func(by int64) int64 {
		v.scrollTo(v.first() + count*by)
		return v.copy.at.Line + count*by
	}
	switch motion {
	case Up:
		return v.copy.at.Line - count, true
	case Down:
		return v.copy.at.Line + count, true
	case PageUp:
		return scroll(-max(rows-1, 1)), true
	case PageDown:
		return scroll(max(rows-1, 1)), true
	case HalfPageUp:
		return scroll(-max(rows/2, 1)), true
	case HalfPageDown:
		return scroll(max(rows/2, 1)), true
	case ViewTop:
		return v.first(), true
	case ViewMiddle:
		return v.first() + (rows-1)/2, true
	case ViewBottom:
		return v.first() + rows - 1, true
	}
	return 0, false
}
