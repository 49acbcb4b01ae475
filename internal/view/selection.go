package view

import (
	"strings"
	"unicode"

	"boringterminal/internal/vt"
	"boringterminal/internal/vt/grid"
)

// A selection covers the unit where the drag began, the unit where it is now,
// and all between. For cells and rectangles the mouse makes those empty: gaps between cells.
type selection struct {
	active       bool
	unit         Unit
	anchor, head span
}

func (s *selection) span() span {
	all := s.anchor
	if s.head.from.Before(all.from) {
		all.from = s.head.from
	}
	if all.to.Before(s.head.to) {
		all.to = s.head.to
	}
	if s.unit == Rectangle {
		all.from.Col, all.to.Col = min(s.anchor.from.Col, s.head.from.Col), max(s.anchor.to.Col, s.head.to.Col)
	}
	return all
}

func (v *View) beginSelection(at Point, unit Unit) {
	under := v.unitAt(at, unit)
	v.selection = selection{true, unit, under, under}
	v.followShifts(true)
}

// follow keeps the selection on its text when that scrolls within the screen.
// It shrinks as the text leaves, and ends with the last of it.
func (s *selection) follow(shift vt.Shift) {
	gone := 0
	places := [...]*grid.Pos{&s.anchor.from, &s.anchor.to, &s.head.from, &s.head.to}
	for _, p := range places {
		if p.Line < shift.From || p.Line >= shift.To {
			continue
		}
		kept := grid.Pos{Line: p.Line + shift.By, Col: p.Col}
		if kept.Line < shift.From {
			kept, gone = grid.Pos{Line: shift.From}, gone+1
		} else if kept.Line >= shift.To {
			kept, gone = grid.Pos{Line: shift.To - 1, Col: vt.MaxCols}, gone+1
		}
		p.Line = kept.Line
		if s.unit != Rectangle {
			p.Col = kept.Col
		}
	}
	if gone == len(places) {
		*s = selection{}
	}
}

func (v *View) extendSelection(at Point) {
	if s := &v.selection; s.active {
		s.head = v.unitAt(at, s.unit)
	}
}

func (v *View) selectAll() {
	t, last := v.term, lastText(v.term)
	all := span{grid.Pos{Line: t.First()}, grid.Pos{Line: last, Col: t.Line(last).Cols()}}
	v.selection = selection{true, Cells, all, all}
	v.followShifts(true)
}

func (v *View) selectedText() string {
	s := &v.selection
	if !s.active {
		return ""
	}
	all := s.span()
	if s.unit != Rectangle {
		return v.term.TextWithTabs(all.from, all.to)
	}
	var rows []string
	for n := max(all.from.Line, v.term.First()); n <= all.to.Line && all.from.Col < all.to.Col; n++ {
		rows = append(rows, strings.TrimRight(string(v.term.Line(n).AppendText(nil, all.from.Col, all.to.Col)), " "))
	}
	return strings.Join(rows, "\n")
}

func (v *View) unitAt(at Point, unit Unit) span {
	cols, rows := v.term.Size()
	p := grid.Pos{Line: v.first() + int64(min(max(at.Row, 0), rows-1)), Col: min(max(at.Col, 0), cols-1)}
	if unit == Words || unit == Lines {
		return v.unitAround(p, unit)
	}
	from, to := cellAround(v.term.Line(p.Line), p.Col)
	right := at.Col >= cols || at.Right && at.Col >= 0
	if to-from == 2 && at.Col < cols {
		right = p.Col > from
	}
	p.Col = from
	if right {
		p.Col = to
	}
	return span{p, p}
}

// unitAround returns the word, line or character that p is in.
func (v *View) unitAround(p grid.Pos, unit Unit) span {
	switch unit {
	case Words:
		return v.wordAt(p)
	case Lines:
		return paragraphAround(v.term, p.Line)
	}
	from, to := cellAround(v.term.Line(p.Line), p.Col)
	return span{grid.Pos{Line: p.Line, Col: from}, grid.Pos{Line: p.Line, Col: to}}
}

// paragraphAround returns line n and those that it is joined to by wraps.
func paragraphAround(t *vt.Terminal, n int64) span {
	cols, _ := t.Size()
	s := span{grid.Pos{Line: n}, grid.Pos{Line: n, Col: cols}}
	for t.Continues(s.from.Line - 1) {
		s.from.Line--
	}
	for t.Continues(s.to.Line) {
		s.to.Line++
	}
	return s
}

// cellAround returns the columns of the character that covers col.
func cellAround(line grid.Line, col int) (from, to int) {
	for r := line.Reader(); r.Next(); {
		if col < r.Col+r.Width {
			return r.Col, r.Col + r.Width
		}
	}
	return col, col + 1
}

// wordBreaks end a word, as do spaces and box drawing. Slashes, dots and colons
// do not, so that a double click takes a whole path or URL.
const wordBreaks = "\"'`()[]{}<>|;,、。「」（）"

// inWord reports, for each column of line, whether it is part of a word.
func inWord(line grid.Line) []bool {
	word := make([]bool, line.Cols())
	for r := line.Reader(); r.Next(); {
		box := '─' <= r.Rune && r.Rune <= '╿'
		is := r.Rune != 0 && !box && !unicode.IsSpace(r.Rune) && !strings.ContainsRune(wordBreaks, r.Rune)
		word[r.Col], word[r.Col+r.Width-1] = is, is
	}
	return word
}

// wordAt returns the word around p, across wraps, or else the character at p.
func (v *View) wordAt(p grid.Pos) span {
	t, s := v.term, span{p, p}
	here := inWord(t.Line(p.Line))
	if p.Col >= len(here) || !here[p.Col] {
		s.from.Col, s.to.Col = cellAround(t.Line(p.Line), p.Col)
		return s
	}
	for word := here; ; {
		for s.from.Col > 0 && word[s.from.Col-1] {
			s.from.Col--
		}
		word = inWord(t.Line(s.from.Line - 1))
		if s.from.Col > 0 || !t.Continues(s.from.Line-1) || len(word) == 0 || !word[len(word)-1] {
			break
		}
		s.from = grid.Pos{Line: s.from.Line - 1, Col: len(word)}
	}
	for word := here; ; {
		for s.to.Col < len(word) && word[s.to.Col] {
			s.to.Col++
		}
		atEnd := s.to.Col == len(word)
		word = inWord(t.Line(s.to.Line + 1))
		if !atEnd || !t.Continues(s.to.Line) || len(word) == 0 || !word[0] {
			return s
		}
		s.to = grid.Pos{Line: s.to.Line + 1}
	}
}
