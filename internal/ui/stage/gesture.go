package stage

import (
	"image"

	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/layout"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/wire"
)

// grip is the points on either side of a divider that drag it.
const grip = 3

func (s *Stage) dividerAt(at image.Point) (layout.Divider, bool) {
	for _, d := range s.dividers {
		if at.In(d.Rect.Inset(-s.style.Px(grip)).Intersect(s.Area)) {
			return d, true
		}
	}
	return layout.Divider{}, false
}

// OnDivider reports whether a press at a point would drag a divider.
func (s *Stage) OnDivider(at image.Point) bool {
	_, on := s.dividerAt(at)
	return on
}

// Shape returns the pointer's shape over a divider, or while it drags one.
func (s *Stage) Shape(at image.Point, dragging bool) kit.Shape {
	d := s.dragged
	if !dragging {
		d, _ = s.dividerAt(at)
	}
	if d.Axis == layout.Down {
		return kit.ResizeUpright
	}
	return kit.ResizeSideways
}

// Drag takes a press on a divider and the events until its release. A double click evens the panes out.
func (s *Stage) Drag(p kit.Pointer) (wire.Edit, bool) {
	switch {
	case p.Pressed(input.ButtonLeft) && p.Clicks == 2:
		s.dragged = layout.Divider{}
		return wire.Edit{Op: wire.EditEven, ID: s.selected}, true
	case p.Action == input.Press:
		s.dragged, _ = s.dividerAt(p.At)
	case p.Action == input.Motion:
		for _, d := range s.dividers { // it has gone if a pane has closed
			if d.Before == s.dragged.Before && d.After == s.dragged.After {
				return d.MoveTo(p.At), true
			}
		}
	}
	return wire.Edit{}, false
}

// Drop returns the edit for a session's row dropped at a point: it becomes a pane on the nearest edge of the one there.
func (s *Stage) Drop(id wire.ID, at image.Point) (wire.Edit, bool) {
	target := s.At(at)
	if target == nil || target.ID == id {
		return wire.Edit{}, false
	}
	// The diagonals divide a pane among its edges, whatever its shape.
	size, offset := target.Frame.Size(), at.Sub(target.Frame.Min)
	x, y := offset.X*size.Y, offset.Y*size.X
	edit := wire.Edit{Op: wire.EditSplit, ID: id, Target: target.ID}
	switch belowFalling, belowRising := y > x, x+y > size.X*size.Y; {
	case belowFalling && belowRising:
		edit.Side = wire.Below
	case belowFalling:
		edit.Side = wire.Left
	case belowRising:
		edit.Side = wire.Right
	default:
		edit.Side = wire.Above
	}
	return edit, true
}

// DrawDrop shades the room that a session would take if its row were dropped at a point.
func (s *Stage) DrawDrop(c kit.Canvas, id wire.ID, at image.Point) {
	edit, ok := s.Drop(id, at)
	after := s.layout.Clone()
	if ok && after.Apply(edit) == nil {
		room := c.Pad(s.placeIn(after, id).Rect, 4, 4)
		c.Box(room, scene.Translucent(c.Accent, 50), 8, 0)
		c.Outline(room, c.Accent, 8)
	}
}
