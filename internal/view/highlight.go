package view

import "slices"

// A highlight is the spans of one kind on one row: its selection, its matches or its current match.
// Highlights scroll with their rows, so only those of a new row have to be sent.
//
// Each span is a number: twice its distance from the end of the one before, plus 1 if its width
// differs from that one's. The width then follows.

const (
	highlightKinds = 3
	maxHighlights  = 64 // in a frame, since each costs the Screen a copy of all spans
)

// highlights returns s's spans, by kind. Each list is in the order of its rows.
func (s *State) highlights() [highlightKinds]*[]Span {
	return [...]*[]Span{&s.Selection, &s.Search.Matches, &s.Search.Current}
}

// rowRange returns which of spans are on row y.
func rowRange(spans []Span, y int) (from, to int) {
	compare := func(s Span, y int) int { return s.Row - y }
	from, _ = slices.BinarySearchFunc(spans, y, compare)
	count, _ := slices.BinarySearchFunc(spans[from:], y+1, compare)
	return from, from + count
}

func onRow(spans []Span, y int) []Span {
	from, to := rowRange(spans, y)
	return spans[from:to]
}

func appendHighlight(dst []byte, spans []Span) []byte {
	var last Span
	for _, span := range spans {
		gap, width := span.From-last.To, span.To-span.From
		if width == last.To-last.From {
			dst = appendNumbers(dst, 2*gap)
		} else {
			dst = appendNumbers(dst, 2*gap+1, width)
		}
		last = span
	}
	return dst
}

// withHighlight returns a copy of spans in which those of row y are the ones in data.
func withHighlight(spans []Span, y int, data []byte) (result []Span, ok bool) {
	from, to := rowRange(spans, y)
	result = slices.Clone(spans[:from])
	for end, width := 0, 0; len(data) > 0; {
		var number int
		data, ok = cutNumbers(data, &number)
		if ok && number%2 == 1 {
			data, ok = cutNumbers(data, &width)
		}
		if !ok || len(result) >= maxSpans {
			return nil, false
		}
		end += number/2 + width
		result = append(result, Span{y, end - width, end})
	}
	return append(result, spans[to:]...), true
}

// disjoint reports whether spans are in reading order and do not overlap, as a highlight needs.
func disjoint(spans []Span) bool {
	for i := 1; i < len(spans); i++ {
		if a, b := spans[i-1], spans[i]; b.Row < a.Row || b.Row == a.Row && b.From < a.To {
			return false
		}
	}
	return true
}
