package render

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"boringterminal/internal/font"
)

// atlasSide has room for the largest glyph, and for some 5,000 ideographs on a
// dense display.
const atlasSide = 2048

// An atlas packs glyphs into one texture, on shelves, as they are first drawn.
// When it is full it is emptied: what is still in use comes back within a frame.
// Its first pixel is white, for plain fills.
type atlas struct {
	texture uint32
	side    int
	places  map[*font.Glyph]image.Point
	next    image.Point // on the open shelf
	bottom  int         // of that shelf
	scratch []byte
}

func newAtlas(side int) *atlas {
	a := &atlas{texture: newTexture(image.Pt(side, side), gl.NEAREST), side: side, places: map[*font.Glyph]image.Point{}}
	upload(image.Rect(0, 0, 1, 1), []byte{0xff, 0xff, 0xff, 0xff})
	a.clear()
	return a
}

func (a *atlas) clear() {
	clear(a.places)
	a.next, a.bottom = image.Pt(1, 0), 1
}

// find returns where a glyph is, adding it if there is room.
func (a *atlas) find(g *font.Glyph) (at image.Point, ok bool) {
	if at, ok = a.places[g]; ok {
		return at, true
	}
	size := g.Rect.Size()
	if at = a.next; at.X+size.X > a.side {
		at = image.Pt(0, a.bottom)
	}
	if size.X > a.side || at.Y+size.Y > a.side {
		return at, false
	}
	a.places[g], a.next, a.bottom = at, image.Pt(at.X+size.X, at.Y), max(a.bottom, at.Y+size.Y)

	pixels := g.Pix
	if !g.Color {
		a.scratch = a.scratch[:0]
		for _, c := range g.Pix {
			a.scratch = append(a.scratch, c, c, c, c)
		}
		pixels = a.scratch
	}
	gl.BindTexture(gl.TEXTURE_2D, a.texture)
	upload(image.Rectangle{Min: at, Max: at.Add(size)}, pixels)
	return at, true
}

func (a *atlas) source(r image.Rectangle) [4]float32 {
	side := float32(a.side)
	return [4]float32{float32(r.Min.X) / side, float32(r.Min.Y) / side, float32(r.Max.X) / side, float32(r.Max.Y) / side}
}

// solid returns the middle of the white pixel.
func (a *atlas) solid() [4]float32 {
	middle := 0.5 / float32(a.side)
	return [4]float32{middle, middle, middle, middle}
}
