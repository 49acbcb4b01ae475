package view

import (
	"bytes"
	"slices"

	"boringterminal/internal/vt/grid"
)

// A scroll moves the rows [top, bottom) down by so many, or up if that is negative. The rows left behind are empty.
//
// It is found by comparing two pictures, not reported by the terminal. So the terminal keeps nothing
// for each viewer, and a program that scrolls by redrawing is sent as cheaply as one that scrolls.
type scroll struct{ top, bottom, by int }

func (s scroll) apply(lines []grid.Line) {
	rows := lines[s.top:s.bottom]
	if s.by > 0 {
		copy(rows[s.by:], rows)
		clear(rows[:s.by])
	} else {
		copy(rows, rows[-s.by:])
		clear(rows[len(rows)+s.by:])
	}
}

// spans returns where spans are after s, less those that it pushes out.
func (s scroll) spans(spans []Span) (moved []Span) {
	for _, span := range spans {
		if within(span.Row, s.top, s.bottom-1) {
			span.Row += s.by
			if !within(span.Row, s.top, s.bottom-1) {
				continue
			}
		}
		moved = append(moved, span)
	}
	return moved
}

const (
	rowCost    = 4 // the bytes of a row's part, besides its line
	scrollCost = 6
	samples    = 5 // changed rows that are looked for in the old picture
	matches    = 4 // places where each is found that are tried, since lines repeat
)

// findScroll returns the scroll that saves the most bytes in turning old into lines, if any does.
func findScroll(old, lines []grid.Line) (best scroll, ok bool) {
	most := scrollCost
	for _, by := range distances(old, lines) {
		// The best stretch of rows to move so far: a row that would lose by it counts against.
		start, saved := max(by, 0), 0
		for y := start; y < len(lines)+min(by, 0); y++ {
			if saved < 0 {
				start, saved = y, 0
			}
			saved += likeness(old[y-by], lines[y]) - likeness(old[y], lines[y])
			if saved > most {
				most, best, ok = saved, scroll{start - max(by, 0), y + 1 - min(by, 0), by}, true
			}
		}
	}
	return best, ok
}

// distances returns how far some of the changed rows may have come.
func distances(old, lines []grid.Line) (found []int) {
	var changed []int
	for y, line := range lines {
		if line.Cols() > 0 && !bytes.Equal(line, old[y]) {
			changed = append(changed, y)
		}
	}
	count := min(len(changed), samples)
	for i := range count {
		y := changed[i*(len(changed)-1)/max(count-1, 1)]
		for far, left := 1, matches; far < len(old) && left > 0; far++ {
			for _, by := range [...]int{-far, far} {
				if from := y - by; 0 <= from && from < len(old) && bytes.Equal(old[from], lines[y]) {
					found, left = append(found, by), left-1
				}
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// likeness is roughly how many bytes it saves to hold old where line is wanted.
func likeness(old, line grid.Line) int {
	if bytes.Equal(old, line) {
		return rowCost + len(line)
	}
	return sharedPrefix(body(old), body(line))
}
