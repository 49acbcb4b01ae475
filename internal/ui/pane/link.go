package pane

import (
	"bytes"
	"cmp"
	"image"
	"slices"

	"boringterminal/internal/link"
	"boringterminal/internal/view"
	"boringterminal/internal/vt/grid"
)

// A Link is a target and the visible cells that lead to it. The zero Link is none.
type Link struct {
	URI   string
	Spans []view.Span
	// Path and Line are set for a file that an editor should open.
	Path string
	Line int
}

// A Spot is a copy of what is under a pixel. It outlasts the frame, and any goroutine may use it.
type Spot struct {
	marked Link // an OSC 8 link

	// readings are the ways to read the text there: across breaks that a program may have made, and as it stands.
	readings []reading
}

// A reading is a logical line, with its wraps joined.
type reading struct {
	text             string
	offset           int // of the spot
	places           []place
	cutHead, cutTail bool // the line goes on out of view
}

// A place is the cell that shows the text at an offset.
type place struct{ offset, row, col, width int }

// SpotAt returns what is under a pixel.
func (p *Pane) SpotAt(at image.Point) Spot {
	cell := p.Point(at)
	if !at.In(p.Grid) || cell.Row >= len(p.Lines) {
		return Spot{}
	}
	for r := p.Lines[cell.Row].Reader(); r.Next(); {
		if cell.Col < r.Col+r.Width {
			if len(r.Link) > 0 {
				return Spot{marked: p.marked(bytes.Clone(r.Link))}
			}
			return p.plain(cell.Row, r.Col)
		}
	}
	return Spot{}
}

// Along returns the spot at another cell of the same logical line, which must have no OSC 8 link.
// Unlike SpotAt it does not read the line again.
func (s Spot) Along(row, col int) Spot {
	var moved Spot
	for _, r := range s.readings {
		i, found := slices.BinarySearchFunc(r.places, place{row: row, col: col}, func(a, b place) int { return cmp.Or(a.row-b.row, a.col-b.col) })
		if found {
			r.offset = r.places[i].offset
			moved.readings = append(moved.readings, r)
		}
	}
	return moved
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

func (p *Pane) plain(row, col int) Spot {
	across, alone := p.read(row, col, true), p.read(row, col, false)
	if across.text == alone.text {
		return Spot{readings: []reading{alone}}
	}
	return Spot{readings: []reading{across, alone}}
}

// read joins the rows around a cell that the terminal wrapped and, if asked, those that a program did.
func (p *Pane) read(row, col int, acrossBreaks bool) reading {
	breaks := map[int]rowBreak{} // by the row above
	goesOn := func(y int) bool {
		if p.Lines[y].Wrapped() || !acrossBreaks {
			return p.Lines[y].Wrapped()
		}
		b, ok := breakBetween(p.Lines[y], p.Lines[y+1], p.Cols)
		if ok {
			breaks[y] = b
		}
		return ok
	}
	first, last := row, row
	for first > 0 && goesOn(first-1) {
		first--
	}
	for last+1 < len(p.Lines) && goesOn(last) {
		last++
	}
	s := reading{offset: -1, cutHead: first == 0 && p.Continued, cutTail: p.Lines[last].Wrapped()}
	var text []byte
	for y := first; y <= last; y++ {
		below, broken := breaks[y]
		for r := p.Lines[y].Reader(); r.Next(); {
			if r.Col < breaks[y-1].resume || broken && r.Col >= below.stop {
				continue
			}
			if y == row && r.Col == col {
				s.offset = len(text)
			}
			s.places = append(s.places, place{len(text), y, r.Col, r.Width})
			text = append(text, r.Text()...)
			if r.Rune == 0 {
				text = append(text, ' ')
			}
		}
	}
	s.text = string(text)
	return s
}

// LinkFrom returns the spot's OSC 8 link, or else the URL or path that is found there.
func (s Spot) LinkFrom(origin link.Origin, isFile func(path string) bool) Link {
	for _, r := range s.readings {
		if match, ok := origin.Find(r.text, r.offset, isFile); ok {
			return r.link(match)
		}
	}
	return s.marked
}

func (r reading) link(match link.Match) Link {
	if r.cutTail && match.End == len(r.text) || r.cutHead && match.Start == 0 {
		return Link{} // one that runs out of view would open as some other link
	}
	found := Link{URI: match.URI, Path: match.Path, Line: match.Line}
	for _, at := range r.places[r.placeFrom(match.Start):r.placeFrom(match.End)] {
		found.add(at.row, at.col, at.width)
	}
	return found
}

// placeFrom returns the index of the first place at or after an offset.
func (r reading) placeFrom(offset int) int {
	i, _ := slices.BinarySearchFunc(r.places, offset, func(p place, offset int) int { return p.offset - offset })
	return i
}
