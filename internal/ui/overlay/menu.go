package overlay

import (
	"image"
	"slices"

	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/render/scene"
)

// dragReach is how many points a click may slip without choosing an item.
const dragReach = 10

// An Item is a line of a Menu. The zero Item is a separator.
type Item struct {
	Label string
	Keys  string // the shortcut that does the same
	Do    func()
}

// A Menu is a context menu.
type Menu struct {
	at      image.Point
	items   []Item
	rects   []image.Rectangle
	current int
	scroll  kit.Scroll
	reveal  bool
}

// NewMenu returns a menu whose corner is as near to at as the window allows.
func NewMenu(at image.Point, items ...Item) *Menu {
	return &Menu{at: at, items: items, rects: make([]image.Rectangle, len(items)), current: -1}
}

// Field implements Modal.
func (m *Menu) Field() *kit.Field { return nil }

// Key implements Modal.
func (m *Menu) Key(k input.Key) bool {
	if step := kit.Vertical(k); step != 0 {
		if m.current < 0 && step < 0 {
			m.current = 0
		}
		for range m.items {
			m.current = (m.current + step + len(m.items)) % len(m.items)
			if m.items[m.current].Do != nil {
				break
			}
		}
		m.reveal = true
	}
	return k.Code == input.KeyEscape || kit.IsEnter(k) && m.choose()
}

// Pointer implements Modal.
func (m *Menu) Pointer(style *kit.Style, p kit.Pointer) bool {
	m.scroll.Wheel(style, p)
	inside := p.At.In(m.scroll.View)
	m.current = slices.IndexFunc(m.rects, func(r image.Rectangle) bool { return inside && p.At.In(r) })
	if p.Action == input.Release { // of the press that opened the menu: a click, unless it was dragged to an item
		near := image.Rectangle{Min: m.at, Max: m.at}.Inset(-style.Px(dragReach))
		return p.Button == input.ButtonRight && !p.At.In(near) && m.choose()
	}
	return p.Action == input.Press && (m.choose() || !inside)
}

func (m *Menu) choose() bool {
	if m.current < 0 || m.items[m.current].Do == nil {
		return false
	}
	m.items[m.current].Do()
	return true
}

// Draw implements Modal.
func (m *Menu) Draw(c kit.Canvas, bounds image.Rectangle) {
	tops, width := []int{c.Px(5)}, c.Px(160)
	for i, item := range m.items {
		height := 26
		if item.Do == nil {
			height = 9
		}
		tops = append(tops, tops[i]+c.Px(height))
		width = max(width, c.TextWidth(item.Label, scene.Body)+c.TextWidth(item.Keys, scene.Small)+c.Px(56))
	}
	size := image.Pt(min(width, c.Px(380)), tops[len(m.items)]+c.Px(5))
	card := kit.Within(image.Rectangle{Min: m.at, Max: m.at.Add(size)}, c.Pad(bounds, 6, 6))
	c.Card(card, 8)
	m.scroll.Fit(card, size.Y)
	if m.reveal && m.current >= 0 {
		m.scroll.Reveal(tops[m.current], tops[m.current+1])
	}
	m.reveal = false

	c = c.Clipped(card.Inset(c.Hairline()))
	for i, item := range m.items {
		r := c.Pad(m.scroll.Place(tops[i], tops[i+1]), 5, 0)
		if item.Do == nil {
			c.Fill(kit.Centered(r, image.Pt(r.Dx()-c.Px(20), c.Hairline())), c.Border, 0)
			continue
		}
		m.rects[i] = r
		if i == m.current {
			c.Fill(r, c.Selected, 5)
		}
		r = c.Pad(r, 10, 0)
		c.Trail(&r, item.Keys, scene.Small, c.Faint)
		c.Label(r, item.Label, scene.Body, c.Text, scene.Left)
	}
	m.scroll.Draw(c)
}
