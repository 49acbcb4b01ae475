package search

import (
	"fmt"
	"image"
	"slices"
	"strconv"

	"boringterminal/internal/kit"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/wire"
)

// A bar shows a query and its count, and with all the sessions that match.
type bar struct {
	query kit.Field
	// hasKeyboard is false after a click in the terminal, which leaves the highlights up.
	hasKeyboard bool
	all, regexp bool
	problem     string // with the expression
	// index counts from 1, and is 0 if no match is the current one.
	index, total int
	results      []result
	// session is the one being searched.
	session wire.ID

	card, toggle, regexpToggle, cross image.Rectangle
	scroll                            kit.Scroll
	revealed                          wire.ID
	step                              int
}

// A result is a session in which the query was found.
type result struct {
	id          wire.ID
	title, line string // disarmed; line is the newest that matches
	count       int
}

// resultAt returns the session whose result is at a point, or zero.
func (b *bar) resultAt(at image.Point) wire.ID {
	for i, r := range b.results {
		if at.In(b.scroll.View) && at.In(b.scroll.Place(i*b.step, (i+1)*b.step)) {
			return r.id
		}
	}
	return 0
}

// neighbour returns the result after (+1) or before (-1) the searched session, wrapping around, or zero.
func (b *bar) neighbour(direction int) wire.ID {
	n := len(b.results)
	if n == 0 {
		return 0
	}
	at := b.current()
	if at < 0 && direction < 0 {
		at = 0
	}
	return b.results[(at+direction+n)%n].id
}

func (b *bar) current() int {
	return slices.IndexFunc(b.results, func(r result) bool { return r.id == b.session })
}

func (b *bar) count() string {
	switch {
	case b.query.Text() == "":
		return ""
	case b.problem != "":
		return "Not valid"
	case b.total == 0 && len(b.results) > 0:
		return "None here"
	case b.total == 0:
		return "No matches"
	case b.index == 0:
		return fmt.Sprintf("%d found", b.total)
	}
	return fmt.Sprintf("%d of %d", b.index, b.total)
}

// draw adds the bar at the top right of bounds, or at the bottom right if it would cover match.
func (b *bar) draw(c kit.Canvas, bounds, match image.Rectangle, pointer image.Point) {
	const barHeight, maxRows = 40, 8
	b.step = c.Px(26)
	height := c.Px(barHeight)
	if b.problem != "" {
		height += b.step
	} else if len(b.results) > 0 {
		height += min(len(b.results), maxRows)*b.step + c.Px(6)
	}
	bounds = c.Pad(bounds, 10, 8)
	column := kit.CutRight(&bounds, c.Px(430))
	b.card = kit.CutTop(&column, height)
	if b.card.Overlaps(match) && column.Dy() >= height {
		b.card = kit.CutBottom(&column, height)
	}
	c.Card(b.card, 8)

	rest := b.card
	row := c.Pad(kit.CutTop(&rest, c.Px(barHeight)), 6, 6)
	b.cross = c.Pad(kit.CutRight(&row, c.Px(28)), 3, 3)
	c.Cross(b.cross, pointer.In(b.cross))
	b.toggle = drawToggle(c, &row, "All", b.all)
	b.regexpToggle = drawToggle(c, &row, ".*", b.regexp)
	wanted := max(c.TextWidth("No matches", scene.Small), c.TextWidth(b.count(), scene.Small)) + 2*c.Px(8)
	count := kit.CutRight(&row, min(wanted, row.Dx()/2))
	c.Label(c.Pad(count, 8, 0), b.count(), scene.Small, c.Dim, scene.Right)
	b.query.Placeholder = "Find (Tab: all sessions)"
	if b.all {
		b.query.Placeholder = "Find in all sessions"
	}
	b.query.Draw(c, row, b.hasKeyboard)

	kit.CutBottom(&rest, c.Px(6))
	if b.problem != "" {
		c.Label(c.Pad(kit.CutTop(&rest, rest.Dy()), 14, 0), kit.Safe(b.problem), scene.Small, c.Error, scene.Left)
	}
	b.scroll.Fit(rest, len(b.results)*b.step)
	if !rest.Empty() {
		b.drawResults(c.Clipped(rest))
	}
}

// drawToggle takes room from the right of row for a switch, and returns where that is.
func drawToggle(c kit.Canvas, row *image.Rectangle, label string, on bool) image.Rectangle {
	r := c.Pad(kit.CutRight(row, c.TextWidth(label, scene.Small)+c.Px(16)), 2, 3)
	ink := c.Dim
	if on {
		ink = c.Panel
		c.Fill(r, c.Text, 5)
	} else {
		c.Outline(r, c.Border, 5)
	}
	c.Label(r, label, scene.Small, ink, scene.Center)
	return r
}

func (b *bar) drawResults(c kit.Canvas) {
	current := b.current()
	if current >= 0 && b.revealed != b.session {
		b.revealed = b.session
		b.scroll.Reveal(current*b.step, (current+1)*b.step)
	}
	for i, found := range b.results {
		r := c.Pad(b.scroll.Place(i*b.step, (i+1)*b.step), 6, 0)
		if i == current {
			c.Fill(r, c.Selected, 5)
		}
		r = c.Pad(r, 8, 0)
		c.Trail(&r, strconv.Itoa(found.count), scene.Small, c.Dim)
		title := kit.CutLeft(&r, min(c.TextWidth(found.title, scene.Small), r.Dx()/2))
		kit.CutLeft(&r, c.Px(10))
		c.Label(title, found.title, scene.Small, c.Text, scene.Left)
		c.Label(r, found.line, scene.Small, c.Dim, scene.Left)
	}
	b.scroll.Draw(c)
}
