package attach

import (
	"image/color"

	"boringterminal/internal/attach/paint"
	"boringterminal/internal/view"
	"boringterminal/internal/vt/grid"
)

// A colorFit fits a screen's colours to the terminal, whose own theme is used where it can be.
// But programs choose colours that suit the session's background, and on the opposite one
// an agent's question can be black on black. There the session's whole palette is used.
type colorFit struct {
	screen *view.Screen
	// unknown says that the terminal has not told its background.
	unknown, opposite bool
}

func fitColors(s *view.Screen, background color.Color) colorFit {
	dark := func(c color.Color) bool { return paint.Lightness(c) < 128 }
	own := s.Palette.Background
	opposite := background != nil && dark(background) != dark(color.RGBA{own.R, own.G, own.B, 0xff})
	return colorFit{screen: s, unknown: background == nil, opposite: opposite && s.Rows > 0}
}

func direct(c grid.RGB) grid.Color { return grid.Direct(c.R, c.G, c.B) }

func (f colorFit) style(style grid.Style) grid.Style {
	p := &f.screen.Palette
	if f.screen.Reverse {
		style.Attrs ^= grid.Inverse
	}
	switch index, indexed := style.Bg.Index(); {
	case f.opposite:
		style.Fg, style.Bg = direct(p.Resolve(style.Fg, p.Foreground)), direct(p.Resolve(style.Bg, p.Background))
	case f.unknown && style.Fg == 0 && style.Bg != 0 && (!indexed || index >= 16):
		style.Fg = direct(p.Foreground)
	}
	return style
}

func (f colorFit) cursor() grid.Color {
	if f.opposite {
		return direct(f.screen.Palette.Cursor)
	}
	return 0
}
