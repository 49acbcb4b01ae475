package font

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/go-text/typesetting/font/opentype/tables"
)

// A ramp gives a point's place along a gradient, or NaN if it is not painted.
type ramp func(x, y float64) float64

// linear runs from point 0 to point 1, and is constant toward point 2.
func linear(t tables.PaintLinearGradient) ramp {
	x0, y0 := float64(t.X0), float64(t.Y0)
	across := func(x, y float64) float64 { return (x-x0)*(float64(t.Y2)-y0) - (y-y0)*(float64(t.X2)-x0) }
	whole := across(float64(t.X1), float64(t.Y1))
	return func(x, y float64) float64 { return across(x, y) / whole }
}

// radial finds the last circle through a point, as one circle grows into another.
func radial(t tables.PaintRadialGradient) ramp {
	x0, y0, r0 := float64(t.X0), float64(t.Y0), float64(t.Radius0)
	dx, dy, dr := float64(t.X1)-x0, float64(t.Y1)-y0, float64(t.Radius1)-r0
	a := dx*dx + dy*dy - dr*dr
	return func(x, y float64) float64 {
		x, y = x-x0, y-y0
		b, c := x*dx+y*dy+r0*dr, x*x+y*y-r0*r0
		if a == 0 {
			return c / (2 * b)
		}
		root := math.Copysign(math.Sqrt(b*b-a*c), a)
		for _, at := range []float64{(b + root) / a, (b - root) / a} {
			if r0+at*dr >= 0 {
				return at
			}
		}
		return math.NaN()
	}
}

func (p *colrPainter) gradient(canvas *image.RGBA, line tables.ColorLine, m matrix, along ramp) {
	stops := slices.Clone(line.ColorStops)
	if len(stops) == 0 {
		return
	}
	slices.SortStableFunc(stops, func(a, b tables.ColorStop) int { return cmp.Compare(a.StopOffset, b.StopOffset) })
	first, last := float64(fraction(stops[0].StopOffset)), float64(fraction(stops[len(stops)-1].StopOffset))
	inverse, r := m.inverse(), canvas.Rect
	layer := image.NewNRGBA(r)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			from := inverse.apply(point{float32(x) + 0.5, float32(y) + 0.5})
			at := along(float64(from.x), float64(from.y))
			switch span := last - first; line.Extend {
			case tables.ExtendRepeat:
				at -= span * math.Floor((at-first)/span)
			case tables.ExtendReflect:
				at = first + math.Abs(math.Remainder(at-first, 2*span))
			}
			if !math.IsNaN(at) {
				layer.SetNRGBA(x, y, p.colorAt(stops, float32(at)))
			}
		}
	}
	draw.Draw(canvas, r, layer, r.Min, draw.Over)
}

func (p *colrPainter) colorAt(stops []tables.ColorStop, at float32) color.NRGBA {
	next := 0
	for next < len(stops) && fraction(stops[next].StopOffset) <= at {
		next++
	}
	before, after := stops[max(next-1, 0)], stops[min(next, len(stops)-1)]
	a, b := p.color(before.PaletteIndex, before.Alpha), p.color(after.PaletteIndex, after.Alpha)
	if before.StopOffset == after.StopOffset {
		return a
	}
	share := (at - fraction(before.StopOffset)) / (fraction(after.StopOffset) - fraction(before.StopOffset))
	mix := func(a, b uint8) uint8 { return uint8(float32(a) + (float32(b)-float32(a))*share + 0.5) }
	return color.NRGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: mix(a.A, b.A)}
}
