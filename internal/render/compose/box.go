package compose

import (
	"image"
	"math"

	"boringterminal/internal/font"
	"boringterminal/internal/font/boxes"
	"boringterminal/internal/render/scene"
)

const (
	// smallBox is the longest side of a box that is one bitmap. A larger one is
	// four corners, which boxes of any size share, and plain fills between them.
	smallBox  = 64
	maxRadius = 128
	maxShapes = 128 // kept at once
)

type shape struct {
	size           image.Point
	radius, stroke float32
}

func (c *Composer) shape(s shape) *font.Glyph {
	g := c.corners[s]
	if g == nil {
		if c.corners == nil || len(c.corners) >= maxShapes {
			c.corners = map[shape]*font.Glyph{}
		}
		g = font.FromMask(boxes.Rounded(s.size, s.radius, s.stroke))
		c.corners[s] = g
	}
	return g
}

func (c *Composer) box(b scene.Box) {
	r, out := b.Rect, &c.out
	if b.Radius <= 0 && b.Stroke <= 0 {
		out.fill(r, b.Color)
		return
	}
	if max(r.Dx(), r.Dy()) <= smallBox {
		out.glyph(c.shape(shape{r.Size(), b.Radius, b.Stroke}), r.Min, b.Color)
		return
	}
	half := min(r.Dx(), r.Dy()) / 2
	stroke := min(int(math.Ceil(float64(b.Stroke)-0.49)), half, maxRadius)
	if b.Stroke > 0 {
		stroke = max(stroke, 1)
	}
	k := min(max(int(math.Ceil(float64(b.Radius))), stroke), half, maxRadius) // a corner's side
	if k == 0 {
		out.fill(r, b.Color)
		return
	}

	round, clip := c.shape(shape{image.Pt(2*k, 2*k), max(b.Radius, 0), float32(stroke)}), out.clip
	for _, corner := range []image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		origin := r.Min.Add(image.Pt(corner.X*(r.Dx()-2*k), corner.Y*(r.Dy()-2*k)))
		out.clip = clip.Intersect(image.Rect(0, 0, k, k).Add(origin).Add(corner.Mul(k)))
		out.glyph(round, origin, b.Color)
	}
	out.clip = clip

	edge := k // the depth of the strips between the corners
	if stroke > 0 {
		edge = stroke
		out.fill(image.Rect(r.Min.X, r.Min.Y+k, r.Min.X+edge, r.Max.Y-k), b.Color)
		out.fill(image.Rect(r.Max.X-edge, r.Min.Y+k, r.Max.X, r.Max.Y-k), b.Color)
	} else {
		out.fill(image.Rect(r.Min.X, r.Min.Y+k, r.Max.X, r.Max.Y-k), b.Color)
	}
	out.fill(image.Rect(r.Min.X+k, r.Min.Y, r.Max.X-k, r.Min.Y+edge), b.Color)
	out.fill(image.Rect(r.Min.X+k, r.Max.Y-edge, r.Max.X-k, r.Max.Y), b.Color)
}
