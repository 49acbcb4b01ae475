package raster

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"boringterminal/internal/render/compose"
	"boringterminal/internal/render/scene"
)

// The quads are translucent, so one that is missed, repeated or out of order shows.
func TestBandsMakeUpTheSamePictureAsOneLargeBand(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	anywhere := func() image.Rectangle {
		y := func() int { return rng.IntN(6)*BandRows + rng.IntN(3) - BandRows }
		return image.Rect(rng.IntN(12), y(), rng.IntN(12), y())
	}
	var painter Painter
	for range 2000 {
		region := anywhere()
		quads := []compose.Quad{{Rect: region, Color: scene.Color{A: 0xff}}}
		for range 10 {
			quads = append(quads, compose.Quad{Rect: anywhere(), Color: scene.Color{R: uint8(rng.Uint32()), G: 0xff, A: 0x40}})
		}
		var want Band
		want.Paint(region, quads)
		var got []uint32
		for band := range painter.Bands(region, quads) {
			got = append(got, band.Pix...)
		}
		if !slices.Equal(got, want.Pix) {
			t.Fatalf("the pixels differ in %v, with %+v", region, quads)
		}
	}
}
