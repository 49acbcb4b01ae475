package sidebar

import (
	"image"
	"math"

	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/wire"
)

// An Intent is what a gesture asks for. It concerns the session ID or, if that is zero, the group, or else the list.
type Intent struct {
	Kind  Kind
	ID    wire.ID
	Group string
	// Before is the session to Move above, or zero for the end. A session moves into Group.
	Before wire.ID
	// Width is the new one for Resize, in points.
	Width int
}

// A Kind is a kind of Intent.
type Kind uint8

// The intents.
const (
	Nothing Kind = iota
	Select
	Close
	New
	Rename
	Menu
	Toggle // collapse or expand
	Move
	Drop // beside the sidebar, where the pointer is
	Resize
)

// dragDistance is how many points the pointer moves before a click becomes a drag.
const dragDistance = 6

type gestureKind uint8

const (
	resting gestureKind = iota
	pressing
	closing
	dragging
	resizing
)

type gesture struct {
	kind  gestureKind
	from  image.Point
	id    wire.ID
	group string
}

func (g gesture) holds(r *Row) bool {
	if r.Session == nil {
		return g.id == 0 && g.group == r.Group
	}
	return g.id == r.first
}

// Pointer takes an event over the sidebar, or anywhere during a gesture that began on it.
func (s *Sidebar) Pointer(p kit.Pointer) Intent {
	s.pointer = p.At
	if p.WheelY != 0 || p.Action == input.Press {
		s.revealing = false
	}
	switch {
	case p.Action == input.Motion:
		s.scroll.Wheel(s.style, p)
		return s.move(p.At)
	case p.Action == input.Press && s.gesture.kind == resting:
		s.HideDetails()
		return s.press(p)
	case p.Action == input.Release && p.Button == input.ButtonLeft:
		defer s.Cancel()
		return s.release(p.At)
	}
	return Intent{}
}

// Cancel abandons the gesture under way.
func (s *Sidebar) Cancel() { s.gesture = gesture{} }

func (s *Sidebar) press(p kit.Pointer) Intent {
	left, r := p.Button == input.ButtonLeft, s.rowAt(p.At)
	switch {
	case left && s.onGrip(p.At) && p.Clicks == 2:
		return Intent{Kind: Resize, Width: DefaultWidth}
	case left && s.onGrip(p.At):
		s.gesture.kind = resizing
	case left && p.At.In(s.newRect()):
		return Intent{Kind: New}
	case p.Button == input.ButtonRight && r == nil:
		return Intent{Kind: Menu}
	}
	if r == nil {
		return Intent{}
	}
	intent := Intent{Group: r.Group}
	if r.Session != nil {
		intent.ID = r.first
	}
	onCross := intent.ID != 0 && p.At.In(s.closeRect(r))
	switch {
	case p.Button == input.ButtonRight:
		intent.Kind = Menu
	case !left:
	case onCross && p.Clicks > 1: // the next row has just moved under the pointer
	case onCross:
		s.gesture = gesture{kind: closing, id: intent.ID}
	case p.Clicks == 2 && intent.ID != 0:
		intent.Kind = Rename
	default:
		s.gesture = gesture{kind: pressing, from: p.At, id: intent.ID, group: r.Group}
	}
	return intent
}

func (s *Sidebar) move(at image.Point) Intent {
	switch g := &s.gesture; g.kind {
	case resizing:
		width := int(math.Round(float64(at.X-s.bounds.Min.X) / s.style.Scale))
		return Intent{Kind: Resize, Width: min(max(width, MinWidth), MaxWidth)}
	case pressing:
		if max(at.Y-g.from.Y, g.from.Y-at.Y) > s.style.Px(dragDistance) || at.X >= s.bounds.Max.X {
			g.kind = dragging
		}
	}
	return Intent{}
}

// release selects only now, so that dragging a row does not clear its dot.
func (s *Sidebar) release(at image.Point) Intent {
	g, r := s.gesture, s.rowAt(at)
	switch {
	case s.Carried() != 0:
		return Intent{Kind: Drop, ID: g.id}
	case g.kind == dragging && g.id == 0:
		return Intent{Kind: Move, Group: g.group, Before: s.drop().before}
	case g.kind == dragging:
		d := s.drop()
		return Intent{Kind: Move, ID: g.id, Group: d.group, Before: d.before}
	case g.kind == closing && r != nil && g.holds(r) && at.In(s.closeRect(r)):
		return Intent{Kind: Close, ID: g.id}
	case g.kind == pressing && g.id == 0:
		return Intent{Kind: Toggle, Group: g.group}
	case g.kind == pressing:
		return Intent{Kind: Select, ID: g.id}
	}
	return Intent{}
}

// Carried returns the session whose row has been dragged out of the sidebar, or zero.
func (s *Sidebar) Carried() wire.ID {
	if s.gesture.kind != dragging || s.pointer.X < s.bounds.Max.X {
		return 0
	}
	return s.gesture.id
}

// AutoScroll scrolls a step if a row is being dragged past the top or bottom, and reports whether one is.
func (s *Sidebar) AutoScroll() bool {
	past := s.pointer.Y - min(max(s.pointer.Y, s.scroll.View.Min.Y+s.style.Px(margin)), s.scroll.View.Max.Y)
	if s.gesture.kind != dragging || s.Carried() != 0 || past == 0 {
		return false
	}
	s.scroll.By(math.Copysign(float64(s.style.Px(sessionHeight/3)), float64(past)))
	return true
}

// A drop is where a dragged row would land.
type drop struct {
	before wire.ID
	group  string
	line   image.Rectangle
}

// drop finds the gap nearest the pointer that the dragged row may go in. At the
// end of a group, the row that the pointer is over decides between in and out.
func (s *Sidebar) drop() drop {
	var d drop
	gap, y := len(s.rows), 0
	for i := range s.rows {
		r := &s.rows[i]
		rect := s.rect(r)
		if s.pointer.Y < (rect.Min.Y+rect.Max.Y)/2 {
			gap = i
			break
		}
	}
	inside := func(i int) bool {
		return i < len(s.rows) && (s.rows[i].above > 0 || s.gesture.id == 0 && s.rows[i].Session != nil && s.rows[i].Group != "")
	}
	for inside(gap) {
		gap++
	}
	if gap < len(s.rows) {
		next := &s.rows[gap]
		d.before, y = next.first, s.rect(next).Min.Y-s.style.Px(rowGap)
		if next.Session != nil {
			d.group = next.Group
		}
	}
	if gap > 0 {
		previous := &s.rows[gap-1]
		y = s.rect(previous).Max.Y
		if s.pointer.Y < y && s.gesture.id != 0 {
			d.group = previous.Group
		}
	}
	d.line = s.style.Pad(image.Rect(s.bounds.Min.X, y, s.bounds.Max.X, y+s.style.Px(rowGap)), margin, 0)
	if d.group != "" {
		kit.CutLeft(&d.line, s.style.Px(indent+gutter/2))
	}
	return d
}
