package compose_test

import (
	"image"
	"testing"

	"boringterminal/internal/font"
	"boringterminal/internal/render/compose"
	"boringterminal/internal/render/raster"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/render/scenetest"
	"boringterminal/internal/vt/grid"
)

// The cell of the embedded font at 13 pixels.
const cellW, cellH = 8, 17

var (
	red, green, blue = grid.RGB{R: 0xff}, grid.RGB{G: 0xff}, grid.RGB{B: 0xff}
	fg, bg           = scenetest.Palette.Foreground, scenetest.Palette.Background
)

// A screen keeps a picture up to date, as a window does.
type screen struct {
	typesetter *compose.Typesetter
	composer   compose.Composer
	size       image.Point
	pix        []uint32
}

func newScreen(t testing.TB) *screen {
	fonts := font.Open(font.Options{})
	t.Cleanup(fonts.Close)
	return &screen{typesetter: compose.NewTypesetter(fonts, 13, 1)}
}

func (s *screen) draw(sc *scene.Scene) []image.Rectangle {
	if sc.Size != s.size {
		s.size, s.pix = sc.Size, make([]uint32, sc.Size.X*sc.Size.Y)
	}
	regions := s.composer.Update(sc, s.typesetter)
	var band raster.Band
	for _, r := range regions {
		band.Paint(r, s.composer.Quads(r))
		for y := range r.Dy() {
			copy(s.pix[(r.Min.Y+y)*s.size.X+r.Min.X:], band.Pix[y*r.Dx():][:r.Dx()])
		}
	}
	return regions
}

// fresh returns a scene drawn from nothing, with the same fonts.
func (s *screen) fresh(sc *scene.Scene) *screen {
	other := &screen{typesetter: s.typesetter}
	other.draw(sc)
	return other
}

func (s *screen) at(x, y int) grid.RGB {
	p := s.pix[y*s.size.X+x]
	return grid.RGB{R: uint8(p >> 16), G: uint8(p >> 8), B: uint8(p)}
}

// find returns how many pixels match, and the rectangle that holds them.
func (s *screen) find(match func(grid.RGB) bool) (count int, box image.Rectangle) {
	for i := range s.pix {
		if x, y := i%s.size.X, i/s.size.X; match(s.at(x, y)) {
			count, box = count+1, box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return count, box
}

func is(want grid.RGB) func(grid.RGB) bool { return func(c grid.RGB) bool { return c == want } }
func not(unwanted grid.RGB) func(grid.RGB) bool {
	return func(c grid.RGB) bool { return c != unwanted }
}

// terminal returns a scene that is all one grid of 10 by 3 cells.
func terminal(lines ...grid.Line) (*scene.Scene, *scene.Grid) {
	g := &scene.Grid{Rect: cells(0, 0, 10, 3), Palette: &scenetest.Palette, Lines: lines}
	return &scene.Scene{Size: g.Rect.Max, Background: bg, Items: []scene.Item{g}}, g
}

func cells(left, top, right, bottom int) image.Rectangle {
	return image.Rect(left*cellW, top*cellH, right*cellW, bottom*cellH)
}

func styled(text string, style grid.Style) grid.Line {
	var b grid.Builder
	b.AddString(text, &grid.Pen{Style: style})
	return b.Line(0)
}
