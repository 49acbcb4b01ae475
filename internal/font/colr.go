package font

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	gotext "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// maxPaints bounds the work for one glyph, whose paints may refer to each other.
const maxPaints = 8192

// A colrPainter draws a glyph of the COLR table: a tree of shapes, fills and
// transformations. It knows the paints that static emoji fonts use.
type colrPainter struct {
	*shaper
	budget int
}

// layered returns nil if the glyph is not in the COLR table.
func (s *shaper) layered(id gotext.GID, size *sized, style Style) *image.RGBA {
	root, ok := s.face.GlyphDataColor(id)
	extents, _ := s.face.FontHExtents()
	width, height := s.face.HorizontalAdvance(id), extents.Ascender-extents.Descender
	if !ok || width <= 0 || height <= 0 {
		return nil
	}
	canvas := image.NewRGBA(size.pictureRect(width, height, style))
	r := canvas.Rect
	scale := float32(r.Dx()) / width
	p := colrPainter{s, maxPaints}
	p.paint(canvas, root.Paint, matrix{xx: scale, yy: -scale, dx: float32(r.Min.X), dy: float32(r.Min.Y) + extents.Ascender*scale})
	return canvas
}

// paint lays a paint over the canvas; m takes the font's units to its pixels.
func (p *colrPainter) paint(canvas *image.RGBA, paint tables.PaintTable, m matrix) {
	if p.budget--; p.budget < 0 {
		return
	}
	switch t := paint.(type) {
	case tables.PaintColrLayersResolved:
		for _, layer := range t {
			solid := tables.PaintSolid{PaletteIndex: layer.PaletteIndex, Alpha: 1 << 14}
			p.paint(canvas, tables.PaintGlyph{Paint: solid, GlyphID: layer.GlyphID}, m)
		}
	case tables.PaintColrLayers:
		layers, _ := p.face.COLR.LayerList.Resolve(t)
		for _, layer := range layers {
			p.paint(canvas, layer, m)
		}
	case tables.PaintColrGlyph:
		if other, ok := p.face.COLR.Search(t.GlyphID); ok {
			p.paint(canvas, other, m)
		}
	case tables.PaintGlyph:
		shape, _ := p.path(gotext.GID(t.GlyphID))
		shape.transform(m)
		if r := shape.bounds().pixels().Intersect(canvas.Rect); !r.Empty() {
			draw.DrawMask(canvas, r, p.apart(r, t.Paint, m), r.Min, shape.fill(r), r.Min, draw.Over)
		}
	case tables.PaintComposite:
		p.composite(canvas, t, m)
	case tables.PaintSolid:
		draw.Draw(canvas, canvas.Rect, image.NewUniform(p.color(t.PaletteIndex, t.Alpha)), image.Point{}, draw.Over)
	case tables.PaintLinearGradient:
		p.gradient(canvas, t.ColorLine, m, linear(t))
	case tables.PaintRadialGradient:
		p.gradient(canvas, t.ColorLine, m, radial(t))
	default:
		if inner, by := transformed(paint); inner != nil {
			p.paint(canvas, inner, m.after(by))
		}
	}
}

// apart paints on a clear canvas.
func (p *colrPainter) apart(r image.Rectangle, paint tables.PaintTable, m matrix) *image.RGBA {
	canvas := image.NewRGBA(r)
	p.paint(canvas, paint, m)
	return canvas
}

func (p *colrPainter) composite(canvas *image.RGBA, t tables.PaintComposite, m matrix) {
	r := canvas.Rect
	switch t.CompositeMode {
	case tables.CompositeSrcIn:
		draw.DrawMask(canvas, r, p.apart(r, t.SourcePaint, m), r.Min, p.apart(r, t.BackdropPaint, m), r.Min, draw.Over)
	case tables.CompositeDestIn:
		draw.DrawMask(canvas, r, p.apart(r, t.BackdropPaint, m), r.Min, p.apart(r, t.SourcePaint, m), r.Min, draw.Over)
	case tables.CompositeSrcOver:
		p.paint(canvas, t.BackdropPaint, m)
		p.paint(canvas, t.SourcePaint, m)
	default: // emoji use the other modes for shading, which a cell is too small to miss
		p.paint(canvas, t.BackdropPaint, m)
	}
}

// color is grey for an entry outside the palette, which means the text's colour.
func (p *colrPainter) color(entry uint16, alpha tables.Fixed214) color.NRGBA {
	c := tables.ColorRecord{Red: 0x80, Green: 0x80, Blue: 0x80, Alpha: 0xff}
	if palette := p.face.CPAL[0]; int(entry) < len(palette) {
		c = palette[entry]
	}
	return color.NRGBA{R: c.Red, G: c.Green, B: c.Blue, A: uint8(float32(c.Alpha) * min(max(fraction(alpha), 0), 1))}
}

func fraction(v tables.Fixed214) float32 { return float32(v) / (1 << 14) }

// transformed returns what a transforming paint holds, or nil for other kinds.
func transformed(paint tables.PaintTable) (tables.PaintTable, matrix) {
	scaling := func(x, y tables.Fixed214) matrix { return matrix{xx: fraction(x), yy: fraction(y)} }
	rotation := func(halfTurns tables.Fixed214) matrix {
		sin, cos := math.Sincos(float64(fraction(halfTurns)) * math.Pi)
		return matrix{xx: float32(cos), xy: float32(-sin), yx: float32(sin), yy: float32(cos)}
	}
	around := func(x, y int16, m matrix) matrix {
		return translation(float32(x), float32(y)).after(m).after(translation(-float32(x), -float32(y)))
	}
	switch t := paint.(type) {
	case tables.PaintTransform:
		a := t.Transform
		return t.Paint, matrix{xx: a.Xx, xy: a.Xy, dx: a.Dx, yx: a.Yx, yy: a.Yy, dy: a.Dy}
	case tables.PaintTranslate:
		return t.Paint, translation(float32(t.Dx), float32(t.Dy))
	case tables.PaintScale:
		return t.Paint, scaling(t.ScaleX, t.ScaleY)
	case tables.PaintScaleAroundCenter:
		return t.Paint, around(t.CenterX, t.CenterY, scaling(t.ScaleX, t.ScaleY))
	case tables.PaintScaleUniform:
		return t.Paint, scaling(t.Scale, t.Scale)
	case tables.PaintScaleUniformAroundCenter:
		return t.Paint, around(t.CenterX, t.CenterY, scaling(t.Scale, t.Scale))
	case tables.PaintRotate:
		return t.Paint, rotation(t.Angle)
	case tables.PaintRotateAroundCenter:
		return t.Paint, around(t.CenterX, t.CenterY, rotation(t.Angle))
	}
	return nil, matrix{}
}
