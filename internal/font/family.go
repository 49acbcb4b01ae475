package font

import (
	"bytes"
	"fmt"
	"sync"

	gotext "github.com/go-text/typesetting/font"

	"boringterminal/assets/fonts"
)

const embeddedName = "JetBrains Mono"

// A family is the typefaces for regular, Bold, Italic and both.
type family [4]*typeface

func (f *family) style(style Style) *typeface { return f[style&(Bold|Italic)] }

var embeddedFamily = sync.OnceValue(func() *family {
	var f family
	for i, data := range [][]byte{fonts.Regular, fonts.Bold, fonts.Italic, fonts.BoldItalic} {
		f[i] = newTypeface(bytes.NewReader(data), int64(len(data)), 0, Style(i))
	}
	return &f
})

func sameFamily(a, b string) bool { return gotext.NormalizeFamily(a) == gotext.NormalizeFamily(b) }

// findFamily opens an installed family, and fakes the styles that it lacks.
func findFamily(name string, installed []systemFont) (*family, error) {
	var f family
	for i := range f {
		style := Style(i)
		var best *systemFont
		for j := range installed {
			if candidate := &installed[j]; sameFamily(candidate.Family, name) &&
				(best == nil || candidate.distance(style) < best.distance(style)) {
				best = candidate
			}
		}
		if best == nil {
			return nil, fmt.Errorf("font family %q is not installed", name)
		}
		t, err := openTypeface(best.Location, style)
		if err != nil {
			return nil, fmt.Errorf("font family %q: %w", name, err)
		}
		t.slant = style&Italic != 0 && best.Aspect.Style != gotext.StyleItalic
		t.thicken = style&Bold != 0 && best.Aspect.Weight < gotext.WeightSemibold && !t.traits().variable
		f[i] = t
	}
	if text, ok := f[0].character('0', 16); !ok || text.advance <= 0 {
		return nil, fmt.Errorf("font family %q has no outlines for plain text", name)
	}
	return &f, nil
}
