package paint

import (
	"image/color"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"boringterminal/internal/vt/grid"
)

var black, grey, white = grid.Indexed(0), grid.Indexed(7), grid.Indexed(15)

// reduce returns a cell's colours as a terminal of that depth can show them.
func reduce(fg, bg grid.Color, depth colorprofile.Profile) (text, ground grid.Color) {
	text, ground = nearest(fg, depth), nearest(bg, depth)
	if depth != colorprofile.ANSI || fg == bg || fg == 0 || bg == ground {
		return text, ground
	}
	// The nearest of sixteen is too far off to keep text apart from a coloured ground.
	if text == ground || ground != black && ground != grey && ground != white {
		text = white
		if ground == white || ground != black && Lightness(value(fg)) < Lightness(value(bg)) {
			text = black
		}
	}
	return text, ground
}

func nearest(c grid.Color, depth colorprofile.Profile) grid.Color {
	index, indexed := c.Index()
	switch {
	case depth < colorprofile.ANSI:
		return 0
	case c == 0, depth == colorprofile.TrueColor:
		return c
	case !indexed:
		index = uint8(ansi.Convert256(value(c)))
	}
	if depth == colorprofile.ANSI {
		index = uint8(ansi.Convert16(ansi.IndexedColor(index)))
	}
	return grid.Indexed(index)
}

// value returns a true colour, or an indexed one as it usually is.
func value(c grid.Color) color.Color {
	if index, ok := c.Index(); ok {
		return ansi.IndexedColor(index)
	}
	rgb, _ := c.RGB()
	return color.RGBA{rgb.R, rgb.G, rgb.B, 0xff}
}

// Lightness returns how light a colour looks, from 0 to 255.
func Lightness(c color.Color) uint8 { return color.GrayModel.Convert(c).(color.Gray).Y }
