package pane

import (
	"bytes"
	"image"

	"boringterminal/internal/link"
	"boringterminal/internal/view"
	"boringterminal/internal/vt/grid"
)

// A Link is a target and the visible cells that lead to it. The zero Link is none.
type Link struct {
	URI   string
	Spans []view.Span
}

// LinkAt returns the link under a pixel: an OSC 8 link, or else a URL or
// path:line in the text, where a relative path starts from the folder dir.
func (p *Pane) LinkAt(at image.Point, dir string) Link {
	cell := p.Point(at)
	if !at.In(p.Grid) || cell.Row >= len(p.Lines) {
		return Link{}
	}
	for r := p.Lines[cell.Row].Reader(); r.Next(); {
		if cell.Col < r.Col+r.Width {
			if len(r.Link) > 0 {
				return p.marked(bytes.Clone(r.Link))
			}
			return p.plain(cell.Row, r.Col, dir)
		}
	}
	return Link{}
}

func (l *Link) add(row, col, width int) {
	if n := len(l.Spans); n > 0 && l.Spans[n-1].Row == row && l.Spans[n-1].To == col {
		l.Spans[n-1].To += width
		return
	}
	l.Spans = append(l.Spans, view.Span{Row: row, From: col, To: col + width})
}

func (p *Pane) marked(target grid.Link) Link {
	found := Link{URI: target.URI()}
	for row, line := range p.Lines {
		for r := line.Reader(); r.Next(); {
			if r.Link.Equal(target) {
				found.add(row, r.Col, r.Width)
			}
		}
	}
	return found
}

// plain looks in the logical line through a cell, with its soft wraps joined.
func (p *Pane) plain(row, col int, dir string) Link {
	first, last := row, row
	for first > 0 && p.Lines[first-1].Wrapped() {
		first--
	}
	for last+1 < len(p.Lines) && p.Lines[last].Wrapped() {
		last++
	}
	type place struct{ offset, row, col, width int }
	var (
		text   []byte
		places []place
		offset int
	)
	for y := first; y <= last; y++ {
		for r := p.Lines[y].Reader(); r.Next(); {
			if y == row && r.Col == col {
				offset = len(text)
			}
			places = append(places, place{len(text), y, r.Col, r.Width})
			if text = append(text, r.Text()...); r.Rune == 0 {
				text = append(text, ' ')
			}
		}
	}
	match, ok := link.Find(string(text), offset, dir)
	// A link that runs out of view would open as some other link.
	if !ok || match.End == len(text) && p.Lines[last].Wrapped() || match.Start == 0 && first == 0 && p.Continued {
		return Link{}
	}
	found := Link{URI: match.URI}
	for _, at := range places {
		if match.Start <= at.offset && at.offset < match.End {
			found.add(at.row, at.col, at.width)
		}
	}
	return found
}
