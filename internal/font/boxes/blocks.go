package boxes

import (
	"image"
	"math"
)

// part returns n of so many parts of an extent, in whole pixels. Every block
// divides its cell with this, so that complementary ones tile exactly.
func part(extent, n, parts int) int { return (extent*n + parts/2) / parts }

func (c canvas) block(r rune) {
	eighths := func(left, top, right, bottom int) {
		x0, y0 := min(part(c.w, left, 8), c.w-1), min(part(c.h, top, 8), c.h-1)
		c.fill(image.Rect(x0, y0, max(part(c.w, right, 8), 1), max(part(c.h, bottom, 8), 1)), 0xff)
	}
	switch {
	case r == '▀':
		eighths(0, 0, 8, 4)
	case r <= '█':
		eighths(0, int('█'-r), 8, 8)
	case r <= '▏':
		eighths(0, 0, int('▏'-r)+1, 8)
	case r == '▐':
		eighths(4, 0, 8, 8)
	case r <= '▓':
		c.fill(c.Rect, byte(r-'░'+1)*0x40)
	case r == '▔':
		eighths(0, 0, 8, 1)
	case r == '▕':
		eighths(7, 0, 8, 8)
	default:
		quadrants := [...]int{4, 8, 1, 13, 9, 7, 11, 2, 6, 14} // ▖ ▗ ▘ ▙ ▚ ▛ ▜ ▝ ▞ ▟
		c.mosaic(quadrants[r-'▖'], 2)
	}
}

func (c canvas) sextant(r rune) {
	// They count in binary, leaving out the blank and the two half blocks.
	bits := int(r-0x1fb00) + 1
	for _, half := range []int{0b010101, 0b101010} {
		if bits >= half {
			bits++
		}
	}
	c.mosaic(bits, 3)
}

// mosaic fills tiles in two columns, given a bit for each in reading order.
func (c canvas) mosaic(bits, rows int) {
	for i := range 2 * rows {
		if x, y := i%2, i/2; bits>>i&1 != 0 {
			c.fill(image.Rect(part(c.w, x, 2), part(c.h, y, rows), part(c.w, x+1, 2), part(c.h, y+1, rows)), 0xff)
		}
	}
}

func (c canvas) braille(r rune) {
	size := max(min(part(c.w, 1, 4), c.h/4-1), 1)
	places := [8]image.Point{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 1}, {1, 2}, {0, 3}, {1, 3}}
	for i, place := range places {
		if r>>i&1 == 0 {
			continue
		}
		x, y := (c.w*(2*place.X+1)-2*size+2)/4, (c.h*(2*place.Y+1)-4*size+4)/8
		if size < 3 { // too small to look round
			c.fill(image.Rect(x, y, x+size, y+size), 0xff)
			continue
		}
		radius := float64(size) / 2
		c.shape(func(px, py float64) float64 {
			return math.Hypot(px-float64(x)-radius, py-float64(y)-radius) - radius
		})
	}
}
