// Package scenetest makes scenes for the renderer's tests and benchmarks.
package scenetest

import (
	"image"
	"math/rand/v2"
	"slices"

	"boringterminal/internal/render/scene"
	"boringterminal/internal/vt/grid"
)

// Palette is light grey on nearly black, with a pure red as colour 1.
var Palette = grid.NewPalette([16]grid.RGB{1: {R: 0xff}}, grid.RGB{R: 0xdd, G: 0xdd, B: 0xdd}, grid.RGB{R: 0x10, G: 0x10, B: 0x18})

// A Random is a scene that changes in every way that a scene can.
type Random struct {
	Scene  scene.Scene
	rng    *rand.Rand
	grids  []*scene.Grid
	images []*image.NRGBA
}

// NewRandom starts with two empty grids side by side.
func NewRandom(seed uint64, size, cell image.Point) *Random {
	r := &Random{Scene: scene.Scene{Size: size}, rng: rand.New(rand.NewPCG(seed, 0))}
	for _, rect := range []image.Rectangle{image.Rect(5, 3, size.X/2, size.Y-2), image.Rect(size.X/2+3, 0, size.X+9, size.Y+9)} {
		palette := Palette
		g := &scene.Grid{Rect: rect, Palette: &palette, Lines: make([]grid.Line, rect.Dy()/cell.Y)}
		r.grids = append(r.grids, g)
		r.Scene.Add(g)
	}
	for range 3 {
		picture := image.NewNRGBA(image.Rect(0, 0, 8+r.rng.IntN(30), 8+r.rng.IntN(90)))
		for i := range picture.Pix {
			picture.Pix[i] = uint8(r.rng.Uint32())
		}
		r.images = append(r.images, picture)
	}
	return r
}

// Change alters one thing, in place.
func (r *Random) Change() {
	n, g, items := r.rng.IntN, r.grids[r.rng.IntN(2)], r.Scene.Items
	switch n(20) {
	case 0:
		g.Cursor = scene.Cursor{Row: n(len(g.Lines)), Col: n(30), Shape: scene.CursorShape(n(5)), Color: r.rgb()}
	case 1:
		g.Highlights = append(g.Highlights[n(len(g.Highlights)+1):], scene.Highlight{Span: r.span(g), Background: r.color(), Foreground: r.color()})
	case 2:
		g.Underlines = []scene.Span{r.span(g)}[n(2):]
	case 3:
		g.Preedit = scene.Preedit{Text: []string{"", "abc", "né"}[n(3)], Caret: n(2)}
	case 4:
		key := n(len(r.images))
		s := scene.Sprite{Key: uint64(key), Image: r.images[key], Src: r.images[key].Rect.Inset(n(3)), Dst: r.rect()}
		s.Z, s.Clip = []int32{scene.UnderBackgrounds - 1, -1, 0, 1}[n(4)], r.clip()
		g.Sprites = append(g.Sprites[n(len(g.Sprites)+1):], s)
	case 5:
		g.Sprites = nil
	case 6:
		g.Dim, g.Reverse = uint8(n(2)*n(128)), n(4) == 0
		g.MinContrast, g.Margin = float64(n(2)*n(9)), []image.Rectangle{{}, g.Rect.Inset(-n(6))}[n(2)]
	case 7:
		g.Palette.Colors[n(16)] = r.rgb()
	case 8, 9:
		r.Scene.Add(scene.Box{Rect: r.rect(), Color: r.color(), Radius: float32(n(30)) / 2, Stroke: float32(n(2)*n(8)) / 2, Clip: r.clip()})
	case 10:
		r.Scene.Add(scene.Label{Rect: r.rect(), Text: r.word() + r.word(), Font: scene.Font(n(4)), Color: r.color(), Align: scene.Align(n(3)), Clip: r.clip()})
	case 11:
		i, j := n(len(items)), n(len(items))
		items[i], items[j] = items[j], items[i]
	case 12:
		r.Scene.Add(items[n(len(items))])
	case 13, 14:
		if i := n(len(items)); len(items) > 4 {
			r.Scene.Items = slices.Delete(items, i, i+1)
		}
	case 15:
		if !slices.Contains(items, scene.Item(g)) {
			r.Scene.Add(g)
		}
		g.Rect = g.Rect.Add(image.Pt(n(3)-1, n(3)-1))
	default:
		g.Lines[n(len(g.Lines))] = r.line()
	}
}

func (r *Random) word() string {
	words := []string{"build ", "WAVY_jig|", "╭─┬╮", "░█⣿", "  ", "λé→", "{}"}
	return words[r.rng.IntN(len(words))]
}

func (r *Random) line() grid.Line {
	var b grid.Builder
	for range r.rng.IntN(8) {
		colors := []grid.Color{0, 0, grid.Indexed(uint8(r.rng.IntN(16))), grid.Direct(200, 100, uint8(r.rng.Uint32()))}
		pick := func() grid.Color { return colors[r.rng.IntN(len(colors))] }
		attrs := grid.Attrs(r.rng.Uint32() & r.rng.Uint32() & 0xff).WithUnderline(grid.Underline(r.rng.IntN(6)))
		b.AddString(r.word(), &grid.Pen{Style: grid.Style{Fg: pick(), Bg: pick(), UnderlineColor: pick(), Attrs: attrs}})
	}
	return b.Line(0)
}

func (r *Random) span(g *scene.Grid) scene.Span {
	return scene.Span{Row: r.rng.IntN(len(g.Lines)), Start: r.rng.IntN(12) - 2, End: r.rng.IntN(60)}
}

func (r *Random) rect() image.Rectangle {
	size := r.Scene.Size
	at := image.Pt(r.rng.IntN(size.X)-20, r.rng.IntN(size.Y)-20)
	return image.Rect(0, 0, r.rng.IntN(size.X/2), r.rng.IntN(size.Y/2)).Add(at)
}

func (r *Random) clip() image.Rectangle {
	if r.rng.IntN(4) > 0 {
		return image.Rectangle{}
	}
	return r.rect().Inset(-40)
}

func (r *Random) rgb() grid.RGB {
	v := r.rng.Uint32()
	return grid.RGB{R: uint8(v), G: uint8(v >> 8), B: uint8(v >> 16)}
}

func (r *Random) color() scene.Color {
	return scene.Translucent(r.rgb(), []uint8{0, 0x60, 0xff, 0xff}[r.rng.IntN(4)])
}

// Page returns 120 by 40 cells full of words, beside the room for a sidebar.
// If colorful is set, every cell has colours of its own.
func Page(cell image.Point, colorful bool) (*scene.Scene, *scene.Grid) {
	const columns, rows, sidebar = 120, 40, 240
	const text = "the build failed in module render: 2048 tests passed, cache => /usr/local/lib "
	rng := rand.New(rand.NewPCG(1, 0))
	g := &scene.Grid{Rect: image.Rect(sidebar, 0, sidebar+columns*cell.X, rows*cell.Y), Palette: &Palette}
	for row := range rows {
		var b grid.Builder
		for col := range columns {
			var pen grid.Pen
			if colorful {
				pen.Fg, pen.Bg = grid.Indexed(uint8(rng.Uint32())), grid.Indexed(uint8(rng.Uint32()))
			}
			b.AddString(string(text[(7*row+col)%len(text)]), &pen)
		}
		g.Lines = append(g.Lines, b.Line(0))
	}
	return &scene.Scene{Size: g.Rect.Max, Items: []scene.Item{g}}, g
}

// Scroll moves every line of a grid up, and its first to the bottom.
func Scroll(g *scene.Grid) {
	first := g.Lines[0]
	g.Lines[copy(g.Lines, g.Lines[1:])] = first
}
