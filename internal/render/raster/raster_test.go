package raster

import (
	"image"
	"slices"
	"testing"

	"boringterminal/internal/font"
	"boringterminal/internal/render/compose"
	"boringterminal/internal/render/scene"
)

func TestMixRoundsEveryChannel(t *testing.T) {
	for alpha := range 256 {
		for v := range 256 {
			exact := func(under, top int) uint8 { return uint8((under*(255-alpha) + top*alpha + 127) / 255) }
			got := mix(opaque(uint8(v), 0, 0xff), spread(opaque(uint8(255-v), uint8(v), uint8(v))), uint64(alpha))
			if want := opaque(exact(v, 255-v), exact(0, v), exact(255, v)); got != want {
				t.Fatalf("value %d, alpha %d: %08x, want %08x", v, alpha, got, want)
			}
		}
	}
}

func TestScaledSpriteHasNoFringe(t *testing.T) {
	// Opaque red beside transparent green, of which nothing may show.
	picture := &image.NRGBA{Pix: []byte{0xff, 0, 0, 0xff, 0, 0xff, 0, 0}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}
	rect := image.Rect(0, 0, 4, 1)
	var band Band
	band.Paint(rect, []compose.Quad{
		{Rect: rect, Color: scene.Color{A: 0xff}},
		{Rect: rect, Sprite: &scene.Sprite{Image: picture, Src: picture.Rect, Dst: rect}},
	})
	if want := []uint32{0xffff0000, 0xffbf0000, 0xff400000, 0xff000000}; !slices.Equal(band.Pix, want) {
		t.Errorf("got %08x, want %08x", band.Pix, want)
	}
}

func TestRampGivesTheSamePixelsAsBlending(t *testing.T) {
	defer func(had bool) { hasKernel = had }(hasKernel)
	hasKernel = false
	glyph := &font.Glyph{Rect: image.Rect(0, 0, 256, 1), Pix: make([]byte, 256)}
	for i := range glyph.Pix {
		glyph.Pix[i] = byte(i)
	}
	quads := []compose.Quad{
		{Rect: glyph.Rect, Color: scene.Color{R: 9, G: 99, A: 0xff}},
		{Rect: image.Rect(100, 0, 150, 1), Color: scene.Color{B: 77, A: 0xff}},
		{Rect: glyph.Rect, Color: scene.Color{R: 200, B: 50, A: 0xc0}, Glyph: glyph},
	}
	var blended, tabled Band
	blended.Paint(glyph.Rect, quads)
	for range 2 * rampAfter {
		tabled.Paint(glyph.Rect, quads)
	}
	if tabled.ramp.filled == (pairing{}) || !slices.Equal(blended.Pix, tabled.Pix) {
		t.Errorf("with a table for %+v:\n%08x, want\n%08x", tabled.ramp.filled, tabled.Pix, blended.Pix)
	}
}
