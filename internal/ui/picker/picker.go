// Package picker is the overlay in which a few letters choose one of a list: an action, a group.
package picker

import (
	"image"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"

	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/render/scene"
)

// Sizes in points.
const (
	width     = 520
	header    = 50
	padding   = 6
	rowHeight = 28
	maxRows   = 12
)

// An Item is one line. Its text must be disarmed.
type Item struct {
	Label string
	// Detail follows the label, and Keys is at the right.
	Detail, Keys string
	// Also is more words by which it is found.
	Also string
	Do   func()
}

// A Picker is an overlay.Modal.
type Picker struct {
	// Typed, if set, returns the items that a query itself stands for. They are listed last.
	Typed func(query string) []Item

	items    []Item
	query    kit.Field
	filtered string // the query that shown was made with
	shown    []Item
	current  int

	card   image.Rectangle
	step   int
	scroll kit.Scroll
	reveal bool
}

// New returns a picker on the first of items.
func New(placeholder string, items []Item) *Picker {
	p := &Picker{items: items, shown: items}
	p.query.Placeholder = placeholder
	return p
}

// Field implements overlay.Modal.
func (p *Picker) Field() *kit.Field { return &p.query }

// followQuery catches up with an edit, which may have been a paste straight into the field.
func (p *Picker) followQuery() {
	if p.filtered == p.query.Text() {
		return
	}
	p.filtered = p.query.Text()
	query := strings.TrimSpace(p.filtered)
	p.shown = filter(p.items, query)
	if p.Typed != nil && query != "" {
		p.shown = append(p.shown, p.Typed(query)...)
	}
	p.move(-p.current)
}

// filter keeps the items that match, best first. Equals keep their order.
func filter(items []Item, query string) []Item {
	query = strings.ToLower(query)
	kept := slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return rank(item, query) < 0 })
	slices.SortStableFunc(kept, func(a, b Item) int { return rank(a, query) - rank(b, query) })
	return kept
}

// rank returns the first way in which a query matches, or -1.
func rank(item Item, query string) int {
	label := strings.ToLower(item.Label)
	has := func(text, before string) bool {
		return !slices.ContainsFunc(strings.Fields(query), func(word string) bool { return !strings.Contains(text, before+word) })
	}
	return slices.Index([]bool{
		strings.TrimSuffix(label, "…") == query,
		strings.HasPrefix(label, query),
		has(" "+label, " "),
		has(strings.ToLower(label+" "+item.Also), ""),
		len(fuzzy.Find(query, []string{label})) > 0,
	}, true)
}

func (p *Picker) move(by int) {
	p.current, p.reveal = max(min(p.current+by, len(p.shown)-1), 0), true
}

// Key implements overlay.Modal.
func (p *Picker) Key(k input.Key) bool {
	p.followQuery()
	switch step := kit.Vertical(k); {
	case k.Code == input.KeyEscape:
		return true
	case kit.IsEnter(k):
		return p.pick(p.current)
	case step != 0:
		p.move(step)
	case k.Code == input.KeyPageUp:
		p.move(1 - maxRows)
	case k.Code == input.KeyPageDown:
		p.move(maxRows - 1)
	default:
		p.query.Key(k)
	}
	return false
}

func (p *Picker) pick(i int) bool {
	if i >= len(p.shown) {
		return false
	}
	p.shown[i].Do()
	return true
}

// Pointer implements overlay.Modal.
func (p *Picker) Pointer(style *kit.Style, e kit.Pointer) bool {
	p.scroll.Wheel(style, e)
	if !e.Pressed(input.ButtonLeft) {
		return false
	}
	for i := range p.shown {
		if e.At.In(p.scroll.View) && e.At.In(p.row(i)) {
			return p.pick(i)
		}
	}
	return !e.At.In(p.card)
}

func (p *Picker) row(i int) image.Rectangle { return p.scroll.Place(i*p.step, (i+1)*p.step) }

// Draw implements overlay.Modal. The top stays put as the list grows and shrinks.
func (p *Picker) Draw(c kit.Canvas, bounds image.Rectangle) {
	p.followQuery()
	p.step = c.Px(rowHeight)
	height := func(rows int) int { return c.Px(header) + rows*p.step + 2*c.Px(padding) + 3*c.Hairline() }
	bounds = c.Pad(bounds, 12, 12)
	bounds = kit.Centered(bounds, image.Pt(c.Px(width), height(maxRows))).Intersect(bounds)
	p.card = kit.CutTop(&bounds, height(max(len(p.shown), 1)))
	c.Scrim()
	c.Card(p.card, 10)
	list := p.card.Inset(c.Hairline())
	p.query.Draw(c, c.Pad(kit.CutTop(&list, c.Px(header)), 10, 10), true)
	c.Fill(kit.CutTop(&list, c.Hairline()), c.Border, 0)

	list = c.Pad(list, 0, padding)
	p.scroll.Fit(list, len(p.shown)*p.step)
	if p.reveal {
		p.scroll.Reveal(p.current*p.step, (p.current+1)*p.step)
	}
	p.reveal = false
	if len(p.shown) == 0 && p.filtered != "" {
		c.Label(list, "Nothing matches", scene.Body, c.Faint, scene.Center)
	}
	c = c.Clipped(list)
	for i, item := range p.shown {
		if r := c.Pad(p.row(i), padding+2, 0); r.Overlaps(list) {
			drawItem(c, r, item, i == p.current)
		}
	}
	p.scroll.Draw(c)
}

func drawItem(c kit.Canvas, r image.Rectangle, item Item, current bool) {
	if current {
		c.Fill(r, c.Selected, 6)
	}
	r = c.Pad(r, 10, 0)
	if c.TextWidth(item.Label, scene.Body)+c.TextWidth(item.Keys, scene.Small) < r.Dx() {
		c.Trail(&r, item.Keys, scene.Small, c.Dim)
	}
	c.Lead(&r, item.Label, scene.Body, c.Text)
	c.Label(r, item.Detail, scene.Small, c.Dim, scene.Left)
}
