package font

import (
	"image"
	"math"

	"golang.org/x/image/vector"
)

// A point is in pixels, with y growing downward.
type point struct{ x, y float32 }

// A segment continues a contour to its last point, by way of the others as
// Bézier controls. A segment with start set begins a new contour instead.
type segment struct {
	start  bool
	count  int // of points: 1 to 3
	points [3]point
}

func (s *segment) end() point { return s.points[s.count-1] }

// A path is a glyph's contours.
type path []segment

// An outline is the shape of a cluster, with its origin on the baseline.
type outline struct {
	path    path
	advance float32
}

// A matrix is an affine transformation.
type matrix struct{ xx, xy, dx, yx, yy, dy float32 }

func translation(dx, dy float32) matrix { return matrix{xx: 1, yy: 1, dx: dx, dy: dy} }

func (m matrix) apply(p point) point {
	return point{m.xx*p.x + m.xy*p.y + m.dx, m.yx*p.x + m.yy*p.y + m.dy}
}

// after returns the transformation that applies n and then m.
func (m matrix) after(n matrix) matrix {
	origin := m.apply(point{n.dx, n.dy})
	return matrix{
		xx: m.xx*n.xx + m.xy*n.yx, xy: m.xx*n.xy + m.xy*n.yy, dx: origin.x,
		yx: m.yx*n.xx + m.yy*n.yx, yy: m.yx*n.xy + m.yy*n.yy, dy: origin.y,
	}
}

func (m matrix) inverse() matrix {
	det := m.xx*m.yy - m.xy*m.yx
	return matrix{xx: m.yy / det, xy: -m.xy / det, yx: -m.yx / det, yy: m.xx / det}.after(translation(-m.dx, -m.dy))
}

// points visits every point of p, controls included, and lets it be changed.
func (p path) points(yield func(*point) bool) {
	for i := range p {
		for j := range p[i].count {
			if !yield(&p[i].points[j]) {
				return
			}
		}
	}
}

func (p path) transform(m matrix) {
	for at := range p.points {
		*at = m.apply(*at)
	}
}

type bounds struct{ min, max point }

func (p path) bounds() bounds {
	if len(p) == 0 {
		return bounds{}
	}
	b := bounds{p[0].end(), p[0].end()}
	for at := range p.points {
		b.min = point{min(b.min.x, at.x), min(b.min.y, at.y)}
		b.max = point{max(b.max.x, at.x), max(b.max.y, at.y)}
	}
	return b
}

func (b bounds) width() float32  { return b.max.x - b.min.x }
func (b bounds) height() float32 { return b.max.y - b.min.y }
func (b bounds) empty() bool     { return b.width() <= 0 || b.height() <= 0 }

// pixels returns the pixels that b covers noticeably.
func (b bounds) pixels() image.Rectangle {
	const unseen = 0.02
	floor := func(v float32) int { return int(math.Floor(float64(v + unseen))) }
	ceil := func(v float32) int { return int(math.Ceil(float64(v - unseen))) }
	return image.Rectangle{image.Pt(floor(b.min.x), floor(b.min.y)), image.Pt(ceil(b.max.x), ceil(b.max.y))}
}

// curveSteps is how many lines stand for a curve. The rasteriser's own
// flattening is coarse enough to make small round letters lumpy.
const curveSteps = 8

// fill returns how much of each pixel of rect lies inside p.
func (p path) fill(rect image.Rectangle) *image.Alpha {
	r := vector.NewRasterizer(rect.Dx(), rect.Dy())
	left, top := float32(rect.Min.X), float32(rect.Min.Y)
	var pen point
	for _, s := range p {
		switch {
		case s.start:
			r.ClosePath()
			r.MoveTo(s.end().x-left, s.end().y-top)
		case s.count == 1:
			r.LineTo(s.end().x-left, s.end().y-top)
		default:
			for step := range curveSteps {
				at := s.along(pen, float32(step+1)/curveSteps)
				r.LineTo(at.x-left, at.y-top)
			}
		}
		pen = s.end()
	}
	r.ClosePath()
	mask := image.NewAlpha(r.Bounds())
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	mask.Rect = rect
	return mask
}

// along evaluates the curve that leads from one point through s, by de Casteljau's method.
func (s *segment) along(from point, t float32) point {
	p := [4]point{from, s.points[0], s.points[1], s.points[2]}
	for n := s.count; n > 0; n-- {
		for i := range n {
			p[i] = point{p[i].x + (p[i+1].x-p[i].x)*t, p[i].y + (p[i+1].y-p[i].y)*t}
		}
	}
	return p[0]
}
