package font

import (
	"cmp"
	"slices"
	"strings"

	gotext "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
)

// A systemFont is what a scan remembers of an installed font.
type systemFont struct {
	fontscan.Footprint
	rank int // as a fallback; lower is better
}

// ranked orders fonts by how well their families suit a terminal in a locale.
func ranked(footprints []fontscan.Footprint, locale string) []systemFont {
	preferred := slices.Concat(
		[]string{"symbolsnerdfont", "nerdfont", "menlo", "dejavusansmono", "notosansmono$"},
		hanFamilies(locale),
		[]string{"dejavusans$", "applesymbols", "notosanssymbols", "symbola", "notosans", "mono", "sans", "gothic"},
	)
	var fonts []systemFont
	for _, footprint := range footprints {
		// LastResort claims every character and draws a placeholder.
		if name := footprint.Family + "$"; !strings.Contains(name, "lastresort") {
			rank := slices.IndexFunc(preferred, func(part string) bool { return strings.Contains(name, part) })
			if rank < 0 {
				rank = len(preferred)
			}
			fonts = append(fonts, systemFont{footprint, rank})
		}
	}
	slices.SortStableFunc(fonts, func(a, b systemFont) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.Family, b.Family))
	})
	return fonts
}

// hanFamilies returns the families whose ideographs have the forms that readers
// in a locale expect, followed by the rest. Outside East Asia Japanese leads.
func hanFamilies(locale string) []string {
	japanese := []string{"notosanscjkjp", "hiraginosans$", "hiraginokakugothic", "notosansjp"}
	simplified := []string{"notosanscjksc", "pingfangsc", "hiraginosansgb", "notosanssc", "wenquanyi"}
	traditional := []string{"notosanscjktc", "pingfangtc", "heititc", "notosanstc"}
	korean := []string{"notosanscjkkr", "applesdgothicneo", "notosanskr", "nanumgothic"}
	var first []string
	switch {
	case strings.HasPrefix(locale, "zh_TW"), strings.HasPrefix(locale, "zh_HK"):
		first = traditional
	case strings.HasPrefix(locale, "zh"):
		first = simplified
	case strings.HasPrefix(locale, "ko"):
		first = korean
	}
	return slices.Concat(first, japanese, simplified, traditional, korean)
}

// distance says how unlike a style the font is.
func (f *systemFont) distance(style Style) float32 {
	weight := gotext.WeightNormal
	if style&Bold != 0 {
		weight = gotext.WeightBold
	}
	d := abs(float32(f.Aspect.Weight-weight)) + 4000*abs(float32(f.Aspect.Stretch-gotext.StretchNormal))
	if (f.Aspect.Style == gotext.StyleItalic) != (style&Italic != 0) {
		d += 1000
	}
	return d
}

func (f *systemFont) isEmoji() bool {
	return strings.Contains(f.Family, "emoji") || strings.Contains(f.Family, "joypixels")
}
