package paint

import (
	"fmt"

	"github.com/charmbracelet/colorprofile"

	"boringterminal/internal/vt/grid"
)

// The first SGR parameter of each kind of colour.
const (
	foreground = 30
	background = 40
)

var attributes = []struct {
	attr      grid.Attrs
	parameter string
}{
	{grid.Bold, ";1"}, {grid.Faint, ";2"}, {grid.Italic, ";3"}, {grid.Blink, ";5"},
	{grid.Inverse, ";7"}, {grid.Strike, ";9"}, {grid.Overline, ";53"},
}

// appendStyle appends the SGR sequences that set a style, whatever the one before.
func appendStyle(dst []byte, s grid.Style, depth colorprofile.Profile) []byte {
	fg, bg := reduce(s.Fg, s.Bg, depth)
	if fg == black && s.Fg != black {
		s.Attrs &^= grid.Bold // which such terminals show as grey
	}
	dst = append(dst, "\x1b[0"...)
	for _, a := range attributes {
		if s.Attrs&a.attr != 0 {
			dst = append(dst, a.parameter...)
		}
	}
	underline := s.Attrs.Underline()
	if underline != grid.NoUnderline {
		dst = append(dst, ";4"...)
	}
	dst = appendColor(dst, foreground, fg)
	dst = appendColor(dst, background, bg)
	dst = append(dst, 'm')
	// Older terminals misread colons, and true colour is the only sign of a newer one.
	if depth < colorprofile.TrueColor || underline == grid.NoUnderline {
		return dst
	}
	if underline > grid.SingleUnderline {
		dst = fmt.Appendf(dst, "\x1b[4:%dm", underline)
	}
	if index, ok := s.UnderlineColor.Index(); ok {
		dst = fmt.Appendf(dst, "\x1b[58:5:%dm", index)
	} else if c, ok := s.UnderlineColor.RGB(); ok {
		dst = fmt.Appendf(dst, "\x1b[58:2::%d:%d:%dm", c.R, c.G, c.B)
	}
	return dst
}

func appendColor(dst []byte, first int, c grid.Color) []byte {
	if rgb, ok := c.RGB(); ok {
		return fmt.Appendf(dst, ";%d;2;%d;%d;%d", first+8, rgb.R, rgb.G, rgb.B)
	}
	switch index, ok := c.Index(); {
	case !ok:
		return dst
	case index < 8:
		return fmt.Appendf(dst, ";%d", first+int(index))
	case index < 16:
		return fmt.Appendf(dst, ";%d", first+60+int(index-8))
	default:
		return fmt.Appendf(dst, ";%d;5;%d", first+8, index)
	}
}
