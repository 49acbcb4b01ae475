package attach

import (
	"image/color"

	"boringterminal/internal/attach/paint"
	"boringterminal/internal/view"
	"boringterminal/internal/vt/grid"
)

func isDark(c color.Color) bool { return paint.Lightness(c) < 128 }

// restyler returns what fits a screen's styles to a terminal with this background, which is nil if unknown.
//
// The terminal's own theme is used where it can be. But programs choose colours that suit the
// session's background, and on the opposite one an agent's question can be black on black.
func restyler(s *view.Screen, background color.Color) func(grid.Style) grid.Style {
	p := &s.Palette
	own := func(c grid.Color, fallback grid.RGB) grid.Color {
		rgb := p.Resolve(c, fallback)
		return grid.Direct(rgb.R, rgb.G, rgb.B)
	}
	opposite := background != nil && isDark(background) != isDark(color.RGBA{p.Background.R, p.Background.G, p.Background.B, 0xff})
	return func(style grid.Style) grid.Style {
		if s.Reverse {
			style.Attrs ^= grid.Inverse
		}
		switch index, indexed := style.Bg.Index(); {
		case opposite:
			style.Fg, style.Bg = own(style.Fg, p.Foreground), own(style.Bg, p.Background)
		case background == nil && style.Fg == 0 && style.Bg != 0 && (!indexed || index >= 16):
			style.Fg = own(style.Fg, p.Foreground)
		}
		return style
	}
}
