// Package boxes draws the shapes that must meet their neighbours exactly: box,
// block, sextant, Braille and Powerline characters, and patterned underlines.
// A font's versions are made for its own line height, and leave seams.
package boxes

import (
	"image"
	"math"
)

// Draw returns r's coverage of a cell, or nil if r is not one of ours.
// Thickness is that of a light line, in pixels.
func Draw(r rune, cell image.Point, thickness int) *image.Alpha {
	var draw func(canvas, rune)
	switch {
	case 0x2500 <= r && r <= 0x257f:
		draw = canvas.line
	case 0x2580 <= r && r <= 0x259f:
		draw = canvas.block
	case 0x2800 <= r && r <= 0x28ff:
		draw = canvas.braille
	case 0xe0b0 <= r && r <= 0xe0bf:
		draw = canvas.powerline
	case 0x1fb00 <= r && r <= 0x1fb3b:
		draw = canvas.sextant
	default:
		return nil
	}
	c := newCanvas(cell, thickness)
	draw(c, r)
	return c.Alpha
}

// Rounded returns the coverage of a rectangle with round corners, which is
// filled if stroke is zero and otherwise outlined on its inside.
func Rounded(size image.Point, radius, stroke float32) *image.Alpha {
	c := newCanvas(size, 0)
	halfW, halfH := float64(size.X)/2, float64(size.Y)/2
	r := min(float64(radius), halfW, halfH)
	for y := range size.Y {
		for x := range size.X {
			dx, dy := math.Abs(float64(x)+0.5-halfW)-halfW+r, math.Abs(float64(y)+0.5-halfH)-halfH+r
			outside := math.Hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - r
			covered := coverage(outside)
			if stroke > 0 {
				covered -= coverage(outside + float64(stroke))
			}
			c.Pix[y*c.Stride+x] = covered
		}
	}
	return c.Alpha
}

type canvas struct {
	*image.Alpha
	w, h  int
	light int // thickness of a line
}

func newCanvas(size image.Point, thickness int) canvas {
	return canvas{image.NewAlpha(image.Rectangle{Max: size}), size.X, size.Y, thickness}
}

func (c canvas) fill(rect image.Rectangle, alpha byte) {
	rect = rect.Intersect(c.Rect)
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		for x := rect.Min.X; x < rect.Max.X; x++ {
			c.Pix[c.PixOffset(x, y)] = alpha
		}
	}
}

// shape adds a smooth shape, given each point's distance outside its border.
func (c canvas) shape(outside func(x, y float64) float64) {
	for y := range c.h {
		for x := range c.w {
			at := &c.Pix[y*c.Stride+x]
			*at = max(*at, coverage(outside(float64(x)+0.5, float64(y)+0.5)))
		}
	}
}

// stroke adds a light line along the border of a shape.
func (c canvas) stroke(outside func(x, y float64) float64) {
	c.shape(func(x, y float64) float64 { return math.Abs(outside(x, y)) - float64(c.light)/2 })
}

// coverage returns how much of a pixel is inside a border that its centre is so far outside.
func coverage(outside float64) byte { return byte(math.Round(255 * min(max(0.5-outside, 0), 1))) }

// side returns the distance from the line through two points, which is positive
// on the left of someone walking from the first to the second.
func side(x0, y0, x1, y1 float64) func(x, y float64) float64 {
	length := math.Hypot(x1-x0, y1-y0)
	return func(x, y float64) float64 { return ((x-x0)*(y1-y0) - (y-y0)*(x1-x0)) / length }
}
