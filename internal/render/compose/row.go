package compose

import (
	"image"

	"boringterminal/internal/font"
	"boringterminal/internal/font/boxes"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/vt/grid"
)

// row emits the backgrounds or the text of one row of a grid, or both.
func (c *Composer) row(g *scene.Grid, row int, layers layer) {
	face := c.setting.typesetter.grid
	size := face.Cell
	c.unpack(g, row, (g.Rect.Dx()+size.X-1)/size.X)
	cursor := g.Cursor
	if cursor.Row != row {
		cursor.Shape = scene.Hidden
	} else if g.Preedit.Text != "" {
		cursor.Col, cursor.Shape = c.overlayPreedit(g, g.Rect.Dx()/size.X), scene.Bar
	}
	first := image.Rectangle{Max: size}.Add(g.Rect.Min).Add(image.Pt(0, row*size.Y))
	cellRect := func(col int) image.Rectangle { return first.Add(image.Pt(col*size.X, 0)) }

	if layers&backgroundLayer != 0 {
		c.backgrounds(rowBounds(g, row, size), first)
	}
	if layers&textLayer == 0 {
		return
	}
	c.out.clip = c.out.clip.Intersect(first.Union(cellRect(len(c.cells)))).Intersect(g.Rect)
	if g.MinContrast > 1 {
		c.raiseContrast(float32(g.MinContrast))
	}
	if cursor.Shape == scene.Hidden {
		cursor.Col = -1
	}
	shapes := face.Shapes()
	if shapes {
		c.shapeRuns(face, cursor.Col)
	}
	if cursor.Col >= 0 && cursor.Col < len(c.cells) {
		if cursor.Col > 0 && c.cells[cursor.Col-1].wide {
			cursor.Col--
		}
		c.cursor(cursor, cellRect(cursor.Col), face.Thickness)
	}
	for col := range c.cells {
		if at := &c.cells[col]; at.attrs != 0 {
			c.decorations(&at.look, cellRect(col), face)
		}
	}
	for col := range c.cells {
		if at := &c.cells[col]; shapes && c.shaped[col] != nil {
			c.out.glyph(c.shaped[col], cellRect(col).Min, scene.Solid(at.fg))
		} else if !at.blank() {
			c.out.glyph(face.Glyph(c.text[at.start:at.end], c.glyphStyle(col)), cellRect(col).Min, scene.Solid(at.fg))
		}
	}
}

// backgrounds fills the unpacked row's cells, of which first is the first. The outer ones reach to the row's bounds.
func (c *Composer) backgrounds(bounds, first image.Rectangle) {
	for col := range c.cells {
		at := &c.cells[col]
		if !at.filled {
			continue
		}
		rect := bounds
		if col > 0 {
			rect.Min.X = first.Min.X + col*first.Dx()
		}
		if col < len(c.cells)-1 {
			rect.Max.X = first.Max.X + col*first.Dx()
		}
		c.out.fill(rect, scene.Solid(at.bg))
	}
}

// followsIcon keeps the last of a series of icons as small as the others.
func (c *Composer) followsIcon(col int) bool {
	return col > 0 && c.cells[col-1].end-c.cells[col-1].start > 2 && font.IsIcon(c.text[c.cells[col-1].start:c.cells[col-1].end])
}

func (c *Composer) glyphStyle(col int) (style font.Style) {
	at := &c.cells[col]
	if at.wide {
		style = font.Wide
	} else if col+1 < len(c.cells) && c.cells[col+1].blank() && !c.followsIcon(col) {
		style = font.Roomy
	}
	if at.attrs&grid.Bold != 0 {
		style |= font.Bold
	}
	if at.attrs&grid.Italic != 0 {
		style |= font.Italic
	}
	if luma(at.fg) > luma(at.bg) {
		style |= font.OnDark
	}
	return style
}

// cursor draws the cursor under its cell's text, and recolours that if need be.
func (c *Composer) cursor(cursor scene.Cursor, rect image.Rectangle, thickness int) {
	at := &c.cells[cursor.Col]
	if alike(cursor.Color, at.bg) { // as in an editor with a light scheme, under the dark theme
		cursor.Color = readableOn(at.bg, at.fg)
	}
	color := scene.Solid(cursor.Color)
	if at.wide {
		rect.Max.X += rect.Dx()
	}
	switch cursor.Shape {
	case scene.Block:
		at.fg, at.bg = readableOn(cursor.Color, at.bg), cursor.Color
		at.underline = at.fg
	case scene.Bar:
		rect.Max.X = rect.Min.X + thickness + 1
	case scene.Underline:
		rect.Min.Y = rect.Max.Y - thickness - 1
	case scene.Hollow:
		c.box(scene.Box{Rect: rect, Color: color, Stroke: float32(thickness)})
		return
	}
	c.out.fill(rect, color)
}

var patterns = [...]boxes.Pattern{
	grid.DoubleUnderline: boxes.Double,
	grid.CurlyUnderline:  boxes.Curly,
	grid.DottedUnderline: boxes.Dotted,
	grid.DashedUnderline: boxes.Dashed,
}

// decorations draws a cell's lines. Blinking is not drawn: nothing here moves.
func (c *Composer) decorations(l *look, rect image.Rectangle, face *font.Face) {
	line := func(top int, color grid.RGB) {
		top += rect.Min.Y
		c.out.fill(image.Rect(rect.Min.X, top, rect.Max.X, top+face.Thickness), scene.Solid(color))
	}
	switch u := l.attrs.Underline(); {
	case u == grid.SingleUnderline:
		line(face.Underline, l.underline)
	case u != grid.NoUnderline && int(u) < len(patterns):
		c.out.glyph(face.Pattern(patterns[u]), rect.Min, scene.Solid(l.underline))
	}
	if l.attrs&grid.Strike != 0 {
		line(face.Strike, l.fg)
	}
	if l.attrs&grid.Overline != 0 {
		line(0, l.fg)
	}
}
