package font

import (
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	gotext "github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// A typeface is one font in a file. It is safe for concurrent use.
//
// Single characters are read straight from the file by x/image. Only sequences,
// colour and variable fonts need a shaper, which copies the font to the heap:
// 20 MB for a CJK one.
type typeface struct {
	slant, thicken bool // fake italic and bold

	plain  func() *sfnt.Font // nil if x/image cannot read the font
	traits func() traits
	shaper func() *shaper // nil if go-text cannot read the font

	file  *os.File     // nil if it is embedded
	bytes atomic.Int64 // about how much memory it holds so far
}

// plainBytes covers what x/image keeps of the largest font: its character map and the places of its glyphs.
const plainBytes = 1 << 20

type traits struct{ color, variable bool }

// openTypeface leaves the file open until it is closed or the typeface is garbage.
func openTypeface(location gotext.FontID, style Style) (*typeface, error) {
	file, err := os.Open(location.File)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		file.Close()
		return nil, err
	}
	t := newTypeface(file, info.Size(), int(location.Index), style)
	t.file = file
	return t, nil
}

func newTypeface(file io.ReaderAt, size int64, index int, style Style) *typeface {
	loader := sync.OnceValue(func() *ot.Loader {
		loaders, err := ot.NewLoaders(io.NewSectionReader(file, 0, size))
		if err != nil || index >= len(loaders) {
			return nil
		}
		return loaders[index]
	})
	has := func(table string) bool { return loader() != nil && loader().HasTable(ot.MustNewTag(table)) }
	t := &typeface{}
	t.plain = sync.OnceValue(func() *sfnt.Font {
		collection, err := sfnt.ParseCollectionReaderAt(file)
		if err != nil {
			return nil
		}
		f, _ := collection.Font(index)
		t.bytes.Add(plainBytes)
		return f
	})
	t.traits = sync.OnceValue(func() traits {
		return traits{color: has("CBDT") || has("sbix") || has("COLR"), variable: has("fvar")}
	})
	t.shaper = sync.OnceValue(func() *shaper {
		t.bytes.Add(shaperBytes(file, index))
		return newShaper(loader(), file, index, style)
	})
	return t
}

// character returns the outline of r, if the typeface has one.
func (t *typeface) character(r rune, em float32) (outline, bool) {
	f := t.plain()
	if f == nil || t.traits().variable {
		return t.cluster([]rune{r}, em)
	}
	var buffer sfnt.Buffer
	id, err := f.GlyphIndex(&buffer, r)
	if err != nil || id == 0 {
		return outline{}, false
	}
	// At this size coordinates are the font's own units, and nothing is rounded.
	units := fixed.Int26_6(f.UnitsPerEm())
	scale := em / float32(units)
	advance, err := f.GlyphAdvance(&buffer, id, units, xfont.HintingNone)
	if err != nil {
		return outline{}, false
	}
	segments, err := f.LoadGlyph(&buffer, id, units, nil)
	if err != nil {
		return t.cluster([]rune{r}, em)
	}
	p := make(path, len(segments))
	for i, s := range segments {
		p[i] = segment{start: s.Op == sfnt.SegmentOpMoveTo, count: max(int(s.Op), 1)}
		for j, at := range s.Args {
			p[i].points[j] = point{float32(at.X) * scale, float32(at.Y) * scale}
		}
	}
	return t.faked(outline{p, float32(advance) * scale}, em), true
}

// cluster returns the shaped outline of runes, if the typeface has them all.
func (t *typeface) cluster(runes []rune, em float32) (outline, bool) {
	s := t.shaper()
	if s == nil {
		return outline{}, false
	}
	text, ok := s.outline(runes, em)
	return t.faked(text, em), ok
}

func (t *typeface) faked(text outline, em float32) outline {
	if t.slant {
		const slope = 0.2
		text.path.transform(matrix{xx: 1, yy: 1, xy: -slope, dx: -slope * em / 3})
	}
	if t.thicken {
		double := slices.Clone(text.path)
		double.transform(translation(em/48, 0))
		text.path.transform(translation(-em/48, 0))
		text.path = append(text.path, double...)
	}
	return text
}

// proportions are a typeface's measures in ems. All are positive.
type proportions struct{ advance, ascent, descent, gap, xHeight, capHeight float32 }

func (t *typeface) proportions() proportions {
	p := proportions{ascent: 1, descent: 0.3, xHeight: 0.55, capHeight: 0.73}
	if f := t.plain(); f != nil {
		units := fixed.Int26_6(f.UnitsPerEm())
		if m, err := f.Metrics(nil, units, xfont.HintingNone); err == nil && m.Ascent > 0 {
			ems := func(v fixed.Int26_6) float32 { return min(max(float32(v)/float32(units), 0), 1.5) }
			p.ascent, p.descent, p.gap = ems(m.Ascent), ems(m.Descent), ems(m.Height-m.Ascent-m.Descent)
		}
	}
	// Letters are measured because many fonts declare these heights wrongly.
	for r, height := range map[rune]*float32{'x': &p.xHeight, 'H': &p.capHeight} {
		if text, ok := t.character(r, 1); ok && text.path.bounds().min.y < 0 {
			*height = -text.path.bounds().min.y
		}
	}
	zero, _ := t.character('0', 1)
	p.advance = min(zero.advance, 1.5)
	return p
}
