package ui

import (
	"slices"
	"time"

	"boringterminal/internal/layout"
	"boringterminal/internal/wire"
)

// seenDelay is how long a row that was reached by stepping is selected before it counts as seen.
const seenDelay = 400 * time.Millisecond

// A selection is the session that one window's keys go to, and how it came to be that one.
type selection struct {
	current, previous wire.ID
	// seenAt is when current, reached by stepping, counts as seen; zero once it does.
	seenAt time.Time

	// madeFor is the session that the window was opened to show. If it has shown no other, it closes with that one.
	madeFor wire.ID

	newest wire.ID // the highest id when the selection last changed
	detour bool    // current was opened while previous was selected
}

func (s *selection) set(id wire.ID, l *layout.Layout) {
	if id == s.current {
		return
	}
	if id != s.madeFor {
		s.madeFor = 0
	}
	s.detour = false
	if l.Has(s.current) {
		s.previous, s.detour = s.current, id > s.newest
	}
	s.current = id
	s.noteNewest(l)
}

func (s *selection) noteNewest(l *layout.Layout) {
	for _, id := range l.Order() {
		s.newest = max(s.newest, id)
	}
}

// successor returns what to select when one layout gives way to the next. A session that was
// just opened returns to the one before: a neighbour would lose the user's place, and its own dot.
func (s *selection) successor(old, next *layout.Layout) wire.ID {
	if s.detour && !next.Has(s.current) && next.Has(s.previous) && old.SplitOf(s.current) == nil {
		return s.previous
	}
	return old.Successor(s.current, next)
}

// apartFrom returns what to select instead of a session and its split, or zero if there is nothing else.
func (s *selection) apartFrom(id wire.ID, l *layout.Layout) wire.ID {
	leaving := l.Members(id)
	if l.Has(s.previous) && !slices.Contains(leaving, s.previous) {
		return s.previous
	}
	rest := l.Clone()
	for _, member := range leaving {
		rest.Remove(member)
	}
	return l.Successor(id, rest)
}

// madeForIf returns, if own, what to do when the session that the window was opened for arrives.
func (s *selection) madeForIf(own bool) func(wire.ID) {
	return func(id wire.ID) {
		if own && id == s.current {
			s.madeFor = id
		}
	}
}

// outlived reports whether the session that the window was made for has ended, and left no pane of its split.
func (s *selection) outlived(old, next *layout.Layout) bool {
	return s.madeFor != 0 && old.Has(s.madeFor) && !next.Has(s.madeFor) && old.SplitOf(s.madeFor) == nil
}
