package font

import (
	"encoding/binary"
	"image"
	"math"
	"unicode/utf8"

	"github.com/go-text/typesetting/harfbuzz"

	"boringterminal/internal/font/boxes"
)

// Sizes outside these, in pixels to the em, are clamped.
const (
	minPixels = 4
	maxPixels = 400
)

// maxGlyphSide keeps a broken font from asking for an enormous bitmap.
const maxGlyphSide = 1024

// A cache key has a Style after its face's prefix, or else one of these.
const (
	patternKey = 0xff - iota
	substituteKey
)

// Metrics are a face's measures in whole pixels, downward from a cell's top.
type Metrics struct {
	Cell      image.Point
	Baseline  int
	CapHeight int // upward from the baseline
	Underline int // top of the line
	Strike    int // top of the line
	Thickness int // of lines
}

// A Face is a family at one size.
type Face struct {
	Metrics
	library  *Library
	size     sized
	features []harfbuzz.Feature // nil if runs are not shaped
	prefix   []byte             // of its keys in the library's cache
	ascii    [2 * OnDark][utf8.RuneSelf]*Glyph
	// What Shape makes of each ASCII character alone.
	alone      [2 * OnDark][utf8.RuneSelf]*Glyph
	aloneKnown [2 * OnDark][utf8.RuneSelf]bool
}

// sized is the part of a Face that the background goroutine may read.
type sized struct {
	Metrics
	family  *family
	em      float32
	advance float32 // of the family's characters, before rounding
	zones   zones
}

func newFace(l *Library, family *family, pixels, lineHeight float64) *Face {
	if !(pixels >= minPixels) {
		pixels = minPixels
	}
	size := measure(family, float32(min(pixels, maxPixels)))
	size.setLineHeight(lineHeight)
	prefix := binary.LittleEndian.AppendUint32(nil, math.Float32bits(size.em))
	prefix = binary.AppendUvarint(prefix, uint64(size.Cell.Y))
	if family == l.embedded {
		prefix = append(prefix, 0)
	} else {
		prefix = append(prefix, 1)
	}
	return &Face{Metrics: size.Metrics, library: l, size: size, prefix: prefix}
}

func measure(family *family, em float32) sized {
	m := family[0].proportions()
	s := sized{family: family, em: em, advance: m.advance * em, zones: newZones(m.xHeight*em, m.capHeight*em)}
	height := max(round((m.ascent+m.descent+m.gap)*em), 4)
	s.Cell = image.Pt(max(round(s.advance), 2), height)
	s.Baseline = min(round((float32(height)+(m.ascent-m.descent)*em)/2), height-1)
	s.CapHeight = round(s.zones.capHeight)
	s.Thickness = max(round(em/15), 1)
	s.Underline = min(s.Baseline+max(round(em/9), 1), height-s.Thickness)
	s.Strike = s.Baseline - (round(s.zones.xHeight)+s.Thickness+1)/2
	return s
}

// setLineHeight scales the cell's height, and keeps the text in its middle.
func (m *Metrics) setLineHeight(factor float64) {
	const least, most = 0.5, 3
	if !(factor > 0) {
		return
	}
	height := min(max(round(float32(m.Cell.Y)*float32(min(max(factor, least), most))), 4), maxGlyphSide)
	baseline := min(max(m.Baseline+(height-m.Cell.Y)/2, m.CapHeight), height-1)
	m.Underline = min(m.Underline+baseline-m.Baseline, height-m.Thickness)
	m.Strike += baseline - m.Baseline
	m.Cell.Y, m.Baseline = height, baseline
}

// Glyph returns the bitmap of a cluster, or nil if it has been left to the
// background: ask again after Library.Collect has reported progress.
func (f *Face) Glyph(cluster []byte, style Style) *Glyph {
	if len(cluster) == 1 && cluster[0] < utf8.RuneSelf && style&Wide == 0 {
		slot := &f.ascii[style&^Roomy][cluster[0]]
		if *slot == nil {
			*slot = f.cached(cluster, style&^Roomy)
		}
		return *slot
	}
	return f.cached(cluster, withRoom(cluster, style))
}

func (f *Face) cached(cluster []byte, style Style) *Glyph {
	l := f.library
	l.key = append(append(append(l.key[:0], f.prefix...), byte(style)), cluster...)
	g := l.cache.get(l.key)
	if g != nil || l.late.awaits(l.key) {
		return g
	}
	if g = f.size.quickGlyph(cluster, style); g == nil {
		l.late.request(request{key: string(l.key), runes: []rune(string(cluster)), style: style, size: &f.size})
		return nil
	}
	l.cache.put(string(l.key), g)
	return g
}

// quickGlyph draws what needs neither shaping nor another font, or returns nil.
func (s *sized) quickGlyph(cluster []byte, style Style) *Glyph {
	r, n := utf8.DecodeRune(cluster)
	if n == 0 || r <= ' ' && n == len(cluster) {
		return blank
	}
	if rest := string(cluster[n:]); rest != string(textSelector) && (rest != "" || wantsEmoji([]rune{r}, style)) {
		return nil
	}
	if mask := boxes.Draw(r, s.Cell, s.Thickness); mask != nil {
		return FromMask(mask)
	}
	if text, ok := s.family.style(style).character(r, s.em); ok {
		return s.ownGlyph(r, text, style)
	}
	return s.controlGlyph(r, style)
}

// ownGlyph draws text of the face's own family, which was designed for its cells.
// But a Nerd Font's icons are up to twice as wide as their advance.
func (s *sized) ownGlyph(r rune, text outline, style Style) *Glyph {
	width := text.advance
	if isPrivate(r) || style&confined != 0 {
		width = max(width, text.path.bounds().width())
	}
	limit := s.advance * 1.2
	if style&confined != 0 {
		limit = float32(s.Cell.X + 1)
	}
	if width > limit && style&Wide == 0 {
		return s.fittedGlyph(text, style)
	}
	return s.hintedGlyph(text.path, (float32(s.Cell.X*style.cells())-text.advance)/2, style)
}

func (s *sized) hintedGlyph(p path, left float32, style Style) *Glyph {
	p.hint(s.zones, s.em)
	p.confine(float32(s.Baseline), float32(s.Cell.Y-s.Baseline))
	p.transform(translation(left, float32(s.Baseline)))
	return inked(p, style)
}

// Pattern returns one cell of a patterned underline.
func (f *Face) Pattern(pattern boxes.Pattern) *Glyph {
	l := f.library
	l.key = append(append(l.key[:0], f.prefix...), patternKey, byte(pattern))
	g := l.cache.get(l.key)
	if g == nil {
		g = FromMask(boxes.Underline(pattern, f.Cell, f.Underline, f.Thickness))
		l.cache.put(string(l.key), g)
	}
	return g
}

func (s Style) cells() int {
	if s&Wide != 0 {
		return 2
	}
	return 1
}

func round(v float32) int { return int(math.Round(float64(v))) }
