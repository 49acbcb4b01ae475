package compose

import (
	"boringterminal/internal/render/scene"
	"boringterminal/internal/vt/grid"
)

func rgb(c scene.Color) grid.RGB { return grid.RGB{R: c.R, G: c.G, B: c.B} }

// luma is how bright c looks, from 0 to 255.
func luma(c grid.RGB) int { return (54*int(c.R) + 183*int(c.G) + 19*int(c.B)) >> 8 }

// over returns the colour that top gives to what is under it.
func over(under grid.RGB, top scene.Color) grid.RGB {
	mix := func(a, b uint8) uint8 { return uint8((int(a)*int(0xff-top.A) + int(b)*int(top.A) + 127) / 0xff) }
	return grid.RGB{R: mix(under.R, top.R), G: mix(under.G, top.G), B: mix(under.B, top.B)}
}

// readableOn returns the preferred colour if it stands out enough from the
// background, and otherwise black or white.
func readableOn(background, preferred grid.RGB) grid.RGB {
	const enough = 80
	switch light := luma(background); {
	case max(light-luma(preferred), luma(preferred)-light) >= enough:
		return preferred
	case light >= 0x80:
		return grid.RGB{}
	}
	return grid.RGB{R: 0xff, G: 0xff, B: 0xff}
}

// alike reports whether a shape of one colour would be lost on the other.
func alike(a, b grid.RGB) bool {
	const enough = 48
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) < enough }
	return near(a.R, b.R) && near(a.G, b.G) && near(a.B, b.B)
}
