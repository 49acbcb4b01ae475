// Package icon draws the application's icon: a prompt, and the orange dot.
package icon

import (
	"image"
	"image/color"
	"math"
)

// A shape gives a point's distance from its edge, negative inside, on a
// canvas 1,024 units square.
type shape func(x, y float64) float64

// The tile follows Apple's icon grid: 824 units wide, corners of 185.
var layers = []struct {
	shape shape
	color color.NRGBA
}{
	{tile(412, 185), color.NRGBA{0x48, 0x4A, 0x50, 0xFF}},
	{tile(402, 175), color.NRGBA{0x1E, 0x1F, 0x23, 0xFF}},
	{stroke(280, 470, 420, 590, 36), ink},
	{stroke(420, 590, 280, 710, 36), ink},
	{stroke(530, 710, 700, 710, 36), ink},
	{stroke(716, 308, 716, 308, 88), color.NRGBA{0xFF, 0x9F, 0x0A, 0xFF}},
}

var ink = color.NRGBA{0xE8, 0xE8, 0xEA, 0xFF}

// Draw returns the icon at size by size pixels.
func Draw(size int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, size, size))
	unit := 1024 / float64(size)
	for y := range size {
		for x := range size {
			img.SetNRGBA(x, y, pixel((float64(x)+0.5)*unit, (float64(y)+0.5)*unit, unit))
		}
	}
	return img
}

// pixel blends the layers at a point. The first holds all the others, so it
// alone decides the opacity.
func pixel(x, y, unit float64) color.NRGBA {
	coverage := func(s shape) float64 { return min(1, max(0, 0.5-s(x, y)/unit)) }
	c := layers[0].color
	c.A = uint8(255 * coverage(layers[0].shape))
	for _, l := range layers[1:] {
		a := coverage(l.shape)
		mix := func(under, over uint8) uint8 { return uint8(float64(under)*(1-a) + float64(over)*a + 0.5) }
		c.R, c.G, c.B = mix(c.R, l.color.R), mix(c.G, l.color.G), mix(c.B, l.color.B)
	}
	return c
}

// tile is a centred square with round corners.
func tile(half, radius float64) shape {
	return func(x, y float64) float64 {
		dx, dy := math.Abs(x-512)-half+radius, math.Abs(y-512)-half+radius
		return math.Hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - radius
	}
}

// stroke is a line with round ends; one of no length is a disc.
func stroke(x0, y0, x1, y1, radius float64) shape {
	dx, dy := x1-x0, y1-y0
	return func(x, y float64) float64 {
		t := min(1, max(0, ((x-x0)*dx+(y-y0)*dy)/max(dx*dx+dy*dy, 1)))
		return math.Hypot(x-x0-t*dx, y-y0-t*dy) - radius
	}
}
