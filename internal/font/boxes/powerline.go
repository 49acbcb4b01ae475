package boxes

import (
	"image"
	"math"
	"slices"
)

// powerline draws U+E0B0 to U+E0BF, which come in fours: a solid shape on the
// left, its border, and the two mirrored.
func (c canvas) powerline(r rune) {
	w, h := float64(c.w), float64(c.h)
	border, mirrored := r&1 != 0, r&2 != 0
	var outside func(x, y float64) float64
	switch r &^ 3 {
	case 0xe0b0: // arrow
		upper, lower := side(0, 0, w, h/2), side(w, h/2, 0, h)
		outside = func(x, y float64) float64 { return max(upper(x, y), lower(x, y)) }
	case 0xe0b4: // half a disc
		inset := 0.0
		if border {
			inset = float64(c.light) / 2
		}
		outside = ellipse(w-inset, h/2-inset, h/2)
	case 0xe0b8: // lower corner
		outside = side(0, 0, w, h)
	default: // upper corner
		outside = side(w, 0, 0, h)
	}
	if border {
		c.stroke(outside)
	} else {
		c.shape(outside)
		if r < 0xe0b8 { // meet the neighbour's background along the whole edge
			c.fill(image.Rect(0, 1, 1, c.h-1), 0xff)
		}
	}
	if mirrored {
		for row := range slices.Chunk(c.Pix, c.Stride) {
			slices.Reverse(row)
		}
	}
}

// ellipse approximates the distance outside an ellipse centred on the left edge.
func ellipse(rx, ry, cy float64) func(x, y float64) float64 {
	return func(x, y float64) float64 {
		k := math.Hypot(x/rx, (y-cy)/ry)
		return k * (k - 1) / math.Hypot(x/(rx*rx), (y-cy)/(ry*ry))
	}
}
