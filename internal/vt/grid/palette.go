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

// PaletteSize is the length of a Palette as bytes.
const PaletteSize = 3 * (256 + 3)

// Append appends p's colours, three bytes each.
func (p *Palette) Append(dst []byte) []byte {
	for _, c := range append(p.Colors[:], p.Foreground, p.Background, p.Cursor) {
		dst = append(dst, c.R, c.G, c.B)
	}
	return dst
}

// ParsePalette reads the PaletteSize bytes that Append wrote.
func ParsePalette(data []byte) Palette {
	at := func(i int) RGB { return RGB{data[3*i], data[3*i+1], data[3*i+2]} }
	p := Palette{Foreground: at(256), Background: at(257), Cursor: at(258)}
	for i := range p.Colors {
		p.Colors[i] = at(i)
	}
	return p
}
