package graphics

import (
	"cmp"
	"image"
	"slices"

	"boringterminal/internal/vt/grid"
)

// A placement shows a part of a picture.
type placement struct {
	picture *picture
	id      uint32
	// A virtual placement is shown wherever placeholder cells name it.
	virtual bool
	parent  *placement
	// at is the top left cell or, with a parent, the offset from the parent's.
	at   grid.Pos
	z    int32
	src  image.Rectangle // within the picture
	span image.Point     // columns and rows covered
	// Rows from first up to last are shown; scrolling within margins cut off the others.
	first, last int

	// dst is in pixels from the top left cell's corner, when cells had the size
	// cell. It follows the cell's size so that zooming keeps an image in its cells.
	dst       image.Rectangle
	cell      image.Point
	stretched bool // it was given both columns and rows, so it has no shape to keep

	gone bool
}

// anchored reports whether p has a position of its own.
func (p *placement) anchored() bool { return !p.virtual && p.parent == nil }

func (p *placement) top() int64    { return p.at.Line + int64(p.first) }
func (p *placement) bottom() int64 { return p.at.Line + int64(p.last) }

// root returns p's furthest ancestor, or p, and p's offset from it.
func (p *placement) root() (*placement, grid.Pos) {
	var offset grid.Pos
	for ; p.parent != nil; p = p.parent {
		offset = plus(offset, p.at)
	}
	return p, offset
}

func plus(a, b grid.Pos) grid.Pos { return grid.Pos{Line: a.Line + b.Line, Col: a.Col + b.Col} }

// tooDeep reports whether p has more than maxDepth ancestors, as in a cycle.
func (p *placement) tooDeep() bool {
	for range maxDepth + 1 {
		p = p.parent
		if p == nil {
			return false
		}
	}
	return true
}

// place runs a=p, or the second half of a=T.
func (s *Store) place(pic *picture, c *command, ctx Context) (Result, failure) {
	l := &s.layers[ctx.Screen]
	p := placement{picture: pic, virtual: c.U != 0, at: ctx.Cursor, z: int32(c.z), cell: ctx.Cell}
	if pic.id != 0 {
		p.id = c.placement
	}
	if err := p.layOut(c); err != "" {
		return Result{}, err
	}
	if c.parent != 0 {
		if p.virtual {
			return Result{}, errVirtual
		}
		p.parent = l.placement(l.byID[c.parent], c.parentPlacement)
		if p.parent == nil {
			return Result{}, errNoParent
		}
		p.at = grid.Pos{Line: int64(int32(c.V)), Col: int(int32(c.H))}
	}

	var result Result
	if p.anchored() && c.C != 1 && p.span != (image.Point{}) {
		result = Result{Move: true, Down: p.span.Y - 1, Col: p.at.Col + p.span.X}
		if result.Col >= ctx.Cols {
			result.Down, result.Col = result.Down+1, 0
		}
	}
	if !s.work.spend(result.Down * lineCost) {
		return Result{}, errBusy
	}
	if err := l.put(p); err != "" {
		return Result{}, err
	}
	return result, ""
}

// layOut works out the source, the destination and the cells covered.
func (p *placement) layOut(c *command) failure {
	bounds := p.picture.bounds()
	size := image.Pt(cmp.Or(int(c.w), bounds.Dx()), cmp.Or(int(c.h), bounds.Dy()))
	p.src = image.Rectangle{Max: size}.Add(image.Pt(int(c.x), int(c.y))).Intersect(bounds)
	if c.c > maxSpan || c.r > maxSpan {
		return errSpan
	}
	if p.src.Empty() {
		return ""
	}

	offset := image.Pt(min(int(c.X), p.cell.X-1), min(int(c.Y), p.cell.Y-1))
	size = p.src.Size()
	box := image.Pt(int(c.c)*p.cell.X, int(c.r)*p.cell.Y).Sub(offset)
	switch {
	case c.c != 0 && c.r != 0:
		size, p.stretched = box, true
	case c.c != 0:
		size = image.Pt(box.X, max(size.Y*box.X/size.X, 1))
	case c.r != 0:
		size = image.Pt(max(size.X*box.Y/size.Y, 1), box.Y)
	}
	p.dst = image.Rectangle{Max: size}.Add(offset)
	p.span = image.Pt((p.dst.Max.X+p.cell.X-1)/p.cell.X, (p.dst.Max.Y+p.cell.Y-1)/p.cell.Y)
	p.last = p.span.Y
	if p.span.X > maxSpan || p.span.Y > maxSpan {
		return errSpan
	}
	return ""
}

// placement returns pic's placement with an id, or its first if the id is 0.
func (l *layer) placement(pic *picture, id uint32) *placement {
	for _, p := range l.placements {
		l.visits++
		if p.picture == pic && (id == 0 || p.id == id) {
			return p
		}
	}
	return nil
}

// put adds p, or replaces the placement with its id and keeps that one's children.
func (l *layer) put(p placement) failure {
	var old *placement
	if p.id != 0 {
		old = l.placement(p.picture, p.id)
	}
	for ancestor := p.parent; ancestor != nil; ancestor = ancestor.parent {
		if ancestor == old {
			return errCycle
		}
	}
	if p.tooDeep() {
		return errTooDeep
	}
	l.moved(&p)
	if old != nil {
		was := *old
		*old = p
		if p.parent == was.parent {
			return ""
		}
		l.visits += maxDepth * len(l.placements)
		if slices.ContainsFunc(l.placements, (*placement).tooDeep) {
			*old = was
			return errTooDeep
		}
		return ""
	}
	l.placements = append(l.placements, &p)
	p.picture.placed++
	if len(l.placements) > maxPlacements {
		l.keepPlacements(len(l.placements) - evictionBatch)
	}
	return ""
}

// keepPlacements removes all but the newest n placements.
func (l *layer) keepPlacements(n int) {
	if excess := len(l.placements) - n; excess > 0 {
		l.remove(keepData, func(*placement) bool { excess--; return excess >= 0 })
	}
}

// moved keeps the layer's shortcuts true after p has been given a position.
func (l *layer) moved(p *placement) {
	l.horizon, l.lowest, l.vacant = min(l.horizon, p.bottom()), max(l.lowest, p.top()), Region{}
}

// Whether remove frees an image that is left with no placement.
const (
	keepData = false
	freeData = true
)

// remove removes the placements that match, asked oldest first, and their
// descendants. An image left with no placement goes too if free is set, if it has
// no id by which to place it again, or if its last placement went with a parent.
func (l *layer) remove(free bool, match func(*placement) bool) {
	found := false
	for _, p := range l.placements {
		p.gone = match(p)
		found = found || p.gone
		l.visits++
		if p.parent != nil {
			l.visits += maxDepth // match may have climbed to its root
		}
	}
	if !found {
		return
	}
	l.placements = slices.DeleteFunc(l.placements, func(p *placement) bool {
		orphan := false
		for ancestor := p.parent; ancestor != nil && !p.gone; ancestor = ancestor.parent {
			orphan = orphan || ancestor.gone
		}
		if !p.gone && !orphan {
			return false
		}
		pic := p.picture
		pic.placed--
		pic.gone = pic.gone || pic.placed == 0 && (free || orphan || pic.id == 0)
		return true
	})
	l.sweep()
}
