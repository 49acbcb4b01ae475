package inbox

import (
	"image"

	"boringterminal/internal/action"
	"boringterminal/internal/kit"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/ui/pane"
)

// preview is the chosen session's screen, live, at whatever size that has.
type preview struct {
	pane    *pane.Pane // nil if none is chosen
	cell    image.Point
	preedit scene.Preedit
	frame   image.Rectangle
}

// SetPreview gives the inbox the pane of the Chosen session, or nil, and what an input method is composing.
func (b *Inbox) SetPreview(p *pane.Pane, cell image.Point, preedit scene.Preedit) {
	b.preview.pane, b.preview.cell, b.preview.preedit = p, cell, preedit
}

func (b *Inbox) drawPreview(c kit.Canvas, frame image.Rectangle) {
	v := &b.preview
	v.frame = frame
	c.Fill(frame, c.Palette.Background, 0)
	if v.pane == nil || frame.Empty() {
		return
	}
	v.pane.Put(pane.Fit(c.Style, frame, v.cell))
	opts := pane.DrawOptions{HasKeyboard: b.answer.on}
	if b.answer.on {
		opts.Preedit = v.preedit
	}
	v.pane.Draw(c, opts)
	if b.answer.on {
		c.Outline(frame, c.Accent, 0)
	}
}

// drawFooter says where keys go.
func (b *Inbox) drawFooter(c kit.Canvas, r image.Rectangle) {
	r = c.Pad(r, 14, 0)
	if !b.answer.on {
		c.Label(r, "Tab answers here · Enter goes there · Esc closes", scene.Small, c.Dim, scene.Left)
		return
	}
	if keys := c.Keys.Display(action.Inbox); keys != "" {
		c.Trail(&r, keys+" leaves", scene.Small, c.Dim)
	}
	text := "Your keys go to this session"
	if i := b.index(); i >= 0 && b.shown[i].Guarding || b.answer.refused {
		text = "Not sent: this question has only just come up"
	}
	c.Lead(&r, text, scene.Small, c.Text)
	if keys := c.Keys.Display(action.NextSession); keys != "" {
		c.Label(r, "· "+keys+" skips it", scene.Small, c.Dim, scene.Left)
	}
}
