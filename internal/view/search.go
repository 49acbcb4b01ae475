package view

import (
	"slices"
	"sort"
	"strings"

	"boringterminal/internal/vt/grid"
)

// A search keeps a count of matches for each line that has any. The history
// does not change, so only new lines and the screen are searched again.
type search struct {
	query   string
	finder  finder // nil if there is no query, or it has a problem
	problem string
	hits    []hit
	settled int64    // the hits before this line are final
	current grid.Pos // where the current match starts
}

// forget drops the hits, whose line numbers no longer hold.
func (s *search) forget() { s.hits, s.settled = nil, 0 }

// from returns the index of the first hit at or after a line.
func (s *search) from(line int64) int {
	return sort.Search(len(s.hits), func(i int) bool { return s.hits[i].line >= line })
}

func (v *View) updateSearch() {
	s, t := &v.search, v.term
	s.hits = s.hits[:s.from(s.settled)]
	s.hits = s.hits[s.from(t.First()):]
	s.hits = appendAllHits(s.hits, s.finder, t, max(s.settled, t.First()))
	// A match that starts in the history's last lines may end on the screen, even one that the alternate screen hides.
	s.settled = t.Top()
	if t.Line(s.settled - 1).Wrapped() {
		s.settled = s.finder.reach(t, s.settled-1)
	}
}

// beginSearch goes to the nearest match upward from the current one, which a
// longer query often keeps, or from the bottom of the view.
func (v *View) beginSearch(query string, isRegexp bool) {
	_, rows := v.term.Size()
	from := grid.Pos{Line: v.first() + int64(rows)}
	if old := v.search.current; v.search.query != "" && v.first() <= old.Line && old.Before(from) {
		from = grid.Pos{Line: old.Line, Col: old.Col + 1}
	}
	v.search = search{query: query, current: from}
	if query == "" {
		return
	}
	if !isRegexp {
		v.search.finder = newMatcher(query)
	} else if p, err := newPattern(query); err != nil {
		v.search.problem = err.Error()
	} else {
		v.search.finder = p
	}
	v.stepSearch(-1)
}

func (v *View) stepSearch(step int64) {
	s := &v.search
	if s.finder == nil {
		return
	}
	v.updateSearch()
	if len(s.hits) == 0 {
		return
	}
	// The next match is the current line's or the nearest hit's, or else round at the other end.
	i := s.from(s.finder.reach(v.term, s.current.Line))
	nearby := v.matchStarts(s.hits[max(i-1, 0):min(s.from(s.current.Line)+2, len(s.hits))])
	next := slices.IndexFunc(nearby, s.current.Before)
	if step < 0 {
		next = sort.Search(len(nearby), func(i int) bool { return !nearby[i].Before(s.current) }) - 1
	}
	if next < 0 && step > 0 {
		nearby, next = v.matchStarts(s.hits[:1]), 0
	} else if next < 0 {
		nearby = v.matchStarts(s.hits[len(s.hits)-1:])
		next = len(nearby) - 1
	}
	if len(nearby) == 0 { // the history has let go of part of the hit's paragraph
		return
	}
	s.current = nearby[next]
	_, rows := v.term.Size()
	if row := s.current.Line - v.first(); row < 0 || row >= int64(rows) {
		v.scrollTo(s.current.Line - int64(rows/2))
	}
	if v.copy.on {
		v.placeCopyCursor(s.current)
	}
}

func (v *View) currentMatch() (match span, ok bool) {
	s := &v.search
	if s.finder == nil {
		return span{}, false
	}
	for n := s.finder.reach(v.term, s.current.Line); n <= s.current.Line; n++ {
		for _, match := range s.finder.spans(v.term, n) {
			if match.from == s.current {
				return match, true
			}
		}
	}
	return span{}, false
}

func (v *View) matchStarts(hits []hit) []grid.Pos {
	var starts []grid.Pos
	for _, h := range hits {
		for _, match := range v.search.finder.spans(v.term, h.line) {
			starts = append(starts, match.from)
		}
	}
	return starts
}

// Found is the state of a search.
type Found struct {
	Query string
	// Problem says why a regular expression is not valid.
	Problem string `json:",omitempty"`
	Count   int
	// Index numbers the current match from 1, oldest first. It is 0 if there is none.
	Index int
	// Matches are all the visible ones, and Current the one that Index numbers.
	Matches, Current []Span
}

func (v *View) found() Found {
	s := &v.search
	f := Found{Query: strings.ToValidUTF8(s.query[:min(len(s.query), maxQuery)], ""), Problem: s.problem}
	if s.finder == nil {
		return f
	}
	v.updateSearch()
	_, rows := v.term.Size()
	first, current := s.finder.reach(v.term, v.first()), s.finder.reach(v.term, s.current.Line)
	for _, h := range s.hits {
		if current <= h.line && h.line <= s.current.Line || first <= h.line && h.line < v.first()+int64(rows) {
			for i, match := range s.finder.spans(v.term, h.line) {
				f.Matches = v.appendRows(f.Matches, match, false)
				if match.from == s.current {
					f.Index, f.Current = f.Count+i+1, v.appendRows(nil, match, false)
				}
			}
		}
		f.Count += h.count
	}
	f.Matches = f.Matches[:min(len(f.Matches), maxSpans)]
	return f
}
