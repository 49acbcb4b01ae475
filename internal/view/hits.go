package view

import (
	"runtime"
	"slices"
	"sync"

	"boringterminal/internal/vt"
)

// A finder finds a query. Each match belongs to one line, which it starts in or runs on from.
type finder interface {
	// count returns how many matches belong to line n, and spans their cells.
	count(t *vt.Terminal, n int64) int
	spans(t *vt.Terminal, n int64) []span
	// reach returns the first line whose matches can depend on line n.
	reach(t *vt.Terminal, n int64) int64
	// clone returns one for another goroutine.
	clone() finder
}

// A hit is a line that has matches.
type hit struct {
	line  int64
	count int
}

// minShare is the fewest lines worth a core. It is more than a screen and a wrapped match
// together, so only the last share reads the screen's rows, which reading may repack.
const minShare = 4 * (vt.MaxRows + maxQuery)

// appendAllHits appends the hits from a line to the end. A long history is shared among the cores.
func appendAllHits(hits []hit, f finder, t *vt.Terminal, from int64) []hit {
	lines := t.End() - from
	shares := min(int64(runtime.GOMAXPROCS(0)), lines/minShare)
	if shares < 2 {
		return appendHits(hits, f, t, from, t.End())
	}
	found, faults := make([][]hit, shares), make([]any, shares)
	var group sync.WaitGroup
	for i := range shares {
		group.Go(func() {
			defer func() { faults[i] = recover() }()
			found[i] = appendHits(nil, f.clone(), t, from+lines*i/shares, from+lines*(i+1)/shares)
		})
	}
	group.Wait()
	for _, fault := range faults {
		if fault != nil {
			panic(fault) // on the caller's goroutine, where it costs only this session's screen
		}
	}
	return append(hits, slices.Concat(found...)...)
}

func appendHits(hits []hit, f finder, t *vt.Terminal, from, to int64) []hit {
	for n := from; n < to; n++ {
		if count := f.count(t, n); count > 0 {
			hits = append(hits, hit{n, count})
		}
	}
	return hits
}

// Count returns how often query occurs in t's history and screen, and the text
// of the newest line that holds it.
func Count(t *vt.Terminal, query string) (count int, newest string) {
	last := int64(-1)
	for _, h := range appendAllHits(nil, newMatcher(query), t, t.First()) {
		count, last = count+h.count, h.line
	}
	return count, t.Line(last).String()
}

// CountRegexp is Count for a regular expression, of which one that is not valid has no matches.
// newest is the whole paragraph, and at is where its last match starts.
func CountRegexp(t *vt.Terminal, expression string) (count int, newest string, at int) {
	p, err := newPattern(expression)
	if err != nil {
		return 0, "", 0
	}
	last := int64(-1)
	for _, h := range appendAllHits(nil, p, t, t.First()) {
		count, last = count+h.count, h.line
	}
	text := p.read(t, last)
	for _, match := range p.matches(text) {
		at = match[0]
	}
	return count, string(text), at
}
