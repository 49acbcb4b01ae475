// Package view is how a person looks at a terminal: the scrolled-back position,
// the selection and the search. A View lives in the service, beside the text.
// It sends frames to a Screen in the window, which holds only what is visible.
// A terminal can have any number of Views, which share nothing but its text.
package view

import (
	"time"

	"boringterminal/internal/vt"
	"boringterminal/internal/vt/grid"
)

// A View follows one terminal, and must be used by the same goroutine.
type View struct {
	term *vt.Terminal
	seen vt.Erasures

	scrolled bool
	top      grid.Pos // the first cell shown, while scrolled
	reprint  reprint

	selection selection
	search    search
	copy      copyMode

	stopReflow func()
	stopShift  func() // nil unless there is a selection, or was at the last look

	encoder     encoder
	capturedTop int64       // the terminal's Top in the last frame
	lines       []grid.Line // scratch
}

// A reprint is a scrolled-back position whose history was erased. Agents erase
// it and print it all again when they redraw, and the reader wants to stay put.
type reprint struct {
	distance int64 // in lines above the screen; 0 if nothing is awaited
	lines    int64 // how long the history was
	whole    bool  // it began with the first line printed, as the reprint will
	deadline time.Time
}

// reprintWait is how long a reprint may take. Meanwhile the view shows the bottom.
const reprintWait = 2 * time.Second

// New returns a view of t, at the bottom. The terminal keeps it until it is closed.
func New(t *vt.Terminal) *View {
	v := &View{term: t, seen: t.Erasures()}
	v.stopReflow = t.OnReflow(v.reflow)
	return v
}

// Close takes v off its terminal. It must not be used again.
func (v *View) Close() {
	v.stopReflow()
	v.followShifts(false)
}

// followShifts is on only for a selection, because it slows output.
func (v *View) followShifts(on bool) {
	switch {
	case on && v.stopShift == nil:
		v.stopShift = v.term.OnShift(v.selection.follow)
	case !on && v.stopShift != nil:
		v.stopShift()
		v.stopShift = nil
	}
}

// Do carries out a command and returns its answer, if it has one.
func (v *View) Do(c Command) string {
	v.catchUp()
	v.keepCopyCursorInView()
	t := v.term
	_, rows := t.Size()
	switch c.Op {
	case Scroll:
		v.scrollTo(v.first() + int64(c.Count))
	case ScrollPages:
		v.scrollTo(v.first() + int64(c.Count)*int64(max(rows-1, 1)))
	case ScrollToTop:
		v.scrollTo(t.First())
	case ScrollToBottom:
		v.scrollTo(t.Top())
	case JumpToPrompt:
		v.jumpToPrompt(direction(c.Count))
	case JumpToUnread:
		v.jumpToUnread()
	case SelectBegin:
		v.beginSelection(c.At, c.Unit)
	case SelectExtend:
		v.scrollTo(v.first() + int64(c.Count))
		v.extendSelection(c.At)
	case SelectAll:
		v.selectAll()
	case SelectNone:
		v.selection = selection{}
	case Search, SearchRegexp:
		v.beginSearch(c.Query, c.Op == SearchRegexp)
	case SearchStep:
		v.searchFromCopyCursor()
		v.stepSearch(direction(c.Count))
	case CopyBegin:
		v.beginCopy()
	case CopyMove:
		v.moveInCopy(Motion(c.Query), c.Count)
	case CopySelect:
		v.selectInCopy(c.Unit)
	case CopyEnd:
		v.endCopy()
	case Clear:
		v.Typed()
		t.Clear()
	case SelectedText:
		return v.selectedText()
	case LastOutput, LastOutputState:
		text, cut := t.LastOutputWithTabs()
		if cut && c.Op == LastOutputState {
			return cutMark + text
		}
		return text
	}
	return ""
}

// Typed says that the user has sent the program a key or a paste. The view
// goes to the bottom and drops its selection and copy mode; Typed reports whether it had to.
func (v *View) Typed() bool {
	changed := v.scrolled || v.selection.active || v.copy.on
	v.scrolled, v.reprint, v.selection, v.copy = false, reprint{}, selection{}, copyMode{}
	return changed
}

// Offset returns how many lines the view is scrolled back.
func (v *View) Offset() int {
	v.catchUp()
	return int(v.term.Top() - v.first())
}

func direction(count int) int64 {
	if count < 0 {
		return -1
	}
	return 1
}

// first returns the number of the first line shown.
func (v *View) first() int64 {
	if v.scrolled {
		return v.clamp(v.top.Line)
	}
	return v.term.Top()
}

func (v *View) clamp(first int64) int64 { return min(max(first, v.term.First()), v.term.Top()) }

func (v *View) scrollTo(first int64) {
	v.top = grid.Pos{Line: v.clamp(first)}
	v.scrolled, v.reprint = v.top.Line < v.term.Top() || v.copy.on, reprint{}
}

// jumpToPrompt goes to that end of the history if no prompt is left in its direction.
func (v *View) jumpToPrompt(step int64) {
	t := v.term
	for n := v.first() + step; t.First() <= n && n < t.Top(); n += step {
		if t.Line(n).Flags()&grid.Prompt != 0 {
			v.scrollTo(n)
			return
		}
	}
	if step > 0 {
		v.scrollTo(t.Top())
	} else {
		v.scrollTo(t.First())
	}
}

// jumpToUnread leaves a few lines that were read in view, to find one's place by.
func (v *View) jumpToUnread() {
	if line, ok := v.term.Unread(); ok {
		_, rows := v.term.Size()
		v.scrollTo(line - int64(min(rows/4, 3)))
	}
}

// catchUp lets go of what pointed at text that has since been erased.
func (v *View) catchUp() {
	now := v.term.Erasures()
	if now.History != v.seen.History && v.scrolled {
		v.scrolled, v.reprint = false, reprint{distance: v.distance(now), lines: now.Lines, whole: now.Whole}
	}
	if s := &v.selection; s.active {
		span := s.span()
		if span.to.Line < v.term.First() || now.Screen != v.seen.Screen && span.to.Line >= v.term.Top() {
			*s = selection{}
		}
	}
	v.followShifts(v.selection.active)
	v.seen = now
}

// distance returns how far above the screen the view was when its history was
// erased. After several erasures only the last frame still knows.
func (v *View) distance(now vt.Erasures) int64 {
	if now.History == v.seen.History+1 {
		return now.End - v.top.Line
	}
	return v.capturedTop - v.top.Line
}

// awaitReprint goes back to the reader's place once most of the history is there
// again. The place is counted from the screen, unless a whole history has come
// back longer: then what is new is at its end.
func (v *View) awaitReprint(now time.Time) {
	r, t := &v.reprint, v.term
	if r.distance <= 0 {
		return
	}
	if r.deadline.IsZero() {
		r.deadline = now.Add(reprintWait)
	}
	if now.After(r.deadline) {
		*r = reprint{}
	} else if lines := t.Top() - t.First(); lines >= max(r.lines*9/10, r.distance) {
		v.scrolled, v.top = true, grid.Pos{Line: t.Top() - r.distance}
		if r.whole && lines > r.lines {
			v.top.Line -= lines - r.lines
		}
		if lines >= r.lines {
			*r = reprint{}
		}
	}
}

func (v *View) reflow(move func(grid.Pos) grid.Pos, screenTop int64) {
	v.top = move(v.top)
	v.scrolled = v.scrolled && v.top.Line < screenTop || v.copy.on // a view at the bottom follows output
	if s := &v.selection; s.unit == Rectangle {
		*s = selection{}
	} else {
		s.anchor = span{move(s.anchor.from), move(s.anchor.to)}
		s.head = span{move(s.head.from), move(s.head.to)}
	}
	v.copy.at, v.copy.anchor = move(v.copy.at), move(v.copy.anchor)
	v.search.current = move(v.search.current)
	v.search.forget()
}

// A span is the cells from one place up to another, in reading order.
type span struct{ from, to grid.Pos }

// appendRows appends the visible part of s, row by row.
func (v *View) appendRows(dst []Span, s span, rectangle bool) []Span {
	cols, rows := v.term.Size()
	first := v.first()
	for n := max(s.from.Line, first); n <= s.to.Line && n < first+int64(rows); n++ {
		row := Span{Row: int(n - first), To: cols}
		if n == s.from.Line || rectangle {
			row.From = s.from.Col
		}
		if n == s.to.Line || rectangle {
			row.To = min(s.to.Col, cols)
		}
		if row.From < row.To {
			dst = append(dst, row)
		}
	}
	return dst
}
