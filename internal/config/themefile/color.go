package themefile

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"boringterminal/internal/vt/grid"
)

// colorForms capture red, green and blue. Transparency is dropped.
var colorForms = []*regexp.Regexp{
	regexp.MustCompile(`^(?:#|0x)?([[:xdigit:]]{2})([[:xdigit:]]{2})([[:xdigit:]]{2})(?:[[:xdigit:]]{2})?$`),
	regexp.MustCompile(`^#?([[:xdigit:]])([[:xdigit:]])([[:xdigit:]])$`),
	regexp.MustCompile(`^rgb:([[:xdigit:]]{1,4})/([[:xdigit:]]{1,4})/([[:xdigit:]]{1,4})$`),
}

// x11Colors are the names to which X11, which these terminals follow, gives other colours than the web does.
var x11Colors = map[string]string{"gray": "bebebe", "grey": "bebebe", "green": "00ff00", "maroon": "b03060", "purple": "a020f0"}

func parseColor(text string) (grid.RGB, bool) {
	text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	if digits, ok := x11Colors[text]; ok {
		text = digits
	}
	if c, ok := colornames.Map[text]; ok {
		return grid.RGB{R: c.R, G: c.G, B: c.B}, true
	}
	for _, form := range colorForms {
		if parts := form.FindStringSubmatch(text); parts != nil {
			return grid.RGB{R: channel(parts[1]), G: channel(parts[2]), B: channel(parts[3])}, true
		}
	}
	return grid.RGB{}, false
}

// channel scales one to four hexadecimal digits to a byte.
func channel(digits string) uint8 {
	value, _ := strconv.ParseUint(digits, 16, 16)
	return uint8(value * 0xff / (1<<(4*len(digits)) - 1))
}
