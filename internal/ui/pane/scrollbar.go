package pane

import (
	"image"

	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/view"
)

// barWidth is the points at a pane's right edge that belong to its scrollbar.
const barWidth = 12

// A barDrag is the scrollbar while it is held.
type barDrag struct {
	grip int // the pointer's distance from the thumb's top
	top  int // the first line in view as last asked for, since frames lag
}

// OnScrollbar reports whether a press at a point would scroll. It takes no cell from a view that is at the bottom.
func (p *Pane) OnScrollbar(style *kit.Style, at image.Point) bool {
	frame := p.Frame
	return p.History > 0 && !p.Modes.AlternateScreen && at.In(kit.CutRight(&frame, style.Px(barWidth))) && (p.Offset > 0 || !at.In(p.Grid))
}

// DragScrollbar takes a press on the scrollbar, which centres the thumb there unless it is on it,
// and then each motion. It returns the command that scrolls accordingly, if any.
func (p *Pane) DragScrollbar(style *kit.Style, e kit.Pointer) (view.Command, bool) {
	track, thumb := style.ThumbOf(p.Frame, p.History-p.Offset, p.Rows, p.History+p.Rows)
	if e.Action == input.Press {
		p.bar = barDrag{grip: e.At.Y - thumb.Min.Y, top: p.History - p.Offset}
		if p.bar.grip >= 0 && p.bar.grip < thumb.Dy() {
			return view.Command{}, false
		}
		p.bar.grip = thumb.Dy() / 2
	}
	travel := max(track.Dy()-thumb.Dy(), 1)
	top := min(max(e.At.Y-p.bar.grip-track.Min.Y, 0), travel) * p.History / travel
	by := top - p.bar.top
	p.bar.top = top
	switch top {
	case p.History:
		return view.Command{Op: view.ScrollToBottom}, by != 0
	case 0:
		return view.Command{Op: view.ScrollToTop}, by != 0
	}
	return view.Command{Op: view.Scroll, Count: by}, by != 0
}

// drawScrollbar shows the position while the view is scrolled back, and a thumb to grip under the pointer.
func (p *Pane) drawScrollbar(c kit.Canvas, lit bool) {
	switch {
	case lit && p.History > 0:
		_, thumb := c.ThumbOf(p.Frame, p.History-p.Offset, p.Rows, p.History+p.Rows)
		thumb.Min.X -= c.Px(4)
		c.Fill(thumb, c.Faint, 4)
	case p.Offset > 0:
		c.Thumb(p.Frame, p.History-p.Offset, p.Rows, p.History+p.Rows)
	}
}
