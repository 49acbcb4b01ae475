package layout

import (
	"image"
	"math"
	"slices"

	"boringterminal/internal/wire"
)

// A Space is the room that a split fills, in pixels or in cells.
type Space struct {
	Area image.Rectangle
	// Gap is a divider's thickness.
	Gap int
	// Min is the size that each pane keeps, whatever the ratios, while Area has room for all.
	Min image.Point
}

// A Pane is where a session is shown.
type Pane struct {
	ID   ID
	Rect image.Rectangle
}

// A Divider is the gap between the two children of a Node.
type Divider struct {
	// Axis is the one along which it moves: Across for an upright line.
	Axis Axis
	Rect image.Rectangle
	// Area is what it divides.
	Area image.Rectangle
	// Before and After are a pane on each side. They identify it while it moves.
	Before, After ID
}

// Place returns the panes that a window shows while it has selected a session.
func (l *Layout) Place(selected ID, space Space) []Pane {
	if s := l.SplitOf(selected); s != nil && !s.Zoomed {
		return s.Root.Place(space)
	}
	if !l.Has(selected) {
		return nil
	}
	return []Pane{{selected, space.Area}}
}

// Dividers returns those between the panes that Place gives.
func (l *Layout) Dividers(selected ID, space Space) []Divider {
	if s := l.SplitOf(selected); s != nil && !s.Zoomed {
		return s.Root.Dividers(space)
	}
	return nil
}

// Neighbour returns the pane that shares most of one side of id's, zoomed or not, or zero.
func (l *Layout) Neighbour(id ID, side wire.Side) ID {
	s := l.SplitOf(id)
	if s == nil {
		return 0
	}
	// The area is large enough that rounding decides nothing but ties, which go to the first pane.
	const size, rounding = 1 << 20, 4
	panes := s.Root.Place(Space{Area: image.Rect(0, 0, size, size), Min: image.Pt(1, 1)})
	edge := panes[slices.IndexFunc(panes, func(p Pane) bool { return p.ID == id })].Rect
	switch side {
	case wire.Left:
		edge.Min.X, edge.Max.X = edge.Min.X-1, edge.Min.X
	case wire.Right:
		edge.Min.X, edge.Max.X = edge.Max.X, edge.Max.X+1
	case wire.Above:
		edge.Min.Y, edge.Max.Y = edge.Min.Y-1, edge.Min.Y
	default:
		edge.Min.Y, edge.Max.Y = edge.Max.Y, edge.Max.Y+1
	}
	best, longest := ID(0), -rounding
	for _, p := range panes {
		if shared := p.Rect.Intersect(edge); !shared.Empty() && shared.Dx()*shared.Dy() > longest+rounding {
			best, longest = p.ID, shared.Dx()*shared.Dy()
		}
	}
	return best
}

// Place returns the panes in the order of Leaves. With the Dividers they cover the area exactly.
func (n *Node) Place(space Space) []Pane {
	if n.ID != 0 {
		return []Pane{{n.ID, space.Area}}
	}
	first, _, second := n.cut(space)
	return append(n.First.Place(first), n.Second.Place(second)...)
}

// Dividers returns the gaps between the panes, outer ones first.
func (n *Node) Dividers(space Space) []Divider {
	if n.ID != 0 {
		return nil
	}
	first, gap, second := n.cut(space)
	own := Divider{Axis: n.Axis, Rect: gap, Area: space.Area, Before: n.First.Leaves()[0], After: n.Second.Leaves()[0]}
	return slices.Concat([]Divider{own}, n.First.Dividers(first), n.Second.Dividers(second))
}

// MoveTo returns the edit that makes d start at a point.
func (d Divider) MoveTo(at image.Point) wire.Edit {
	gap := d.Axis.of(d.Rect.Size())
	ratio := float64(d.Axis.of(at.Sub(d.Area.Min))+gap) / float64(max(d.Axis.of(d.Area.Size())+gap, 1))
	return wire.Edit{Op: wire.EditDivide, ID: d.Before, Target: d.After, Ratio: ratio}
}

// cut divides space between n's children. Each is counted with a gap after it,
// so that equal shares give equal panes however the run is nested.
func (n *Node) cut(space Space) (first Space, gap image.Rectangle, second Space) {
	length := n.Axis.of(space.Area.Size())
	whole := length + space.Gap
	unit := n.Axis.of(space.Min) + space.Gap
	least, leastAfter := unit*n.First.span(n.Axis), unit*n.Second.span(n.Axis)
	end := min(max(int(math.Round(n.Ratio*float64(whole))), least), whole-leastAfter)
	if least+leastAfter > whole {
		end = whole * least / (least + leastAfter)
	}
	start, end := max(end-space.Gap, 0), min(end, length)
	first, second = space, space
	first.Area, second.Area = n.Axis.slice(space.Area, 0, start), n.Axis.slice(space.Area, end, length)
	return first, n.Axis.slice(space.Area, start, end), second
}

// span returns the most panes that a line along axis can cross.
func (n *Node) span(axis Axis) int {
	switch {
	case n.ID != 0:
		return 1
	case n.Axis == axis:
		return n.First.span(axis) + n.Second.span(axis)
	}
	return max(n.First.span(axis), n.Second.span(axis))
}

func (a Axis) of(p image.Point) int {
	if a == Across {
		return p.X
	}
	return p.Y
}

// slice returns the part of r between two distances along a.
func (a Axis) slice(r image.Rectangle, from, to int) image.Rectangle {
	if a == Across {
		r.Min.X, r.Max.X = r.Min.X+from, r.Min.X+to
	} else {
		r.Min.Y, r.Max.Y = r.Min.Y+from, r.Min.Y+to
	}
	return r
}
