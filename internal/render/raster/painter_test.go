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
		y := func() int { return rng.IntN(6)*bandRows + rng.IntN(3) - bandRows }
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
		got := make([]uint32, len(want.Pix)+Spare)
		painter.Paint(got, region, quads)
		if !slices.Equal(got, append(want.Pix, make([]uint32, Spare)...)) {
			t.Fatalf("the pixels differ in %v, with %+v", region, quads)
		}
	}
}
