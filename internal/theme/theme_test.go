package theme

import (
	"slices"
	"testing"

	"boringterminal/internal/vt/grid"
)

// contrast is WCAG's ratio, from 1 to 21.
func contrast(a, b grid.RGB) float64 {
	x, y := luminance(a)+0.05, luminance(b)+0.05
	return max(x, y) / min(x, y)
}

func TestTextIsReadable(t *testing.T) {
	for name, theme := range map[string]Theme{"dark": Dark(), "light": Light()} {
		check := func(what string, ink grid.RGB, least float64, grounds ...grid.RGB) {
			for _, ground := range grounds {
				if got := contrast(ink, ground); got < least {
					t.Errorf("%s: %s %v on %v has contrast %.2f; want %v", name, what, ink, ground, got, least)
				}
			}
		}
		p := theme.Palette
		grounds := []grid.RGB{theme.Sidebar, theme.Hover, theme.Selected, theme.Panel, theme.Field}
		check("text", theme.Text, 7, grounds...)
		check("dim text", theme.Dim, 4.5, grounds...)
		check("faint text", theme.Faint, 3, grounds...)
		check("an error", theme.Error, 4.5, theme.Panel)
		check("the foreground", p.Foreground, 4.5, p.Background, theme.Selection, theme.Match, theme.CurrentMatch)
		for _, i := range []int{1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 13, 14} {
			check("a palette colour", p.Colors[i], 4.5, p.Background)
		}
	}
}

func TestOrangeIsForAttentionOnly(t *testing.T) {
	orange := grid.RGB{R: 0xff, G: 0x9f, B: 0x0a}
	for _, theme := range []Theme{Dark(), Light()} {
		others := append(theme.Palette.Colors[:], theme.Accent, theme.Error, theme.Selection, theme.Match, theme.CurrentMatch)
		if theme.Attention != orange || slices.Contains(others, orange) {
			t.Errorf("the dot is %v, and the other colours are %v", theme.Attention, others)
		}
	}
}

func TestDarkFollowsTheBackground(t *testing.T) {
	p := Dark().Palette
	p.Foreground, p.Background = p.Background, p.Foreground
	if !Dark().Dark || Light().Dark || FromPalette(p).Dark {
		t.Error("Dark must be set exactly when the background is darker than the text")
	}
}
