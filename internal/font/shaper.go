package font

import (
	"bytes"
	"io"
	"slices"
	"sync"

	gotext "github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
)

// A shaper turns a sequence into glyphs: ligatures for emoji, places for marks.
type shaper struct {
	mu     sync.Mutex // a go-text face caches as it is read
	face   *gotext.Face
	font   *harfbuzz.Font
	buffer *harfbuzz.Buffer
	sbix   *sbix // nil if the font has none
}

// A placed glyph is in the font's units, with y growing upward.
type placed struct {
	id   gotext.GID
	x, y float32
}

// bulkyTables are kept from go-text: we read the first in place, and not the second.
var bulkyTables = []ot.Tag{sbixTag, ot.MustNewTag("SVG ")}

// shaperBytes estimates the memory that a font's shaper holds. go-text keeps
// CFF outlines and bitmaps nearly as they are in the file, and unpacks the rest.
func shaperBytes(file io.ReaderAt, index int) (total int64) {
	for tag, table := range fontTables(file, index) {
		switch name := tag.String(); {
		case slices.Contains(bulkyTables, tag):
		case name == "CFF ", name == "CFF2", name == "CBDT":
			total += table.Size() * 5 / 4
		default:
			total += table.Size() * 6
		}
	}
	return total
}

// newShaper returns nil if the font cannot be read.
func newShaper(loader *ot.Loader, file io.ReaderAt, index int, style Style) *shaper {
	if loader == nil {
		return nil
	}
	s := &shaper{buffer: harfbuzz.NewBuffer()}
	if table := fontTables(file, index)[sbixTag]; table != nil {
		s.sbix = &sbix{table}
	}
	if slices.ContainsFunc(bulkyTables, loader.HasTable) {
		if loader = without(loader, bulkyTables); loader == nil {
			return nil
		}
	}
	f, err := gotext.NewFont(loader)
	if err != nil {
		return nil
	}
	s.face = gotext.NewFace(f)
	weight := gotext.WeightNormal
	if style&Bold != 0 {
		weight = gotext.WeightBold
	}
	s.face.SetVariations([]gotext.Variation{{Tag: ot.MustNewTag("wght"), Value: float32(weight)}})
	s.font = harfbuzz.NewFont(s.face)
	return s
}

// without returns a copy of a font that lacks some tables.
func without(loader *ot.Loader, unwanted []ot.Tag) *ot.Loader {
	var tables []ot.Table
	for _, tag := range loader.Tables() {
		if slices.Contains(unwanted, tag) {
			continue
		}
		if content, err := loader.RawTable(tag); err == nil {
			tables = append(tables, ot.Table{Tag: tag, Content: content})
		}
	}
	slim, _ := ot.NewLoader(bytes.NewReader(ot.WriteTTF(tables)))
	return slim
}

// shape returns no glyphs if the font lacks any of the runes. s.mu must be held.
func (s *shaper) shape(runes []rune) (glyphs []placed, advance float32) {
	b := s.buffer
	b.Clear()
	b.ClusterLevel = harfbuzz.MonotoneGraphemes
	b.Flags = harfbuzz.RemoveDefaultIgnorables
	b.AddRunes(runes, 0, len(runes))
	b.GuessSegmentProperties()
	b.Shape(s.font, nil)
	for i, info := range b.Info {
		if info.Glyph == 0 {
			return nil, 0
		}
		glyphs = append(glyphs, placed{info.Glyph, advance + float32(b.Pos[i].XOffset), float32(b.Pos[i].YOffset)})
		advance += float32(b.Pos[i].XAdvance)
	}
	return glyphs, advance
}

func (s *shaper) outline(runes []rune, em float32) (outline, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	glyphs, advance := s.shape(runes)
	scale := em / float32(s.face.Upem())
	text := outline{advance: advance * scale}
	for _, g := range glyphs {
		p, ok := s.path(g.id)
		if !ok {
			return outline{}, false
		}
		p.transform(matrix{xx: scale, yy: -scale, dx: g.x * scale, dy: -g.y * scale})
		text.path = append(text.path, p...)
	}
	return text, len(glyphs) > 0
}

// path returns a glyph's contours in the font's units.
func (s *shaper) path(id gotext.GID) (path, bool) {
	data, ok := s.face.GlyphDataOutline(id)
	p := make(path, len(data.Segments))
	for i, from := range data.Segments {
		p[i] = segment{start: from.Op == ot.SegmentOpMoveTo, count: len(from.ArgsSlice())}
		for j, at := range from.Args {
			p[i].points[j] = point{at.X, at.Y}
		}
	}
	return p, ok
}
