package theme

import "boringterminal/internal/vt/grid"

// Colors are the colours that a theme file or the config chooses, by index in the palette or by slot.
type Colors map[int]grid.RGB

// The slots of the colours that are not in the palette's table.
const (
	Foreground = -1 - iota
	Background
	Cursor
	Selection
)

// IsDark reports whether c is for a dark screen, as a theme is that names no background.
func (c Colors) IsDark() bool {
	ground, ok := c[Background]
	return !ok || Contrast(ground, hex(0xffffff)) > Contrast(ground, hex(0))
}

// Over returns base with these colours in place of its own. The cursor follows the foreground unless it is chosen.
func (c Colors) Over(base Theme) Theme {
	p := base.Palette
	override := func(slot int, color *grid.RGB) {
		if value, ok := c[slot]; ok {
			*color = value
		}
	}
	for i := range p.Colors {
		override(i, &p.Colors[i])
	}
	override(Background, &p.Background)
	override(Foreground, &p.Foreground)
	p.Cursor = p.Foreground
	override(Cursor, &p.Cursor)
	t := fromPalette(p)
	override(Selection, &t.Selection)
	return t
}

// Base returns the one of our two themes that supplies what c leaves out.
func (c Colors) Base() Theme {
	if c.IsDark() {
		return Dark()
	}
	return Light()
}
