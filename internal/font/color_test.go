package font

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"testing"

	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"

	"boringterminal/assets/fonts"
)

var red, blue = color.RGBA{R: 0xff, A: 0xff}, color.RGBA{B: 0xff, A: 0xff}

func pixel(g *Glyph, at image.Point) color.RGBA {
	return (&image.RGBA{Pix: g.Pix, Stride: 4 * g.Rect.Dx(), Rect: g.Rect}).RGBAAt(at.X, at.Y)
}

func words(values ...int) (b []byte) {
	for _, v := range values {
		b = binary.BigEndian.AppendUint16(b, uint16(v))
	}
	return b
}

func glyphID(r rune) int {
	id, _ := embeddedFamily()[0].plain().GlyphIndex(nil, r)
	return int(id)
}

// withTables returns the embedded font with more tables.
func withTables(t *testing.T, extra map[string][]byte) *shaper {
	loader, err := ot.NewLoader(bytes.NewReader(fonts.Regular))
	if err != nil {
		t.Fatal(err)
	}
	var all []ot.Table
	for _, tag := range loader.Tables() {
		content, _ := loader.RawTable(tag)
		all = append(all, ot.Table{Tag: tag, Content: content})
	}
	for tag, content := range extra {
		all = append(all, ot.Table{Tag: ot.MustNewTag(tag), Content: content})
	}
	slices.SortFunc(all, func(a, b ot.Table) int { return cmp.Compare(a.Tag, b.Tag) })
	file := ot.WriteTTF(all)
	face := newTypeface(bytes.NewReader(file), int64(len(file)), 0, 0)
	if !face.traits().color || face.shaper() == nil {
		t.Fatal("it is not read as a colour font")
	}
	return face.shaper()
}

func TestSbix(t *testing.T) {
	// A strike in which A is one colour and B repeats A. C is half A's colour, and D its mirror image.
	strike := func(pixels int, c color.RGBA) []byte {
		picture := image.NewRGBA(image.Rect(0, 0, pixels, pixels))
		draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
		file := bytes.NewBufferString("\x00\x00\x00\x00png ")
		if err := png.Encode(file, picture); err != nil {
			t.Fatal(err)
		}
		records := map[int][]byte{glyphID('A'): file.Bytes(), glyphID('B'): append([]byte("\x00\x00\x00\x00dupe"), words(glyphID('A'))...)}
		draw.Draw(picture, image.Rect(pixels/2, 0, pixels, pixels), image.Transparent, image.Point{}, draw.Src)
		half := bytes.NewBufferString("\x00\x00\x00\x00png ")
		if err := png.Encode(half, picture); err != nil {
			t.Fatal(err)
		}
		records[glyphID('C')] = half.Bytes()
		records[glyphID('D')] = append([]byte("\x00\x00\x00\x00flip"), words(glyphID('C'))...)
		records[glyphID('E')] = append([]byte("\x00\x00\x00\x00flip"), words(glyphID('E'))...)
		count := embeddedFamily()[0].plain().NumGlyphs() + 1
		header, data := words(pixels, 72), []byte(nil)
		for id := range count {
			header = binary.BigEndian.AppendUint32(header, uint32(4+4*count+len(data)))
			data = append(data, records[id]...)
		}
		return append(header, data...)
	}
	small, large := strike(20, red), strike(40, blue)
	s := withTables(t, map[string][]byte{"sbix": slices.Concat(words(1, 1, 0, 2, 0, 16, 0, 16+len(large)), large, small)})

	for pixels, want := range map[float32]color.RGBA{13: red, 26: blue, 60: blue} {
		size := measure(embeddedFamily(), pixels)
		for _, r := range "AB" {
			if g := s.colorGlyph([]rune{r}, &size, Wide); g == nil || pixel(g, g.Rect.Min) != want {
				t.Errorf("%q at %v pixels is not %v", r, pixels, want)
			}
		}
		g := s.colorGlyph([]rune{'D'}, &size, Wide)
		if g == nil || pixel(g, g.Rect.Min).A != 0 || pixel(g, g.Rect.Max.Sub(image.Pt(1, 1))) != want {
			t.Errorf("at %v pixels, a flipped picture is not mirrored", pixels)
		}
		if s.colorGlyph([]rune{'E'}, &size, Wide) != nil || s.colorGlyph([]rune{'F'}, &size, Wide) != nil {
			t.Error("a glyph without a picture has one")
		}
	}
}

// colrFont has red and blue, and an A that is a red full block under a blue left half.
func colrFont(t *testing.T) *shaper {
	return withTables(t, map[string][]byte{
		"COLR": words(0, 1, 0, 14, 0, 20, 2, glyphID('A'), 0, 2, glyphID('█'), 0, glyphID('▌'), 1),
		"CPAL": append(words(0, 2, 1, 2, 0, 14, 0), 0, 0, 0xff, 0xff, 0xff, 0, 0, 0xff),
	})
}

func TestColorLayers(t *testing.T) {
	size := measure(embeddedFamily(), 40)
	g := colrFont(t).colorGlyph([]rune{'A'}, &size, 0)
	if g == nil {
		t.Fatal("no glyph")
	}
	y := size.Cell.Y / 2
	if left, right := pixel(g, image.Pt(3, y)), pixel(g, image.Pt(size.Cell.X-3, y)); left != blue || right != red {
		t.Errorf("left %v and right %v, want blue and red", left, right)
	}
}

func TestColorPaints(t *testing.T) {
	const one = 1 << 14
	line := func(extend tables.Extend) tables.ColorLine {
		return tables.ColorLine{Extend: extend, ColorStops: []tables.ColorStop{{Alpha: one}, {StopOffset: one, PaletteIndex: 1, Alpha: one}}}
	}
	ramp := func(extend tables.Extend) tables.PaintTable {
		return tables.PaintLinearGradient{ColorLine: line(extend), X1: 4, Y2: 1}
	}
	pad := ramp(tables.ExtendPad)
	s := colrFont(t)
	for name, test := range map[string]struct {
		paint tables.PaintTable
		blue  []uint8 // at x from 0 to 6
	}{
		"linear":  {pad, []uint8{0, 64, 128, 191, 255, 255, 255}},
		"repeat":  {ramp(tables.ExtendRepeat), []uint8{0, 64, 128, 191, 0, 64, 128}},
		"reflect": {ramp(tables.ExtendReflect), []uint8{0, 64, 128, 191, 255, 191, 128}},
		"radial":  {tables.PaintRadialGradient{ColorLine: line(tables.ExtendPad), X0: 2, X1: 2, Radius1: 4}, []uint8{128, 64, 0, 64, 128, 191, 255}},
		"moved":   {tables.PaintTranslate{Paint: pad, Dx: 2}, []uint8{0, 0, 0, 64, 128, 191, 255}},
		"scaled":  {tables.PaintScaleUniformAroundCenter{Paint: pad, Scale: one / 2, CenterX: 2}, []uint8{0, 0, 128, 255, 255, 255, 255}},
		"turned":  {tables.PaintRotateAroundCenter{Paint: pad, Angle: one, CenterX: 2}, []uint8{255, 191, 128, 64, 0, 0, 0}},
		"masked": {
			tables.PaintComposite{SourcePaint: pad, CompositeMode: tables.CompositeSrcIn, BackdropPaint: tables.PaintSolid{Alpha: one / 2}},
			[]uint8{0, 32, 64, 95, 127, 127, 127},
		},
	} {
		canvas := image.NewRGBA(image.Rect(0, 0, len(test.blue), 1))
		(&colrPainter{s, maxPaints}).paint(canvas, test.paint, translation(0.5, 0.5))
		for x, want := range test.blue {
			if got := canvas.RGBAAt(x, 0).B; abs(float32(got)-float32(want)) > 1 {
				t.Errorf("%s: blue at %d = %d, want %d", name, x, got, want)
			}
		}
	}
}
