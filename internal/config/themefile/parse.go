// Package themefile finds and reads colour themes: our own, and Ghostty's, kitty's and Alacritty's as they are published.
package themefile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"boringterminal/internal/theme"
)

// A Theme is what a file holds.
type Theme struct {
	Colors theme.Colors
	// Warning is the first colour that could not be read, if any. The others still apply, as in the file's own terminal.
	Warning error
}

var (
	isTOML = regexp.MustCompile(`(?m)^\s*(\[+\s*["']?colors|colors\s*[.=])`)
	isYAML = regexp.MustCompile(`(?m)^colors:`)
)

// parse reads a theme in any of the formats. Settings other than colours are passed over.
func parse(text string) (Theme, error) {
	t := Theme{Colors: theme.Colors{}}
	switch {
	case isTOML.MatchString(text):
		if err := t.readAlacritty(text); err != nil {
			return Theme{}, err
		}
	case isYAML.MatchString(text):
		return Theme{}, errors.New("it is in Alacritty's former format, YAML; `alacritty migrate -c FILE` converts it")
	default:
		t.readLines(text)
	}
	_, hasInk := t.Colors[theme.Foreground]
	_, hasGround := t.Colors[theme.Background]
	if enough := hasInk && hasGround || len(t.Colors) >= 8; !enough {
		return Theme{}, cmp.Or(t.Warning, errors.New("it sets no foreground and background in Ghostty's, kitty's or Alacritty's format"))
	}
	t.dropUnreadableSelection()
	return t, nil
}

// dropUnreadableSelection drops a selection that is meant for text of another colour, since we keep the text's own.
func (t *Theme) dropUnreadableSelection() {
	full := t.Colors.Over(t.Colors.Base())
	ink := full.Palette.Foreground
	if theme.Contrast(ink, full.Selection) < min(3, theme.Contrast(ink, full.Palette.Background)/2) || full.Selection == full.Palette.Background {
		delete(t.Colors, theme.Selection)
	}
}

// set takes one colour. where names its place in the file.
func (t *Theme) set(slot int, value, where string) {
	color, ok := parseColor(value)
	switch {
	case ok:
		t.Colors[slot] = color
	case (slot == theme.Cursor || slot == theme.Selection) && followsCell(value):
		delete(t.Colors, slot)
	case t.Warning == nil:
		t.Warning = fmt.Errorf("%s: %.40q is not a colour", where, value)
	}
}

// followsCell reports whether a value is one of the ways to say that the cell beneath gives the colour.
func followsCell(value string) bool {
	value = strings.ToLower(value)
	return value == "" || value == "none" || strings.HasSuffix(value, "foreground") || strings.HasSuffix(value, "background")
}

var (
	// colorLine is Ghostty's "key = value" and "palette = 4=value", or kitty's "key value" and "color4 value".
	colorLine = regexp.MustCompile(`(?i)^(?:(?:palette\s*=\s*["']?|colou?r[-_]?)(\w+)|([a-z_-]+))(?:\s*[=:]\s*|\s+|$)(.*)$`)

	// valueOnly is a value without its quotes or a comment.
	valueOnly = regexp.MustCompile(`^["'“‘]?\s*(#?[^#;"'”’]*)`)

	slots = map[string]int{
		"foreground": theme.Foreground, "background": theme.Background, "cursor": theme.Cursor, "cursor-color": theme.Cursor,
		"selection-background": theme.Selection, "selection-color": theme.Selection,
	}
)

// readLines reads Ghostty's and kitty's formats.
func (t *Theme) readLines(text string) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		parts := colorLine.FindStringSubmatch(strings.TrimFunc(line, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }))
		if parts == nil {
			continue
		}
		value := strings.TrimSpace(valueOnly.FindStringSubmatch(parts[3])[1])
		slot, known := slots[strings.ReplaceAll(strings.ToLower(parts[2]), "_", "-")]
		if index, ok := parseIndex(parts[1]); ok {
			slot, known = index, true
		}
		if known {
			t.set(slot, value, fmt.Sprint("line ", number))
		}
	}
}

// parseIndex reads a place in the palette. Ghostty allows other bases, but a leading zero is not octal.
func parseIndex(text string) (int, bool) {
	index, err := strconv.ParseUint(text, 10, 8)
	if err != nil {
		index, err = strconv.ParseUint(text, 0, 8)
	}
	return int(index), err == nil
}
