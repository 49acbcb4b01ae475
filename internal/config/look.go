package config

import (
	"regexp"
	"strconv"
	"strings"

	"boringterminal/internal/vt/grid"
)

// Padding is the room on each side of a pane's text, in the units of FontSize.
type Padding struct{ X, Y int }

const (
	maxFeatures = 64
	maxPadding  = 100
)

var (
	featureSyntax = regexp.MustCompile(`^[-+]?[a-z0-9]{4}(=\d{1,4})?$`)
	aroundEquals  = regexp.MustCompile(`\s*=\s*`)
)

// list splits a value at spaces and commas, and drops the quotes and brackets of other config files.
func list(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t,\"'[]", r) })
}

// parseFeatures reads a list such as "ss01 +zero -calt cv01=2".
func parseFeatures(text string) (string, error) {
	if canonical(text) == "none" {
		return "", nil
	}
	features := list(aroundEquals.ReplaceAllString(strings.ToLower(text), "="))
	for i, word := range features {
		if !featureSyntax.MatchString(word) || i == maxFeatures {
			return "", badValue(word, "a feature such as ss01, -calt or cv01=2")
		}
	}
	return strings.Join(features, " "), nil
}

// parseLigatures returns nil for auto.
func parseLigatures(text string) (*bool, error) {
	if canonical(text) == "auto" {
		return nil, nil
	}
	on, err := parseBool(text)
	if err != nil {
		return nil, badValue(text, "true, false or auto")
	}
	return &on, nil
}

// Ligatures reports whether text is shaped with ligatures: by default, only in a font that the user has named.
func (c Config) Ligatures() bool {
	if c.ligatures != nil {
		return *c.ligatures
	}
	return c.FontFamily != ""
}

// numberFrom returns a parser of numbers in a range, which may be written as percentages.
func numberFrom(least, most float64, wanted string) func(string) (float64, error) {
	return func(text string) (float64, error) {
		digits, isPercent := strings.CutSuffix(text, "%")
		n, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(digits), ",", ".", 1), 64)
		if isPercent {
			n /= 100
		}
		if err == nil && least <= n && n <= most {
			return n, nil
		}
		return 0, badValue(text, wanted)
	}
}

var parseLineHeight = numberFrom(0.8, 3, "a factor from 0.8 to 3, or 80% to 300%")

// parseContrast returns 0 for auto.
func parseContrast(text string) (float64, error) {
	switch canonical(text) {
	case "auto":
		return 0, nil
	case "off", "none":
		return 1, nil
	}
	return numberFrom(1, 21, "auto, off or a ratio from 1 to 21")(text)
}

func parsePadding(text string) (Padding, error) {
	bad := badValue(text, "one number, or two for the sides and for top and bottom, from 0 to "+strconv.Itoa(maxPadding))
	var sizes []int
	for _, word := range list(text) {
		size, err := strconv.Atoi(strings.TrimSuffix(word, "px"))
		if err != nil || size < 0 || size > maxPadding {
			return Padding{}, bad
		}
		sizes = append(sizes, size)
	}
	if len(sizes) == 0 || len(sizes) > 2 {
		return Padding{}, bad
	}
	return Padding{sizes[0], sizes[len(sizes)-1]}, nil
}

func parseCursorShape(text string) (grid.CursorShape, error) {
	switch canonical(text) {
	case "block":
		return grid.BlockCursor, nil
	case "bar", "beam":
		return grid.BarCursor, nil
	case "underline":
		return grid.UnderlineCursor, nil
	}
	return 0, badValue(text, "block, bar or underline")
}
