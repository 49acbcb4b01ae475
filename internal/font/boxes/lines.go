package boxes

import (
	"image"
	"math"
)

// A weight is the kind of line that leaves a cell on one side.
type weight uint16

const (
	none weight = iota
	light
	heavy
	double
)

// arms gives the weights of U+2500 onward: a digit each for left, right, up and down.
var arms = [0x80]weight{
	0x1100, 0x2200, 0x0011, 0x0022, 0x1100, 0x2200, 0x0011, 0x0022, // ─ ━ │ ┃ ┄ ┅ ┆ ┇
	0x1100, 0x2200, 0x0011, 0x0022, 0x0101, 0x0201, 0x0102, 0x0202, // ┈ ┉ ┊ ┋ ┌ ┍ ┎ ┏
	0x1001, 0x2001, 0x1002, 0x2002, 0x0110, 0x0210, 0x0120, 0x0220, // ┐ ┑ ┒ ┓ └ ┕ ┖ ┗
	0x1010, 0x2010, 0x1020, 0x2020, 0x0111, 0x0211, 0x0121, 0x0112, // ┘ ┙ ┚ ┛ ├ ┝ ┞ ┟
	0x0122, 0x0221, 0x0212, 0x0222, 0x1011, 0x2011, 0x1021, 0x1012, // ┠ ┡ ┢ ┣ ┤ ┥ ┦ ┧
	0x1022, 0x2021, 0x2012, 0x2022, 0x1101, 0x2101, 0x1201, 0x2201, // ┨ ┩ ┪ ┫ ┬ ┭ ┮ ┯
	0x1102, 0x2102, 0x1202, 0x2202, 0x1110, 0x2110, 0x1210, 0x2210, // ┰ ┱ ┲ ┳ ┴ ┵ ┶ ┷
	0x1120, 0x2120, 0x1220, 0x2220, 0x1111, 0x2111, 0x1211, 0x2211, // ┸ ┹ ┺ ┻ ┼ ┽ ┾ ┿
	0x1121, 0x1112, 0x1122, 0x2121, 0x1221, 0x2112, 0x1212, 0x2221, // ╀ ╁ ╂ ╃ ╄ ╅ ╆ ╇
	0x2212, 0x2122, 0x1222, 0x2222, 0x1100, 0x2200, 0x0011, 0x0022, // ╈ ╉ ╊ ╋ ╌ ╍ ╎ ╏
	0x3300, 0x0033, 0x0301, 0x0103, 0x0303, 0x3001, 0x1003, 0x3003, // ═ ║ ╒ ╓ ╔ ╕ ╖ ╗
	0x0310, 0x0130, 0x0330, 0x3010, 0x1030, 0x3030, 0x0311, 0x0133, // ╘ ╙ ╚ ╛ ╜ ╝ ╞ ╟
	0x0333, 0x3011, 0x1033, 0x3033, 0x3301, 0x1103, 0x3303, 0x3310, // ╠ ╡ ╢ ╣ ╤ ╥ ╦ ╧
	0x1130, 0x3330, 0x3311, 0x1133, 0x3333, 0x0101, 0x1001, 0x1010, // ╨ ╩ ╪ ╫ ╬ ╭ ╮ ╯
	0x0110, 0x0000, 0x0000, 0x0000, 0x1000, 0x0010, 0x0100, 0x0001, // ╰ ╱ ╲ ╳ ╴ ╵ ╶ ╷
	0x2000, 0x0020, 0x0200, 0x0002, 0x1200, 0x0012, 0x2100, 0x0021, // ╸ ╹ ╺ ╻ ╼ ╽ ╾ ╿
}

func (c canvas) line(r rune) {
	a := arms[r-0x2500]
	left, right, up, down := a>>12, a>>8&0xf, a>>4&0xf, a&0xf
	switch {
	case '╭' <= r && r <= '╰':
		c.arc(right != none, down != none)
		return
	case '╱' <= r && r <= '╳':
		c.diagonals(r != '╲', r != '╱')
		return
	}
	across := axis{c, c.w, c.h, image.Rect}
	along := axis{c, c.h, c.w, func(y0, x0, y1, x1 int) image.Rectangle { return image.Rect(x0, y0, x1, y1) }}
	across.arm(false, left, right, up, down)
	across.arm(true, right, left, up, down)
	along.arm(false, up, down, left, right)
	along.arm(true, down, up, left, right)

	dashed := across
	if left == none {
		dashed = along
	}
	switch {
	case '┄' <= r && r <= '┇':
		dashed.cut(3)
	case '┈' <= r && r <= '┋':
		dashed.cut(4)
	case '╌' <= r && r <= '╏':
		dashed.cut(2)
	}
}

// band returns where a line of some weight starts and ends, centred in an extent.
func (c canvas) band(w weight, extent int) (start, end int) {
	thickness := c.light * int(max(w, light))
	start = (extent-c.light)/2 - (thickness-c.light)/2
	return start, start + thickness
}

// An axis lets vertical lines be drawn by the code for horizontal ones.
type axis struct {
	canvas
	length, breadth int
	rect            func(from, side0, to, side1 int) image.Rectangle
}

// arm draws one line from the middle to the cell's near or far edge. It has an
// opposite arm, and meets the two that run across it, before and after.
func (a axis) arm(far bool, own, opposite, before, after weight) {
	if own == none {
		return
	}
	start, end := a.band(max(before, after), a.length)
	// draw stops at the further side of the crossing lines, less an inset.
	draw := func(side0, side1, inset int) {
		if far {
			a.fill(a.rect(start+inset, side0, a.length, side1), 0xff)
		} else {
			a.fill(a.rect(0, side0, end-inset, side1), 0xff)
		}
	}
	// Stopping at the first rail of a double line keeps its channel open.
	insetIf := func(stops bool) int {
		if stops {
			return 2 * a.light
		}
		return 0
	}
	side0, side1 := a.band(own, a.breadth)
	if own == double {
		draw(side0, side0+a.light, insetIf(before == double))
		draw(side1-a.light, side1, insetIf(after == double))
		return
	}
	draw(side0, side1, insetIf(before == double && after == double && opposite == none))
}

// cut breaks a line into dashes, evenly spaced across cells.
func (a axis) cut(dashes int) {
	gap := max(a.length/(3*dashes), 1)
	for i := range dashes + 1 {
		at := (i*a.length+dashes/2)/dashes - (gap+1)/2
		a.fill(a.rect(at, 0, at+gap, a.breadth), 0)
	}
}

// arc draws a round corner whose ends run straight to the cell's edges.
func (c canvas) arc(right, down bool) {
	middle := func(extent int, forward bool) (centre, sign, room float64) {
		start, end := c.band(light, extent)
		centre = float64(start+end) / 2
		if forward {
			return centre, 1, float64(extent) - centre
		}
		return centre, -1, centre
	}
	cx, sx, roomX := middle(c.w, right)
	cy, sy, roomY := middle(c.h, down)
	// The same radius for all four corners, ending before the edge's pixels.
	radius := max(min(roomX, roomY, float64(c.w)-roomX, float64(c.h)-roomY)-0.5, 0)
	c.stroke(func(x, y float64) float64 {
		dx, dy := radius-(x-cx)*sx, radius-(y-cy)*sy
		return math.Hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - radius
	})
}

func (c canvas) diagonals(rising, falling bool) {
	w, h := float64(c.w), float64(c.h)
	if rising {
		c.stroke(side(0, h, w, 0))
	}
	if falling {
		c.stroke(side(0, 0, w, h))
	}
}
