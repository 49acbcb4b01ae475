package overlay

import (
	"image"
	"strings"

	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/render/scene"
)

// A Dialog asks before something is done, or asks for a name. Its text must be disarmed.
type Dialog struct {
	Title string
	Body  string
	// Quote is shown whole, wrapped, and scrolled if need be: a link's target or a paste's first lines.
	Quote []string
	// Input, if not nil, is a text field.
	Input *kit.Field
	// Suggestions are listed under Input, as far as they contain its text. The arrows and a click fill it in.
	Suggestions []string
	// Verb labels the button that calls Accept.
	Verb   string
	Accept func()
	// OnCancel makes Cancel the button that Enter presses.
	OnCancel bool

	card, accept, cancel image.Rectangle
	list                 suggestions
	scroll               kit.Scroll
	wrapped              []string
	wrappedTo            int
}

// Field implements Modal.
func (d *Dialog) Field() *kit.Field { return d.Input }

// Key implements Modal.
func (d *Dialog) Key(k input.Key) bool {
	switch {
	case k.Code == input.KeyEscape:
		return true
	case kit.IsEnter(k):
		if !d.OnCancel {
			d.Accept()
		}
		return true
	case k.Code == input.KeyTab, d.Input == nil && (k.Code == input.KeyLeft || k.Code == input.KeyRight):
		d.OnCancel = !d.OnCancel
	case d.Input != nil && kit.Vertical(k) != 0:
		d.list.step(d.Suggestions, d.Input, kit.Vertical(k))
	case d.Input != nil:
		d.Input.Key(k)
	default:
		d.scroll.By(float64(kit.Vertical(k) * d.scroll.View.Dy() / 2))
	}
	return false
}

// Pointer implements Modal.
func (d *Dialog) Pointer(style *kit.Style, p kit.Pointer) bool {
	d.scroll.Wheel(style, p)
	d.list.scroll.Wheel(style, p)
	// A second click belongs to whatever opened the dialog, and answers nothing.
	if !p.Pressed(input.ButtonLeft) || p.Clicks > 1 {
		return false
	}
	if d.Input != nil && d.list.click(d.Input, p.At) || p.At.In(d.accept) {
		d.Accept()
		return true
	}
	return p.At.In(d.cancel) || !p.At.In(d.card)
}

// Draw implements Modal.
func (d *Dialog) Draw(c kit.Canvas, bounds image.Rectangle) {
	const padding, gap, control = 20, 12, 30
	bounds = c.Pad(bounds, 12, 12)
	width := min(c.Px(420), bounds.Dx())
	inner := width - 2*c.Px(padding)
	body := c.Wrap(d.Body, scene.Body, inner)
	quote := d.wrapQuote(c.Style, inner-2*c.Px(10))

	height := 2*c.Px(padding) + c.Px(lineHeight) + c.Px(gap+4+control)
	if len(body) > 0 {
		height += c.Px(6) + len(body)*c.Px(lineHeight)
	}
	if len(quote) > 0 {
		height += c.Px(gap) + 2*c.Px(8) + len(quote)*c.Px(lineHeight)
	}
	if d.Input != nil {
		height += c.Px(gap) + c.Px(control) + suggestionsHeight(c.Style, d.Suggestions)
	}
	d.card = kit.Centered(bounds, image.Pt(width, min(height, bounds.Dy())))
	d.card = d.card.Sub(image.Pt(0, (d.card.Min.Y-bounds.Min.Y)/3))
	c.Scrim()
	c.Card(d.card, cardRadius)

	rest := c.Pad(d.card, padding, padding)
	d.drawButtons(c, kit.CutBottom(&rest, c.Px(control)))
	kit.CutBottom(&rest, c.Px(gap+4))
	c.Label(kit.CutTop(&rest, c.Px(lineHeight)), d.Title, scene.BodyBold, c.Text, scene.Left)
	if len(body) > 0 {
		kit.CutTop(&rest, c.Px(6))
	}
	for _, line := range body {
		c.Label(kit.CutTop(&rest, c.Px(lineHeight)), line, scene.Body, c.Dim, scene.Left)
	}
	kit.CutTop(&rest, c.Px(gap))
	if d.Input != nil {
		d.Input.Draw(c, kit.CutTop(&rest, c.Px(control)), true)
		d.list.draw(c, rest, d.Suggestions, d.Input)
	} else if len(quote) > 0 && !rest.Empty() {
		d.drawQuote(c, rest, quote)
	}
}

// wrapQuote remembers its result, since a link can be thousands of bytes long.
func (d *Dialog) wrapQuote(style *kit.Style, width int) []string {
	if d.wrappedTo != width {
		d.wrapped, d.wrappedTo = nil, width
		for _, line := range d.Quote {
			if strings.TrimSpace(line) == "" {
				line = " "
			}
			d.wrapped = append(d.wrapped, style.Wrap(line, scene.Small, width)...)
		}
	}
	return d.wrapped
}

func (d *Dialog) drawQuote(c kit.Canvas, box image.Rectangle, lines []string) {
	c.Fill(box, c.Field, 6)
	c.Outline(box, c.Border, 6)
	pad, step := c.Px(8), c.Px(lineHeight)
	d.scroll.Fit(box, 2*pad+len(lines)*step)
	c = c.Clipped(box.Inset(c.Hairline()))
	for i, line := range lines {
		c.Label(c.Pad(d.scroll.Place(pad+i*step, pad+(i+1)*step), 10, 0), line, scene.Small, c.Text, scene.Left)
	}
	d.scroll.Draw(c)
}

func (d *Dialog) drawButtons(c kit.Canvas, row image.Rectangle) {
	button := func(label string, isDefault bool) image.Rectangle {
		r := kit.CutRight(&row, max(c.TextWidth(label, scene.Body)+c.Px(28), c.Px(80)))
		kit.CutRight(&row, c.Px(8))
		ground, ink := c.Selected, c.Text
		if isDefault {
			ground, ink = c.Text, c.Panel
		}
		c.Fill(r, ground, 6)
		c.Label(r, label, scene.Body, ink, scene.Center)
		return r
	}
	d.accept = button(d.Verb, !d.OnCancel)
	d.cancel = button("Cancel", d.OnCancel)
}
