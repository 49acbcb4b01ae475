package view

import (
	"slices"
	"sort"

	"boringterminal/internal/vt/grid"
)

// A search keeps a count of matches for each line that has any. The history
// does not change, so only new lines and the screen are searched again.
type search struct {
	query   string
	matcher matcher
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
	s.hits = s.matcher.appendAllHits(s.hits, t, max(s.settled, t.First()))
	// A match that starts in the history's last lines may end on the screen.
	for s.settled = t.Top(); t.Top()-s.settled < int64(len(s.query)) && t.Line(s.settled-1).Wrapped(); {
		s.settled--
	}
}

// beginSearch goes to the nearest match upward from the current one, which a
// longer query often keeps, or from the bottom of the view.
func (v *View) beginSearch(query string) {
	_, rows := v.term.Size()
	from := grid.Pos{Line: v.first() + int64(rows)}
	if old := v.search.current; v.search.query != "" && v.first() <= old.Line && old.Before(from) {
		from = grid.Pos{Line: old.Line, Col: old.Col + 1}
	}
	v.search = search{query: query, matcher: newMatcher(query), current: from}
	v.stepSearch(-1)
}

func (v *View) stepSearch(step int64) {
	s := &v.search
	if s.query == "" {
		return
	}
	if v.updateSearch(); len(s.hits) == 0 {
		return
	}
	// The next match is in the current line or the nearest with a hit, or else
	// round at the other end.
	i := s.from(s.current.Line)
	nearby := v.matchStarts(s.hits[max(i-1, 0):min(i+2, len(s.hits))])
	next := slices.IndexFunc(nearby, s.current.Before)
	if step < 0 {
		next = sort.Search(len(nearby), func(i int) bool { return !nearby[i].Before(s.current) }) - 1
	}
	switch {
	case next >= 0:
		s.current = nearby[next]
	case step > 0:
		s.current = v.matchStarts(s.hits[:1])[0]
	default:
		last := v.matchStarts(s.hits[len(s.hits)-1:])
		s.current = last[len(last)-1]
	}
	_, rows := v.term.Size()
	if row := s.current.Line - v.first(); row < 0 || row >= int64(rows) {
		v.scrollTo(s.current.Line - int64(rows/2))
	}
}

func (v *View) matchStarts(hits []hit) []grid.Pos {
	var starts []grid.Pos
	for _, h := range hits {
		for _, match := range v.search.matcher.spans(v.term, h.line) {
			starts = append(starts, match.from)
		}
	}
	return starts
}

// Found is the state of a search.
type Found struct {
	Query string
	Count int
	// Index numbers the current match from 1, oldest first. It is 0 if there is none.
	Index int
	// Matches are all the visible ones, and Current the one that Index numbers.
	Matches, Current []Span
}

func (v *View) found() Found {
	s := &v.search
	if s.query == "" {
		return Found{}
	}
	v.updateSearch()
	_, rows := v.term.Size()
	first := v.first()
	for v.first()-first < int64(len(s.query)) && v.term.Continues(first-1) {
		first-- // a match may start above the view and end in it
	}
	f := Found{Query: s.query[:min(len(s.query), maxQuery)]}
	for _, h := range s.hits {
		if h.line == s.current.Line || first <= h.line && h.line < v.first()+int64(rows) {
			for i, match := range s.matcher.spans(v.term, h.line) {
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
