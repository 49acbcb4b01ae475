// Package raster blends quads on the CPU, as the GPU's shader would.
package raster

import (
	"image"
	"slices"

	"boringterminal/internal/render/compose"
	"boringterminal/internal/render/scene"
)

// vector is how many pixels a kernel takes at once.
const vector = 8

// A Band is a rectangle of a window's pixels, as 0xAARRGGBB, without padding.
type Band struct {
	Rect image.Rectangle
	Pix  []uint32

	ramp ramp
}

// Paint makes the band the given rectangle, and draws the quads that reach
// into it. The first must be opaque and cover it. It is the plain twin of [Painter.Paint].
func (b *Band) Paint(rect image.Rectangle, quads []compose.Quad) {
	n := rect.Dx() * rect.Dy()
	b.Rect, b.Pix = rect, slices.Grow(b.Pix[:0], n+Spare)[:n]
	for i := range quads {
		b.draw(&quads[i])
	}
}

func (b *Band) draw(q *compose.Quad) {
	switch part := q.Rect.Intersect(b.Rect); {
	case part.Empty():
	case q.Sprite != nil:
		b.sprite(part, q)
	case q.Glyph == nil:
		b.fill(part, q.Color)
	case q.Glyph.Color:
		b.picture(part, q)
	default:
		b.mask(part, q)
	}
}

// row returns the pixels of one row of a rectangle.
func (b *Band) row(rect image.Rectangle, y int) []uint32 {
	start := (y-b.Rect.Min.Y)*b.Rect.Dx() + rect.Min.X - b.Rect.Min.X
	return b.Pix[start : start+rect.Dx()]
}

func (b *Band) fill(rect image.Rectangle, c scene.Color) {
	color := opaque(c.R, c.G, c.B)
	if c.A == 0xff {
		first := b.row(rect, rect.Min.Y)
		if hasKernel && len(first) >= vector {
			fillKernel(&first[0], b.Rect.Dx(), rect.Dx(), rect.Dy(), color)
			return
		}
		for i := range first {
			first[i] = color
		}
		for y := rect.Min.Y + 1; y < rect.Max.Y; y++ {
			copy(b.row(rect, y), first)
		}
		return
	}
	var under, mixed uint32 // most pixels are the same as the one before
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		row := b.row(rect, y)
		for i, pixel := range row {
			if pixel != under {
				under, mixed = pixel, mix(pixel, spread(color), uint64(c.A))
			}
			row[i] = mixed
		}
	}
}

// mask is where the time goes. Its loop never asks whether a pixel of a letter
// is empty, full or between, which is too irregular for the CPU to predict.
func (b *Band) mask(rect image.Rectangle, q *compose.Quad) {
	from, stride := q.GlyphOffset().Add(rect.Min.Sub(q.Rect.Min)), q.Glyph.Rect.Dx()
	start := from.Y*stride + from.X
	glyph := q.Glyph.Pix[start : start+(rect.Dy()-1)*stride+rect.Dx()]
	ink, first := opaque(q.Color.R, q.Color.G, q.Color.B), &b.row(rect, rect.Min.Y)[0]
	if last := len(glyph) - vector; hasKernel && last >= 0 {
		maskKernel(first, b.Rect.Dx(), rect.Dx(), rect.Dy(), ink, uint32(q.Color.A), &glyph[0], &glyph[last], stride)
		return
	}
	color, alpha := spread(ink), uint64(q.Color.A)
	known := b.ramp.prepare(pairing{color, alpha, *first})
	for y := range rect.Dy() {
		row := b.row(rect, rect.Min.Y+y)
		coverage := glyph[y*stride:][:len(row)]
		for i, pixel := range row {
			if pixel == known {
				row[i] = b.ramp.pixels[coverage[i]]
			} else {
				row[i] = mix(pixel, color, covered(coverage[i], alpha))
			}
		}
	}
}

func (b *Band) picture(rect image.Rectangle, q *compose.Quad) {
	from, stride := q.GlyphOffset().Add(rect.Min.Sub(q.Rect.Min)), q.Glyph.Rect.Dx()
	for y := range rect.Dy() {
		row := b.row(rect, rect.Min.Y+y)
		source := q.Glyph.Pix[4*((from.Y+y)*stride+from.X):]
		for i, pixel := range row {
			row[i] = over(pixel, scale(load(source[4*i:]), uint64(q.Color.A)))
		}
	}
}
