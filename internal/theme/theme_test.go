package theme

import (
	"slices"
	"testing"

	"boringterminal/internal/vt/grid"
)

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
	if !Dark().Dark || Light().Dark || fromPalette(p).Dark {
		t.Error("Dark must be set exactly when the background is darker than the text")
	}
}
