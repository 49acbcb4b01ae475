package vt

import (
	"cmp"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"boringterminal/internal/vt/grid"
)

// A program can change the 256 palette entries and these.
const (
	foregroundColor = 256 + iota
	backgroundColor
	cursorColor
	colorCount
)

// xtermPalette serves until SetTheme is called.
var xtermPalette = func() grid.Palette {
	var ansi [16]grid.RGB
	for i, value := range [16]uint32{
		0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
		0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
	} {
		ansi[i] = grid.RGB{R: uint8(value >> 16), G: uint8(value >> 8), B: uint8(value)}
	}
	return grid.NewPalette(ansi, ansi[7], ansi[0])
}()

// colors are the user's theme and the program's changes to it.
type colors struct {
	Theme   grid.Palette
	Dark    bool
	Changed map[int]grid.RGB
}

func (c *colors) setTheme(theme grid.Palette, dark bool) { c.Theme, c.Dark = theme, dark }

func (c *colors) resetRange(from, to int) {
	for i := range c.Changed {
		if from <= i && i < to {
			delete(c.Changed, i)
		}
	}
}

func entry(p *grid.Palette, i int) *grid.RGB {
	switch i {
	case foregroundColor:
		return &p.Foreground
	case backgroundColor:
		return &p.Background
	case cursorColor:
		return &p.Cursor
	}
	return &p.Colors[uint8(i)]
}

// Palette returns the colours to draw with.
func (t *Terminal) Palette() grid.Palette {
	palette := t.colors.Theme
	for i, rgb := range t.colors.Changed {
		*entry(&palette, i) = rgb
	}
	return palette
}

// SetTheme sets the user's colours. Those that the program has changed stay changed.
func (t *Terminal) SetTheme(theme grid.Palette, dark bool) {
	changed := theme != t.colors.Theme || dark != t.colors.Dark
	t.colors.setTheme(theme, dark)
	if changed && t.modes.has(themeReports) {
		t.reportTheme()
	}
}

func (t *Terminal) reportTheme() { t.reply("\x1b[?997;%sn", choose(t.colors.Dark, "1", "2")) }

// colorCommand sets, reports or resets colours: OSC 4, 10 to 12, and 100 more than each.
func (t *Terminal) colorCommand(command int, args string) {
	fields := strings.Split(args, ";")
	switch {
	case command == 4:
		for ; len(fields) >= 2; fields = fields[2:] {
			if i := number(fields[0]); 0 <= i && i < foregroundColor {
				t.useColor(i, "4;"+strconv.Itoa(i), fields[1])
			}
		}
	case command <= 12: // each further field is for the next colour
		for i, spec := range fields[:min(len(fields), 13-command)] {
			t.useColor(foregroundColor+command-10+i, strconv.Itoa(command+i), spec)
		}
	case command == 104 && args == "":
		t.colors.resetRange(0, foregroundColor)
	case command == 104:
		for _, field := range fields {
			if i := number(field); i < foregroundColor {
				delete(t.colors.Changed, i)
			}
		}
	default:
		delete(t.colors.Changed, foregroundColor+command-110)
	}
}

func (t *Terminal) useColor(i int, name, spec string) {
	if spec == "?" {
		c, changed := t.colors.Changed[i]
		if !changed {
			c = *entry(&t.colors.Theme, i)
		}
		t.replyOSC("\x1b]%s;rgb:%04x/%04x/%04x", name, int(c.R)*0x101, int(c.G)*0x101, int(c.B)*0x101)
	} else if rgb, ok := parseColor(spec); ok {
		if t.colors.Changed == nil {
			t.colors.Changed = map[int]grid.RGB{}
		}
		t.colors.Changed[i] = rgb
	}
}

// x11Colors are the names that X11 gives another value than the web does.
var x11Colors = map[string]string{
	"gray": "#bebebe", "grey": "#bebebe", "green": "#00ff00", "maroon": "#b03060", "purple": "#a020f0",
}

// parseColor reads X11's rgb:R/G/B and #RGB, with one to four digits a channel, or a name.
func parseColor(spec string) (rgb grid.RGB, ok bool) {
	spec = strings.ToLower(spec)
	spec = cmp.Or(x11Colors[spec], spec)
	if c, ok := colornames.Map[strings.ReplaceAll(spec, " ", "")]; ok {
		return grid.RGB{R: c.R, G: c.G, B: c.B}, true
	}
	var parts []string
	rest, scaled := strings.CutPrefix(spec, "rgb:")
	if scaled {
		parts = strings.Split(rest, "/")
	} else if digits, ok := strings.CutPrefix(spec, "#"); ok && len(digits)%3 == 0 {
		n := len(digits) / 3
		parts = []string{digits[:n], digits[n : 2*n], digits[2*n:]}
	}
	if len(parts) != 3 {
		return rgb, false
	}
	for i, channel := range []*uint8{&rgb.R, &rgb.G, &rgb.B} {
		value, err := strconv.ParseUint(parts[i], 16, 16)
		if err != nil || len(parts[i]) > 4 {
			return rgb, false
		}
		if scaled && len(parts[i]) == 1 { // rgb:f is ff, but #f is f0
			*channel = uint8(value * 0x11)
		} else {
			*channel = uint8(value << 8 >> (4 * len(parts[i])))
		}
	}
	return rgb, true
}
