package raster

import (
	"image"
	"slices"
	"testing"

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
