package graphics

import "boringterminal/internal/vt/grid"

// delete runs a=d. A capital d key also frees the images left without a placement.
func (l *layer) delete(c *command, ctx Context) {
	target, free := c.target, keepData
	if target >= 'A' && target <= 'Z' {
		target, free = target+'a'-'A', freeData
	}
	cell := grid.Pos{Line: ctx.Top + int64(c.y) - 1, Col: int(c.x) - 1}
	if target == 'c' {
		cell = ctx.Cursor
	}
	onLine := func(p *placement) bool { return p.coversLines(cell.Line, cell.Line+1) }
	atDepth := func(p *placement) bool { return !p.virtual && p.z == int32(c.z) }

	switch target {
	case 0, 'a':
		l.remove(free, func(p *placement) bool {
			root, _ := p.root()
			return !p.virtual && root.virtual || p.coversLines(ctx.Top, ctx.Top+int64(ctx.Rows))
		})
	case 'c', 'p':
		l.remove(free, func(p *placement) bool { return onLine(p) && p.coversColumn(cell.Col) })
	case 'q':
		l.remove(free, func(p *placement) bool { return onLine(p) && p.coversColumn(cell.Col) && atDepth(p) })
	case 'x':
		l.remove(free, func(p *placement) bool { return p.coversColumn(cell.Col) })
	case 'y':
		l.remove(free, onLine)
	case 'z':
		l.remove(free, atDepth)
	case 'r':
		l.deleteByID(max(c.x, 1), c.y, 0, free)
	case 'i', 'n':
		if pic := l.find(c.id, c.number); pic != nil {
			l.deleteByID(pic.id, pic.id, c.placement, free)
		}
	case 'f':
		if pic := l.find(c.id, c.number); pic != nil && len(pic.frames) > 1 {
			pic.deleteFrame(c.r)
			l.bytes -= pic.frameBytes()
		} else if pic != nil && free {
			l.discard(pic)
		}
	}
}

// deleteByID removes the placements of the images from low to high: all of
// them, or those with a placement id.
func (l *layer) deleteByID(low, high, placementID uint32, free bool) {
	l.remove(free, func(p *placement) bool {
		return p.picture.id >= low && p.picture.id <= high && (placementID == 0 || p.id == placementID)
	})
	if free && placementID == 0 {
		for _, pic := range l.pictures {
			pic.gone = pic.id >= low && pic.id <= high
		}
		l.sweep()
	}
}

// coversLines reports whether p is on any line from one up to another. One that
// follows placeholder cells is on none, since only a view knows where they are.
func (p *placement) coversLines(from, to int64) bool {
	root, offset := p.root()
	line := root.at.Line + offset.Line
	return !root.virtual && line+int64(p.first) < to && line+int64(max(p.last, 1)) > from
}

func (p *placement) coversColumn(col int) bool {
	root, offset := p.root()
	left := root.at.Col + offset.Col
	return !root.virtual && col >= left && col < left+p.span.X
}
