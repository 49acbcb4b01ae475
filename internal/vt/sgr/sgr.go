// Package sgr is Select Graphic Rendition, the control sequence that changes a style.
package sgr

import (
	"fmt"

	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/parser"
)

const protection = grid.Protected | grid.Guarded

// attrs gives the attributes that an SGR number turns on and off.
var attrs = [...]struct{ on, off grid.Attrs }{
	1: {on: grid.Bold}, 2: {on: grid.Faint}, 22: {off: grid.Bold | grid.Faint},
	3: {on: grid.Italic}, 23: {off: grid.Italic},
	5: {on: grid.Blink}, 6: {on: grid.Blink}, 25: {off: grid.Blink},
	7: {on: grid.Inverse}, 27: {off: grid.Inverse},
	8: {on: grid.Invisible}, 28: {off: grid.Invisible},
	9: {on: grid.Strike}, 29: {off: grid.Strike},
	53: {on: grid.Overline}, 55: {off: grid.Overline},
}

// Apply changes style as s says.
func Apply(s *parser.Sequence, style *grid.Style) {
	params := s.Params()
	for i := 0; i < len(params); i++ {
		n, sub := params[i], params[:0]
		if s.HasSubparams() {
			sub = s.Subparams(i)
			i += len(sub)
		}
		switch {
		case n == 0:
			*style = grid.Style{Attrs: style.Attrs & protection}
		case n == 38:
			i += setColor(&style.Fg, sub, params[i+1:])
		case n == 48:
			i += setColor(&style.Bg, sub, params[i+1:])
		case n == 58:
			i += setColor(&style.UnderlineColor, sub, params[i+1:])
		case n == 39:
			style.Fg = 0
		case n == 49:
			style.Bg = 0
		case n == 59:
			style.UnderlineColor = 0
		case n-30 < 8:
			style.Fg = grid.Indexed(uint8(n - 30))
		case n-40 < 8:
			style.Bg = grid.Indexed(uint8(n - 40))
		case n-90 < 8:
			style.Fg = grid.Indexed(uint8(n - 90 + 8))
		case n-100 < 8:
			style.Bg = grid.Indexed(uint8(n - 100 + 8))
		case n == 4 && len(sub) > 0 && sub[0] <= uint16(grid.DashedUnderline):
			style.Attrs = style.Attrs.WithUnderline(grid.Underline(sub[0]))
		case n == 4:
			style.Attrs = style.Attrs.WithUnderline(grid.SingleUnderline)
		case n == 21:
			style.Attrs = style.Attrs.WithUnderline(grid.DoubleUnderline)
		case n == 24:
			style.Attrs = style.Attrs.WithUnderline(grid.NoUnderline)
		case int(n) < len(attrs):
			style.Attrs = style.Attrs&^attrs[n].off | attrs[n].on
		}
	}
}

// setColor reads "5, index" or "2, red, green, blue" from the subparameters
// or, if there are none, from the parameters that follow. It returns how many
// of those it used. A value out of range leaves the colour as it was.
func setColor(color *grid.Color, sub, following []uint16) int {
	args, used := sub, len(following)
	if len(sub) == 0 {
		args = following
	}
	switch {
	case len(args) >= 2 && args[0] == 5:
		used = 2
		if args[1] < 256 {
			*color = grid.Indexed(uint8(args[1]))
		}
	case len(args) >= 4 && args[0] == 2:
		if len(sub) >= 5 { // the standard's form has a colour space first
			args = sub[1:]
		}
		used = 4
		if args[1]|args[2]|args[3] < 256 {
			*color = grid.Direct(uint8(args[1]), uint8(args[2]), uint8(args[3]))
		}
	}
	if len(sub) > 0 {
		return 0
	}
	return used
}

// Describe returns the SGR parameters that select style.
func Describe(style grid.Style) string {
	out := []byte("0")
	for n, change := range attrs {
		switch u := style.Attrs.Underline(); {
		case n == 4 && u == grid.SingleUnderline, n != 6 && style.Attrs&change.on != 0:
			out = fmt.Appendf(out, ";%d", n)
		case n == 4 && u != grid.NoUnderline:
			out = fmt.Appendf(out, ";4:%d", u)
		}
	}
	for i, color := range [...]grid.Color{style.Fg, style.Bg, style.UnderlineColor} {
		base := 30 + 10*i
		index, indexed := color.Index()
		switch rgb, direct := color.RGB(); {
		case direct:
			out = fmt.Appendf(out, ";%d:2::%d:%d:%d", base+8, rgb.R, rgb.G, rgb.B)
		case indexed && index < 16 && i < 2:
			out = fmt.Appendf(out, ";%d", base+int(index%8+index/8*60))
		case indexed:
			out = fmt.Appendf(out, ";%d:5:%d", base+8, index)
		}
	}
	return string(out)
}
