package compose

import (
	"math"
	"unicode/utf8"

	"boringterminal/internal/render/scene"
	"boringterminal/internal/vt/grid"
)

// linear takes an sRGB value to the light that it gives.
var linear = func() (table [256]float32) {
	for i := range table {
		v := float64(i) / 0xff
		table[i] = float32(v / 12.92)
		if v > 0.04045 {
			table[i] = float32(math.Pow((v+0.055)/1.055, 2.4))
		}
	}
	return table
}()

// contrast is WCAG's ratio, from 1 to 21.
func contrast(a, b grid.RGB) float32 {
	light := func(c grid.RGB) float32 { return 0.05 + 0.2126*linear[c.R] + 0.7152*linear[c.G] + 0.0722*linear[c.B] }
	x, y := light(a), light(b)
	return max(x, y) / min(x, y)
}

// contrasting returns fg moved toward white or black, no further than it takes to reach a contrast with bg.
func contrasting(fg, bg grid.RGB, least float32) grid.RGB {
	if contrast(fg, bg) >= least {
		return fg
	}
	// Light text stays the lighter if it can.
	goal, other := grid.RGB{R: 0xff, G: 0xff, B: 0xff}, grid.RGB{}
	if luma(fg) < luma(bg) {
		goal, other = other, goal
	}
	if contrast(goal, bg) < min(least, contrast(other, bg)) {
		goal = other
	}
	var tooLittle uint8
	for step := uint8(0x80); step > 0; step /= 2 {
		if contrast(over(fg, scene.Translucent(goal, tooLittle+step)), bg) < least {
			tooLittle += step
		}
	}
	return over(fg, scene.Translucent(goal, min(tooLittle, 0xfe)+1))
}

// raiseContrast applies a grid's minimum to the unpacked row. It leaves alone the characters
// that are shapes, whose colour is often a neighbour's background on purpose.
func (c *Composer) raiseContrast(least float32) {
	var from, under, to grid.RGB
	known := false
	for i := range c.cells {
		at := &c.cells[i]
		if at.blank() || at.concealed || isShape(c.text[at.start:at.end]) {
			continue
		}
		if !known || at.fg != from || at.bg != under {
			from, under, to, known = at.fg, at.bg, contrasting(at.fg, at.bg, least), true
		}
		if at.underline == at.fg {
			at.underline = to
		}
		at.fg = to
	}
}

func isShape(cluster []byte) bool {
	if len(cluster) < 3 {
		return false
	}
	r, _ := utf8.DecodeRune(cluster)
	return 0x2500 <= r && r <= 0x259f || 0x25e2 <= r && r <= 0x25e5 || 0x2800 <= r && r <= 0x28ff ||
		0xe0b0 <= r && r <= 0xe0d7 || 0x1fb00 <= r && r <= 0x1fbff
}
