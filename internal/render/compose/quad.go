package compose

import (
	"image"

	"boringterminal/internal/font"
	"boringterminal/internal/render/scene"
)

// A Quad is a rectangle of plain colour, of a glyph or of a sprite.
type Quad struct {
	Rect   image.Rectangle
	Color  scene.Color // of a fill or a glyph; only its alpha applies to a glyph in colour
	Glyph  *font.Glyph
	Sprite *scene.Sprite
	Origin image.Point // the point that Glyph.Rect or Sprite.Dst is measured from
}

// GlyphOffset returns the pixel of the glyph's bitmap that is at Rect.Min.
func (q *Quad) GlyphOffset() image.Point { return q.Rect.Min.Sub(q.Origin).Sub(q.Glyph.Rect.Min) }

// SpritePoint returns the place in the sprite's image, measured from its top
// left corner, that lies under a place in the window.
func (q *Quad) SpritePoint(x, y float64) (u, v float64) {
	src, dst := q.Sprite.Src.Sub(q.Sprite.Image.Rect.Min), q.Sprite.Dst.Add(q.Origin)
	u = float64(src.Min.X) + (x-float64(dst.Min.X))*float64(src.Dx())/float64(dst.Dx())
	v = float64(src.Min.Y) + (y-float64(dst.Min.Y))*float64(src.Dy())/float64(dst.Dy())
	return u, v
}

// A batch collects the quads of one region.
type batch struct {
	quads        []Quad
	region, clip image.Rectangle
	lacking      bool
}

func (b *batch) start(region image.Rectangle) {
	b.quads, b.region, b.clip = b.quads[:0], region, region
}

func (b *batch) fill(rect image.Rectangle, color scene.Color) {
	rect = rect.Intersect(b.clip)
	if rect.Empty() || color.A == 0 {
		return
	}
	if color.A == 0xff && rect == b.region {
		b.quads = b.quads[:0] // all hidden
	}
	if n := len(b.quads); n > 0 { // a run of cells becomes one quad
		last := &b.quads[n-1]
		if last.Glyph == nil && last.Sprite == nil && last.Color == color &&
			last.Rect.Max == image.Pt(rect.Min.X, rect.Max.Y) && last.Rect.Min.Y == rect.Min.Y {
			last.Rect.Max = rect.Max
			return
		}
	}
	b.quads = append(b.quads, Quad{Rect: rect, Color: color})
}

// glyph takes nil for one that is still being found.
func (b *batch) glyph(g *font.Glyph, origin image.Point, color scene.Color) {
	if g == nil {
		b.lacking = true
	} else if rect := g.Rect.Add(origin).Intersect(b.clip); !rect.Empty() {
		b.quads = append(b.quads, Quad{Rect: rect, Color: color, Glyph: g, Origin: origin})
	}
}
