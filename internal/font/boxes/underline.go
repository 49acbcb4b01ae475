package boxes

import (
	"image"
	"math"
)

// A Pattern is an underline that repeats in every cell.
type Pattern uint8

// The patterns.
const (
	Double Pattern = iota
	Curly
	Dotted
	Dashed
)

// Underline returns one cell of a pattern. Top and thickness are those of a
// plain underline; a taller pattern is raised as far as it must be to fit.
func Underline(pattern Pattern, cell image.Point, top, thickness int) *image.Alpha {
	height := thickness
	if pattern == Double || pattern == Curly {
		height = 3 * thickness
	}
	c := newCanvas(image.Pt(cell.X, height), thickness)
	switch pattern {
	case Double:
		c.fill(c.Rect, 0xff)
		c.fill(image.Rect(0, thickness, c.w, 2*thickness), 0)
	case Curly:
		amplitude, frequency := float64(thickness), 2*math.Pi/float64(c.w)
		c.stroke(func(x, y float64) float64 {
			sin, cos := math.Sincos((x - 0.5) * frequency)
			return (y - float64(height)/2 - amplitude*cos) / math.Hypot(1, amplitude*frequency*sin)
		})
	case Dotted:
		dots := max(c.w/(2*thickness), 1)
		for i := range dots {
			x := i * c.w / dots
			c.fill(image.Rect(x, 0, x+thickness, height), 0xff)
		}
	case Dashed:
		c.fill(image.Rect(part(c.w, 1, 8), 0, part(c.w, 6, 8), height), 0xff)
	}
	c.Rect = c.Rect.Add(image.Pt(0, min(top, cell.Y-height)))
	return c.Alpha
}
