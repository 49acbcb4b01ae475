package sidebar

import (
	"image"
	"strconv"

	"boringterminal/internal/action"
	"boringterminal/internal/kit"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/wire"
)

const radius = 6

// Draw adds the sidebar as last arranged.
func (s *Sidebar) Draw(c kit.Canvas) {
	if s.bounds.Empty() {
		return
	}
	c.Fill(s.bounds, c.Sidebar, 0)
	edge := s.bounds
	c.Fill(kit.CutRight(&edge, c.Hairline()), c.Border, 0)
	s.drawFooter(c)
	if s.scroll.View.Empty() {
		return
	}

	c = c.Clipped(s.scroll.View)
	hovered := s.rowAt(s.pointer)
	if s.gesture.kind == dragging || s.gesture.kind == resizing {
		hovered = nil
	}
	for i := range s.rows {
		r := &s.rows[i]
		rect := s.rect(r)
		if !rect.Overlaps(s.scroll.View) {
			continue
		}
		if r.Selected {
			c.Fill(rect, c.Selected, radius)
		} else if r == hovered || s.gesture.kind == dragging && s.gesture.holds(r) {
			c.Fill(rect, c.Hover, radius)
		}
		if r.Session == nil {
			drawHeader(c, r, rect)
		} else {
			s.drawSession(c, r, rect, r == hovered)
		}
		if r.indented() {
			x := rect.Min.X - c.Px(indent/2)
			c.Fill(image.Rect(x, rect.Min.Y-c.Px(rowGap), x+c.Hairline(), rect.Max.Y), c.Border, 0)
		}
		if r.above > 0 && r.last {
			c.Outline(rect.Union(s.rect(&s.rows[i-r.above])), c.Border, radius)
		}
	}
	s.scroll.Draw(c)
	s.drawOutOfView(c)
	if s.gesture.kind == dragging && s.Carried() == 0 {
		c.Fill(s.drop().line, c.Accent, 1)
	}
}

func drawHeader(c kit.Canvas, r *Row, rect image.Rectangle) {
	arrow := "▾"
	if r.Collapsed {
		arrow = "▸"
	}
	c.Label(kit.CutLeft(&rect, c.Px(gutter)), arrow, scene.Body, c.Dim, scene.Center)
	kit.CutRight(&rect, c.Px(10))
	if r.Collapsed {
		c.Trail(&rect, strconv.Itoa(r.Members), scene.Small, c.Faint)
		c.Mark(kit.CutRight(&rect, c.Px(10)), r.Mark)
	}
	c.Label(rect, kit.Safe(r.Group), scene.SmallBold, c.Dim, scene.Left)
}

func (s *Sidebar) drawSession(c kit.Canvas, r *Row, rect image.Rectangle, hovered bool) {
	second := c.Pad(rect, 0, 5)
	first := kit.CutTop(&second, c.Px(18))
	mark := r.Mark
	if s.ShowWorking && r.Session.State == wire.Working {
		mark = max(mark, kit.Working)
	}
	c.Mark(kit.CutLeft(&first, c.Px(gutter)), mark)
	kit.CutLeft(&second, c.Px(gutter))

	right := c.Px(textMargin)
	if hovered && !s.Numbers {
		target := s.closeRect(r)
		c.Cross(target, s.pointer.In(target))
		right = rect.Max.X - target.Min.X + c.Px(2)
	}
	kit.CutRight(&first, right)
	kit.CutRight(&second, right)

	titleColor, detailColor := c.Text, c.Dim
	if s.Numbers && r.Number != 0 {
		keycap := c.Pad(kit.CutRight(&first, c.Px(16)), 0, 1)
		kit.CutRight(&first, c.Px(6))
		c.Box(keycap, scene.Translucent(c.Text, 30), 4, 0)
		c.Label(keycap, strconv.Itoa(r.Number), scene.Small, c.Text, scene.Center)
	}
	if r.Session.ExitCode != nil || r.Session.Unreachable {
		titleColor, detailColor = c.Faint, c.Faint
	}
	w := s.words(c, r)
	// A title that was fitted to the row keeps its room; the aside gives way to the cross and the number.
	aside, font := first, scene.Body
	if r.Session.Link.Name != "" {
		font = scene.BodyBold
	}
	c.Lead(&aside, w.title, font, titleColor)
	if aside.Dx() >= c.TextWidth(w.aside, scene.Small) {
		c.Trail(&aside, w.aside, scene.Small, detailColor)
	}
	c.Trail(&second, w.outcome, scene.Small, detailColor)
	c.Label(second, w.detail, scene.Small, detailColor, scene.Left)
}

// drawOutOfView puts a mark on the top or bottom edge for rows scrolled past
// it, because a session that waits must always show it.
func (s *Sidebar) drawOutOfView(c kit.Canvas) {
	var above, below kit.Mark
	view, reach := s.scroll.View, c.Px(4) // a mark that is cut counts as out of view
	for i := range s.rows {
		r := &s.rows[i]
		switch y := s.rect(r).Min.Y + c.Px(14); {
		case y-reach < view.Min.Y:
			above = max(above, r.Mark)
		case y+reach > view.Max.Y:
			below = max(below, r.Mark)
		}
	}
	view = c.Pad(view, 0, 3)
	pill := func(strip image.Rectangle, arrow string, mark kit.Mark) {
		if mark == kit.NoMark {
			return
		}
		rect := kit.Centered(strip, image.Pt(c.Px(40), strip.Dy()))
		c.Fill(rect, c.Panel, 9)
		c.Outline(rect, c.Border, 9)
		rect = c.Pad(rect, 6, 0)
		c.Mark(kit.CutLeft(&rect, rect.Dx()/2), mark)
		c.Label(rect, arrow, scene.Small, c.Dim, scene.Center)
	}
	pill(kit.CutTop(&view, c.Px(18)), "↑", above)
	pill(kit.CutBottom(&view, c.Px(18)), "↓", below)
}

func (s *Sidebar) drawFooter(c kit.Canvas) {
	if footer := s.footer; s.scroll.Overflows() {
		c.Fill(kit.CutTop(&footer, c.Hairline()), c.Border, 0)
	}
	const label = "New Session"
	rect := s.newRect()
	hovered := s.pointer.In(rect) && s.gesture.kind == resting
	if hovered {
		c.Fill(rect, c.Hover, radius)
	}
	c.Label(kit.CutLeft(&rect, c.Px(gutter)), "+", scene.Body, c.Dim, scene.Center)
	kit.CutRight(&rect, c.Px(10))
	c.Lead(&rect, label, scene.Small, c.Dim)
	if keys := c.Keys.Display(action.NewSession); hovered && c.TextWidth(keys, scene.Small) <= rect.Dx() {
		c.Trail(&rect, keys, scene.Small, c.Faint)
	}
}
