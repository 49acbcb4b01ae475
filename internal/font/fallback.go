package font

import (
	"cmp"
	"slices"
	"unicode"
)

// maxCandidates is how many fonts that claim a cluster are tried.
const maxCandidates = 8

// A fallback finds glyphs that Face cannot draw at once.
type fallback struct {
	installed func() []systemFont
	lacks     func() // is told of each cluster that no font has
	open      openFonts
}

// glyph always has an answer: the cluster, else its base, else an empty box.
func (f *fallback) glyph(runes []rune, size *sized, style Style) (g *Glyph) {
	// Output chooses which installed fonts get parsed, so a damaged one must
	// cost no more than its glyphs.
	defer func() {
		if recover() != nil {
			g = size.missingGlyph(style)
		}
	}()
	defer f.open.trim()
	emoji := wantsEmoji(runes, style)
	if g = f.find(runes, emoji, size, style); g == nil && len(runes) > 1 {
		g = f.find(runes[:1], emoji, size, style)
	}
	if g == nil {
		f.lacks()
		return size.missingGlyph(style)
	}
	return g
}

func (f *fallback) find(runes []rune, emoji bool, size *sized, style Style) *Glyph {
	if !emoji {
		if g := ownFamilies(runes, size, style); g != nil {
			return g
		}
	}
	for _, candidate := range f.candidates(runes, emoji, style) {
		if t := f.open.get(candidate.Location, style); t != nil {
			if g := t.glyph(runes, emoji, size, style); g != nil {
				return g
			}
		}
	}
	if emoji {
		return ownFamilies(runes, size, style)
	}
	return nil
}

// glyph draws a cluster in a fallback font, or returns nil. Only an emoji is ever in colour.
func (t *typeface) glyph(runes []rune, emoji bool, size *sized, style Style) *Glyph {
	var picture *Glyph
	if t.traits().color && t.shaper() != nil {
		picture = t.shaper().colorGlyph(runes, size, style)
	}
	if picture != nil && emoji {
		return picture
	}
	if picture != nil {
		return monochrome(picture)
	}
	if text, ok := t.text(runes, size.em); ok && (len(text.path) > 0 || unicode.IsSpace(runes[0])) {
		return size.fittedGlyph(text, style)
	}
	return nil
}

// ownFamilies tries the face's family and then the embedded one.
func ownFamilies(runes []rune, size *sized, style Style) *Glyph {
	if text, ok := size.family.style(style).text(runes, size.em); ok {
		return size.ownGlyph(runes[0], text, style)
	}
	if text, ok := embeddedFamily().style(style).text(runes, size.em); ok {
		return size.fittedGlyph(text, style)
	}
	return nil
}

// text returns the outline of a cluster, shaping it only if that can matter.
func (t *typeface) text(runes []rune, em float32) (outline, bool) {
	if len(runes) == 1 {
		return t.character(runes[0], em)
	}
	return t.cluster(runes, em)
}

// candidates returns the fonts that have a cluster's characters, best first.
func (f *fallback) candidates(runes []rune, emoji bool, style Style) []*systemFont {
	var found []*systemFont
	installed := f.installed()
	for i := range installed {
		lacks := func(r rune) bool { return !installed[i].Runes.Contains(r) && !invisible(r) }
		if !slices.ContainsFunc(runes, lacks) && installed[i].meansTheSame(runes[0]) {
			found = append(found, &installed[i])
		}
	}
	misfit := func(font *systemFont) int {
		switch {
		case font.isEmoji() != emoji:
			return 2
		case font.Family == "notoemoji": // the one without colour
			return 1
		}
		return 0
	}
	slices.SortStableFunc(found, func(a, b *systemFont) int {
		return cmp.Or(cmp.Compare(misfit(a), misfit(b)), cmp.Compare(a.rank, b.rank),
			cmp.Compare(a.distance(style), b.distance(style)))
	})
	return found[:min(len(found), maxCandidates)]
}

// invisible reports joiners, selectors and tags, which fonts need not list.
func invisible(r rune) bool { return unicode.In(r, unicode.Cf, unicode.Variation_Selector) }
