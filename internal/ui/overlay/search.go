package overlay

import (
	"fmt"
	"image"
	"slices"
	"strconv"

	"boringterminal/internal/render/scene"
	"boringterminal/internal/ui/kit"
	"boringterminal/internal/wire"
)

// A SearchBar shows a query and its count, and with All the sessions that match.
// The search itself runs in the service.
type SearchBar struct {
	Query kit.Field
	// HasKeyboard is false after a click in the terminal, which leaves the highlights up.
	HasKeyboard bool
	All         bool
	// Current counts from 1, and is 0 if no match is the current one.
	Current, Total int
	Results        []Result
	// Session is the one being searched.
	Session wire.ID

	card, toggle, cross image.Rectangle
	scroll              kit.Scroll
	revealed            wire.ID
	step                int
}

// A Result is a session in which the query was found.
type Result struct {
	ID          wire.ID
	Title, Line string // disarmed; Line is the newest that matches
	Count       int
}

// A Part is what a point on the bar is over.
type Part uint8

// The parts.
const (
	Outside Part = iota
	OnQuery
	OnAll
	OnClose
	OnResult
)

// Hit returns the part at a point and, for OnResult, its session.
func (b *SearchBar) Hit(at image.Point) (Part, wire.ID) {
	switch {
	case !at.In(b.card):
		return Outside, 0
	case at.In(b.toggle):
		return OnAll, 0
	case at.In(b.cross):
		return OnClose, 0
	}
	for i, r := range b.Results {
		if at.In(b.scroll.View) && at.In(b.scroll.Place(i*b.step, (i+1)*b.step)) {
			return OnResult, r.ID
		}
	}
	return OnQuery, 0
}

// Wheel scrolls the results.
func (b *SearchBar) Wheel(l *kit.Look, p kit.Pointer) { b.scroll.Wheel(l, p) }

// Neighbour returns the result after (+1) or before (-1) the searched session, wrapping around, or zero.
func (b *SearchBar) Neighbour(direction int) wire.ID {
	n := len(b.Results)
	if n == 0 {
		return 0
	}
	at := b.current()
	if at < 0 && direction < 0 {
		at = 0
	}
	return b.Results[(at+direction+n)%n].ID
}

func (b *SearchBar) current() int {
	return slices.IndexFunc(b.Results, func(r Result) bool { return r.ID == b.Session })
}

func (b *SearchBar) count() string {
	switch {
	case b.Query.Text() == "":
		return ""
	case b.Total == 0 && len(b.Results) > 0:
		return "None here"
	case b.Total == 0:
		return "No matches"
	case b.Current == 0:
		return fmt.Sprintf("%d found", b.Total)
	}
	return fmt.Sprintf("%d of %d", b.Current, b.Total)
}

// Draw adds the bar at the top right of bounds, or at the bottom right if it would cover match.
func (b *SearchBar) Draw(c kit.Canvas, bounds, match image.Rectangle, pointer image.Point) {
	const bar, maxRows = 40, 8
	b.step = c.Px(26)
	height := c.Px(bar)
	if len(b.Results) > 0 {
		height += min(len(b.Results), maxRows)*b.step + c.Px(6)
	}
	bounds = c.Pad(bounds, 10, 8)
	column := kit.CutRight(&bounds, c.Px(400))
	if b.card = kit.CutTop(&column, height); b.card.Overlaps(match) && column.Dy() >= height {
		b.card = kit.CutBottom(&column, height)
	}
	c.Card(b.card, 8)

	rest := b.card
	row := c.Pad(kit.CutTop(&rest, c.Px(bar)), 6, 6)
	b.cross = c.Pad(kit.CutRight(&row, c.Px(28)), 3, 3)
	c.Cross(b.cross, pointer.In(b.cross))
	b.toggle = c.Pad(kit.CutRight(&row, c.Px(38)), 2, 3)
	ink := c.Dim
	if b.All {
		ink = c.Panel
		c.Fill(b.toggle, c.Text, 5)
	} else {
		c.Outline(b.toggle, c.Border, 5)
	}
	c.Label(b.toggle, "All", scene.Small, ink, scene.Center)
	wanted := max(c.TextWidth("No matches", scene.Small), c.TextWidth(b.count(), scene.Small)) + 2*c.Px(8)
	count := kit.CutRight(&row, min(wanted, row.Dx()/2))
	c.Label(c.Pad(count, 8, 0), b.count(), scene.Small, c.Dim, scene.Right)
	b.Query.Placeholder = "Find (Tab: all sessions)"
	if b.All {
		b.Query.Placeholder = "Find in all sessions"
	}
	b.Query.Draw(c, row, b.HasKeyboard)

	kit.CutBottom(&rest, c.Px(6))
	b.scroll.Fit(rest, len(b.Results)*b.step)
	if !rest.Empty() {
		b.drawResults(c.Clipped(rest))
	}
}

func (b *SearchBar) drawResults(c kit.Canvas) {
	current := b.current()
	if current >= 0 && b.revealed != b.Session {
		b.revealed = b.Session
		b.scroll.Reveal(current*b.step, (current+1)*b.step)
	}
	for i, result := range b.Results {
		r := c.Pad(b.scroll.Place(i*b.step, (i+1)*b.step), 6, 0)
		if i == current {
			c.Fill(r, c.Selected, 5)
		}
		r = c.Pad(r, 8, 0)
		c.Trail(&r, strconv.Itoa(result.Count), scene.Small, c.Dim)
		title := kit.CutLeft(&r, min(c.TextWidth(result.Title, scene.Small), r.Dx()/2))
		kit.CutLeft(&r, c.Px(10))
		c.Label(title, result.Title, scene.Small, c.Text, scene.Left)
		c.Label(r, result.Line, scene.Small, c.Dim, scene.Left)
	}
	b.scroll.Draw(c)
}
