// Package theme holds the colours: a palette for the grid, and the quiet greys of
// everything around it.
package theme

import (
	"math"

	"boringterminal/internal/vt/grid"
)

// A Theme is every colour that the window draws with. It can be compared with ==.
type Theme struct {
	Dark    bool
	Palette grid.Palette

	// MinimumContrast is the ratio to which text in the grid is lightened or darkened, if need be.
	MinimumContrast float64

	// Attention is the orange of the dot and the ring. Nothing else may use it.
	Attention grid.RGB

	// Grounds, and the lines between them.
	Sidebar  grid.RGB
	Hover    grid.RGB // a row under the pointer
	Selected grid.RGB // the selected row, in the sidebar or an overlay
	Panel    grid.RGB // overlays, menus and bars
	Field    grid.RGB // a text field on a panel
	Border   grid.RGB

	// Text on those grounds.
	Text  grid.RGB
	Dim   grid.RGB // second lines and hints
	Faint grid.RGB // exited rows and placeholders
	Error grid.RGB

	// Accent marks a default button, a caret or a drop target.
	Accent grid.RGB

	// Grounds within the grid, on which the default foreground stays readable.
	Selection    grid.RGB
	Match        grid.RGB
	CurrentMatch grid.RGB
}

// Dark returns the dark theme.
func Dark() Theme {
	return fromPalette(palette(0xd8dade, 0x17181b, [16]uint32{
		0x33363c, 0xf0717a, 0x8fcb7e, 0xe0cd78, 0x6fa9f2, 0xc792ea, 0x62c4cf, 0xc3c6cc,
		0x80858f, 0xff8f96, 0xa9e098, 0xf0e196, 0x92c0ff, 0xdcb0f7, 0x86dbe4, 0xf4f5f7,
	}))
}

// Light returns the light theme. Its green, yellow and cyan are as dark as they can be while bars
// such as tmux's and htop's, which put black on them, stay readable. Its whites are greys that show on the ground.
func Light() Theme {
	return fromPalette(palette(0x24272d, 0xfdfdfc, [16]uint32{
		0x0b0c0e, 0xc22a36, 0x2f9644, 0x9c8200, 0x1f62c9, 0x8f3fbf, 0x1192a2, 0x8e939b,
		0x686d77, 0xd43843, 0x2b843c, 0x897400, 0x2b70da, 0x9d4ecd, 0x10808e, 0x7c818a,
	}))
}

// fromPalette derives the greys from p's background and foreground, so that the sidebar
// suits whatever colours the user has chosen.
func fromPalette(p grid.Palette) Theme {
	ground, ink := p.Background, p.Foreground
	grey := func(share float64) grid.RGB { return mix(ground, ink, share) }
	t := Theme{
		Dark:            luminance(ground) < luminance(ink),
		Palette:         p,
		MinimumContrast: 3, // most programs choose their colours for a dark ground
		Attention:       hex(0xff9f0a),
		Sidebar:         grey(0.045),
		Hover:           grey(0.085),
		Selected:        grey(0.135),
		Panel:           ground,
		Field:           grey(0.055),
		Border:          grey(0.16),
		Text:            ink,
		Dim:             grey(0.73),
		Faint:           grey(0.60),
		Error:           p.Colors[1],
		Accent:          p.Colors[4],

		Selection:    mix(ground, p.Colors[4], 0.26),
		Match:        hex(0xf5f0b0),
		CurrentMatch: hex(0xe4dc3c),
	}
	if t.Dark {
		t.MinimumContrast = 1.5 // only what could hardly be seen
		t.Panel, t.Field = grey(0.065), ground
		t.Dim, t.Faint = grey(0.68), grey(0.52)
		t.Match, t.CurrentMatch = hex(0x3b3a1f), hex(0x625f12)
	}
	// A theme of low contrast has little to spare for lesser text and for grounds.
	t.Dim = towards(t.Dim, ink, t.Selected, 4.5)
	t.Faint = towards(t.Faint, t.Dim, t.Selected, 3)
	t.CurrentMatch = towards(t.CurrentMatch, t.Match, ink, min(4.5, Contrast(ink, ground)/2))
	return t
}

// towards moves a colour towards limit until it has some contrast with ground, or gets there.
func towards(color, limit, ground grid.RGB, least float64) grid.RGB {
	const steps = 10
	for step := range steps {
		if moved := mix(color, limit, float64(step)/steps); Contrast(moved, ground) >= least {
			return moved
		}
	}
	return limit
}

// Contrast is WCAG's ratio between two colours, from 1 to 21.
func Contrast(a, b grid.RGB) float64 {
	x, y := luminance(a)+0.05, luminance(b)+0.05
	return max(x, y) / min(x, y)
}

// mix returns the colour that lies the given share, from 0 to 1, of the way from a to b.
func mix(a, b grid.RGB, share float64) grid.RGB {
	channel := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + (float64(b)-float64(a))*share)) }
	return grid.RGB{R: channel(a.R, b.R), G: channel(a.G, b.G), B: channel(a.B, b.B)}
}

// luminance is WCAG's relative luminance, from 0 to 1.
func luminance(c grid.RGB) float64 {
	linear := func(channel uint8) float64 {
		v := float64(channel) / 255
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}

func palette(foreground, background uint32, ansi [16]uint32) grid.Palette {
	var colors [16]grid.RGB
	for i, value := range ansi {
		colors[i] = hex(value)
	}
	return grid.NewPalette(colors, hex(foreground), hex(background))
}

func hex(value uint32) grid.RGB {
	return grid.RGB{R: uint8(value >> 16), G: uint8(value >> 8), B: uint8(value)}
}
