package grid

// An RGB is a colour in sRGB.
type RGB struct{ R, G, B uint8 }

// A Palette gives every Color its value.
type Palette struct {
	Colors                         [256]RGB
	Foreground, Background, Cursor RGB
}

// NewPalette returns the sixteen given colours followed by xterm's 6x6x6 cube
// and ramp of greys. The cursor has the foreground's colour.
func NewPalette(ansi [16]RGB, foreground, background RGB) Palette {
	p := Palette{Foreground: foreground, Background: background, Cursor: foreground}
	copy(p.Colors[:], ansi[:])
	levels := [6]uint8{0, 95, 135, 175, 215, 255}
	for i := range 216 {
		p.Colors[16+i] = RGB{levels[i/36], levels[i/6%6], levels[i%6]}
	}
	for i := range uint8(24) {
		grey := 8 + 10*i
		p.Colors[232+i] = RGB{grey, grey, grey}
	}
	return p
}

// Resolve returns c's value, or def if c is the default colour.
func (p *Palette) Resolve(c Color, def RGB) RGB {
	if i, ok := c.Index(); ok {
		return p.Colors[i]
	}
	if rgb, ok := c.RGB(); ok {
		return rgb
	}
	return def
}
