package font

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"unicode"

	gotext "github.com/go-text/typesetting/font"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

const (
	textSelector  = '\ufe0e'
	emojiSelector = '\ufe0f'
	keycap        = '\u20e3'
)

// wantsEmoji reports whether a cluster should be in colour. Among the symbols,
// those that are emoji by default are those that are wide, but for two squared ideographs.
func wantsEmoji(runes []rune, style Style) bool {
	switch r := runes[0]; {
	case slices.Contains(runes, textSelector):
		return false
	case slices.Contains(runes, emojiSelector), slices.Contains(runes, keycap), unicode.Is(unicode.Regional_Indicator, r):
		return true
	default:
		return style&Wide != 0 && r != '🈂' && r != '🈷' && (0x231a <= r && r <= 0x2b55 || 0x1f000 <= r && r <= 0x1faff)
	}
}

// colorGlyph returns nil if the font has no picture of the cluster. A sequence
// that the font does not know is shown as its first part.
func (s *shaper) colorGlyph(runes []rune, size *sized, style Style) *Glyph {
	s.mu.Lock()
	defer s.mu.Unlock()
	glyphs, _ := s.shape(runes)
	if len(glyphs) == 0 {
		return nil
	}
	if canvas := s.layered(glyphs[0].id, size, style); canvas != nil {
		return &Glyph{Rect: canvas.Rect, Pix: canvas.Pix, Color: true}
	}
	picture := s.bitmap(glyphs[0].id, size.Cell.Y)
	if picture == nil {
		return nil
	}
	from := picture.Bounds()
	scaled := image.NewRGBA(size.pictureRect(float32(from.Dx()), float32(from.Dy()), style))
	draw.CatmullRom.Scale(scaled, scaled.Rect, picture, from, draw.Src, nil)
	return &Glyph{Rect: scaled.Rect, Pix: scaled.Pix, Color: true}
}

// bitmap returns a glyph's picture from an sbix or CBDT table, or nil.
func (s *shaper) bitmap(id gotext.GID, pixels int) image.Image {
	var data []byte
	var flipped bool
	if s.sbix != nil {
		data, flipped = s.sbix.picture(id, int64(pixels))
	} else if found, ok := s.face.GlyphDataBitmap(id); ok {
		data = found.Data
	}
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil || max(config.Width, config.Height) > maxGlyphSide {
		return nil
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	if flipped {
		return mirrored(picture)
	}
	return picture
}

func mirrored(picture image.Image) image.Image {
	r := picture.Bounds()
	out := image.NewRGBA(r)
	draw.NearestNeighbor.Transform(out, f64.Aff3{-1, 0, float64(r.Min.X + r.Max.X), 0, 1, 0}, picture, r, draw.Src, nil)
	return out
}
