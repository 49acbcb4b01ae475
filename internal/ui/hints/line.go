package hints

import (
	"sort"

	"boringterminal/internal/view"
	"boringterminal/internal/vt/grid"
)

// A line is the text of the rows that one line has wrapped over.
type line struct {
	text  string
	cells []cell
}

// A cell shows a line's text from an offset.
type cell struct {
	view.Span
	offset int
	marked bool // by OSC 8
}

func logicalLines(rows []grid.Line) (lines []line) {
	var text []byte
	var cells []cell
	for y, row := range rows {
		for r := row.Reader(); r.Next(); {
			cells = append(cells, cell{view.Span{Row: y, From: r.Col, To: r.Col + r.Width}, len(text), len(r.Link) > 0})
			text = append(text, r.Text()...)
			if r.Rune == 0 {
				text = append(text, ' ')
			}
		}
		if !row.Wrapped() || y == len(rows)-1 {
			lines = append(lines, line{string(text), cells})
			text, cells = nil, nil
		}
	}
	return lines
}

func (l line) index(offset int) int {
	return sort.Search(len(l.cells), func(i int) bool { return l.cells[i].offset > offset }) - 1
}

func (l line) cellAt(offset int) cell { return l.cells[l.index(offset)] }

// spans returns the cells of text[from:to], a span for each row.
func (l line) spans(from, to int) (spans []view.Span) {
	for _, c := range l.cells[l.index(from) : l.index(to-1)+1] {
		if last := len(spans) - 1; last >= 0 && spans[last].Row == c.Row {
			spans[last].To = c.To
		} else {
			spans = append(spans, c.Span)
		}
	}
	return spans
}
