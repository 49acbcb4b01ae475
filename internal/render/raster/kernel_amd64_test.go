package raster

import (
	"image"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"golang.org/x/sys/unix"

	"boringterminal/internal/font"
	"boringterminal/internal/render/compose"
	"boringterminal/internal/render/scene"
)

// agree paints with the kernels and without, and compares the pixels and the room after them.
func agree(t *testing.T, rect image.Rectangle, quads []compose.Quad) {
	t.Helper()
	defer func(had bool) { hasKernel = had }(hasKernel)
	var got, want Band
	got.Paint(rect, quads)
	hasKernel = false
	want.Paint(rect, quads)
	if g, w := got.Pix[:cap(got.Pix)], want.Pix[:cap(want.Pix)]; !slices.Equal(g, w) {
		t.Fatalf("in %v, with %+v:\n%08x, want\n%08x", rect, quads, g, w)
	}
}

func TestKernelsRoundAsGoDoes(t *testing.T) {
	glyph := &font.Glyph{Rect: image.Rect(0, 0, 256, 1), Pix: make([]byte, 256)}
	for i := range glyph.Pix {
		glyph.Pix[i] = byte(i)
	}
	for i := range 1 << 16 {
		a, b := uint8(i), uint8(i>>8)
		agree(t, glyph.Rect, []compose.Quad{
			{Rect: glyph.Rect, Color: scene.Color{R: a, G: b, B: ^a, A: 0xff}},
			{Rect: glyph.Rect, Color: scene.Color{R: b, G: a, B: b, A: 0xff}, Glyph: glyph},
			{Rect: glyph.Rect, Color: scene.Color{R: a, G: ^b, A: a ^ b}, Glyph: glyph},
		})
	}
}

// Each glyph touches one end of a page between two that may not be read.
func TestKernelsAgreeOnAnyShapeAndStayInsideTheGlyph(t *testing.T) {
	size := os.Getpagesize()
	pages, err := unix.Mmap(-1, 0, 3*size, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(pages) })
	page := pages[size : 2*size : 2*size]
	if err := unix.Mprotect(page, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	_, _ = rand.NewChaCha8([32]byte{}).Read(page)
	rng := rand.New(rand.NewPCG(1, 2))
	anywhere := func() image.Rectangle {
		return image.Rect(0, 0, 1+rng.IntN(30), 1+rng.IntN(6)).Add(image.Pt(rng.IntN(12), rng.IntN(4)))
	}
	color := func(alpha uint32) scene.Color {
		n := rng.Uint32()
		return scene.Color{R: uint8(n), G: uint8(n >> 8), B: uint8(n >> 16), A: uint8(alpha)}
	}
	for range 20_000 {
		rect := anywhere()
		quads := []compose.Quad{{Rect: rect, Color: color(0xff)}, {Rect: anywhere(), Color: color(0xff)}}
		for _, atEnd := range []bool{false, true} {
			at := anywhere()
			n := at.Dx() * at.Dy()
			glyph := &font.Glyph{Rect: at.Sub(at.Min), Pix: page[:n]}
			if atEnd {
				glyph.Pix = page[size-n:]
			}
			quads = append(quads, compose.Quad{Rect: at, Origin: at.Min, Color: color(rng.Uint32()), Glyph: glyph})
		}
		agree(t, rect, quads)
	}
}
