package font

import (
	"encoding/binary"
	"unicode/utf8"

	gotext "github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
)

// A terminal gives every character its cell, so shaping a run of them can only change which glyph is drawn
// in each. Fonts for code make a ligature out of blank glyphs and a wide one, or of pieces that meet.

// MaxRun is the most characters that are shaped together.
const MaxRun = 128

// maxRuns bounds each of the two generations of shaped runs. A screen has a few thousand words.
const maxRuns = 8192

// A Feature turns one of a font's OpenType features off (0) or on (1), or picks among its alternatives.
type Feature struct {
	Tag   string // such as "zero" or "ss01"
	Value uint32
}

// shapingFeatures returns what to shape runs with, or nil if they need no shaping.
func shapingFeatures(options Options) (features []harfbuzz.Feature) {
	if !options.Ligatures && len(options.Features) == 0 {
		return nil
	}
	// Cells leave no room for kerning. The user's features come last, and so win.
	defaults := []Feature{{Tag: "kern"}}
	if !options.Ligatures {
		defaults = append(defaults, Feature{Tag: "calt"}, Feature{Tag: "liga"}, Feature{Tag: "clig"})
	}
	for _, f := range append(defaults, options.Features...) {
		tag := ot.MustNewTag((f.Tag + "    ")[:4])
		features = append(features, harfbuzz.Feature{Tag: tag, Value: f.Value, End: harfbuzz.FeatureGlobalEnd})
	}
	return features
}

// A substitute is the glyph that shaping has put in a cell of a run in place of its character's own.
type substitute struct {
	cell   int
	id     gotext.GID // 0 where an earlier cell's glyph covers this one
	offset float32    // in the font's units
}

// substitutes returns nothing for most words.
func (s *shaper) substitutes(runes []rune, features []harfbuzz.Feature) (found []substitute) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer func() {
		if recover() != nil { // a damaged font costs only its ligatures
			found = nil
		}
	}()
	b := s.buffer
	b.Clear()
	b.ClusterLevel = harfbuzz.MonotoneCharacters
	b.AddRunes(runes, 0, len(runes))
	b.Props = harfbuzz.SegmentProperties{Direction: harfbuzz.LeftToRight, Script: language.Latin}
	b.Shape(s.font, features)
	for i, info := range b.Info {
		cell, end := info.Cluster, len(runes)
		if i+1 < len(b.Info) {
			end = b.Info[i+1].Cluster
		}
		own, _ := s.face.NominalGlyph(runes[cell])
		alone := end > cell && (i == 0 || b.Info[i-1].Cluster < cell)
		if own == 0 || !alone || info.Glyph == own && end == cell+1 {
			continue
		}
		// Some fonts have a typographer's "fi" of one cell, which would leave a gap.
		if s.face.HorizontalAdvance(info.Glyph) < s.face.HorizontalAdvance(own)*(float32(end-cell)-0.5) {
			continue
		}
		found = append(found, substitute{cell, info.Glyph, float32(b.Pos[i].XOffset)})
		for covered := cell + 1; covered < end; covered++ {
			found = append(found, substitute{cell: covered})
		}
	}
	return found
}

// runs remembers how the family shapes the runs in recent use, at any size. The zero value is empty.
type runs struct{ young, old map[string][]substitute }

func (r *runs) get(key []byte) ([]substitute, bool) {
	found, ok := r.young[string(key)]
	if !ok {
		if found, ok = r.old[string(key)]; ok {
			r.put(key, found)
		}
	}
	return found, ok
}

func (r *runs) put(key []byte, found []substitute) {
	if r.young == nil || len(r.young) == maxRuns {
		r.young, r.old = map[string][]substitute{}, r.young
	}
	r.young[string(key)] = found
}

// Shapes reports whether Shape can change anything.
func (f *Face) Shapes() bool { return f.features != nil }

// Shape takes a run of cells that each hold one narrow code point, and has an entry in glyphs for each.
// It sets those that a ligature or a feature changes. The others are drawn by Glyph.
func (f *Face) Shape(glyphs []*Glyph, text []byte, style Style) {
	style &= Bold | Italic | OnDark
	if len(text) > 1 || text[0] >= utf8.RuneSelf {
		f.shape(glyphs, text, style)
		return
	}
	// Text in many colours is mostly runs of one character.
	if known := &f.aloneKnown[style][text[0]]; !*known {
		*known = true
		f.shape(f.alone[style][text[0]:][:1], text, style)
	}
	glyphs[0] = f.alone[style][text[0]]
}

func (f *Face) shape(glyphs []*Glyph, text []byte, style Style) {
	l := f.library
	l.key = append(append(l.key[:0], byte(style&^OnDark)), text...)
	found, ok := l.runs.get(l.key)
	if !ok {
		if s := f.size.family.style(style).shaper(); s != nil && utf8.RuneCount(text) == len(glyphs) {
			found = s.substitutes([]rune(string(text)), f.features)
		}
		l.runs.put(l.key, found)
	}
	for _, sub := range found {
		glyphs[sub.cell] = f.substituteGlyph(sub, style)
	}
}

func (f *Face) substituteGlyph(sub substitute, style Style) *Glyph {
	if sub.id == 0 {
		return blank
	}
	l := f.library
	l.key = append(append(l.key[:0], f.prefix...), substituteKey, byte(style))
	l.key = binary.AppendVarint(binary.AppendUvarint(l.key, uint64(sub.id)), int64(sub.offset))
	g := l.cache.get(l.key)
	if g == nil {
		g = f.size.substituteGlyph(sub, style)
		l.cache.put(string(l.key), g)
	}
	return g
}

func (s *sized) substituteGlyph(sub substitute, style Style) *Glyph {
	t := s.family.style(style)
	text := t.faked(t.shaper().glyphOutline(sub.id, sub.offset, s.em), s.em)
	if ink := text.path.bounds(); ink.empty() {
		return blank
	} else if ink.min.x <= 0 || ink.max.x >= s.advance {
		// Cells are a whole number of pixels wide, and what crosses their edges must be stretched alike.
		text.path.transform(matrix{xx: float32(s.Cell.X) / s.advance, yy: 1})
		return s.hintedGlyph(text.path, 0, style)
	}
	return s.hintedGlyph(text.path, (float32(s.Cell.X)-s.advance)/2, style)
}

func (s *shaper) glyphOutline(id gotext.GID, offset, em float32) outline {
	s.mu.Lock()
	defer s.mu.Unlock()
	scale := em / float32(s.face.Upem())
	p, _ := s.path(id)
	p.transform(matrix{xx: scale, yy: -scale, dx: offset * scale})
	return outline{p, s.face.HorizontalAdvance(id) * scale}
}
