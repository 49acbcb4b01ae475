package compose_test

import (
	"image"
	"slices"
	"testing"

	"boringterminal/internal/font"
	"boringterminal/internal/render/compose"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/vt/grid"
)

func TestALigatureBreaksAtTheCursorAndAtAChangeOfLook(t *testing.T) {
	fonts := font.Open(font.Options{Ligatures: true})
	defer fonts.Close()
	joined, plain := &screen{typesetter: compose.NewTypesetter(fonts, 13, 1)}, newScreen(t)
	for name, c := range map[string]struct {
		change func(*scene.Grid)
		joins  bool
	}{
		"alone":              {func(*scene.Grid) {}, true},
		"beside the cursor":  {func(g *scene.Grid) { g.Cursor = scene.Cursor{Col: 3, Shape: scene.Bar, Color: red} }, true},
		"a hidden cursor":    {func(g *scene.Grid) { g.Cursor = scene.Cursor{Col: 1} }, true},
		"the cursor, first":  {func(g *scene.Grid) { g.Cursor = scene.Cursor{Col: 1, Shape: scene.Block, Color: red} }, false},
		"the cursor, second": {func(g *scene.Grid) { g.Cursor = scene.Cursor{Col: 2, Shape: scene.Bar, Color: red} }, false},
		"half of it selected": {func(g *scene.Grid) {
			g.Highlights = []scene.Highlight{{Span: scene.Span{End: 2}, Background: scene.Solid(blue)}}
		}, false},
	} {
		sc, g := terminal(grid.Text("a!=b"))
		c.change(g)
		joined.draw(sc)
		plain.draw(sc)
		if joins := !slices.Equal(joined.pix, plain.pix); joins != c.joins {
			t.Errorf("%s: joined is %t", name, joins)
		}
	}
}

func TestMinimumContrast(t *testing.T) {
	grey := func(v uint8) grid.Color { return grid.Direct(v, v, v) }
	for _, c := range []struct {
		text   string
		fg, bg uint8
		least  float64
		want   uint8
	}{
		{"■", 0xfe, 0xff, 4.5, 0x76}, // the lightest grey that WCAG allows on white
		{"■", 0x10, 0x00, 4.5, 0x75},
		{"■", 0xf0, 0xe0, 21, 0x00},
		{"■", 0xc0, 0x00, 4.5, 0xc0},
		{"■", 0x10, 0x00, 1, 0x10},
		{"■", 0x10, 0x10, 4.5, 0x10},
		{"█", 0x10, 0x00, 4.5, 0x10},
	} {
		s := newScreen(t)
		sc, g := terminal(styled(c.text, grid.Style{Fg: grey(c.fg), Bg: grey(c.bg)}))
		s.draw(sc)
		g.MinContrast = c.least
		s.draw(sc)
		if got := s.at(cellW/2, cellH/2).G; got != c.want {
			t.Errorf("%+v: drawn in %#x", c, got)
		}
	}
}

func TestBackgroundsReachTheMargin(t *testing.T) {
	full := func(c grid.RGB) grid.Line { return styled("          ", grid.Style{Bg: grid.Direct(c.R, c.G, c.B)}) }
	s := newScreen(t)
	sc, g := terminal(full(red), styled("x", grid.Style{Bg: grid.Direct(0, 0xff, 0)}), full(blue))
	sc.Size, g.Rect = sc.Size.Add(image.Pt(20, 20)), g.Rect.Add(image.Pt(10, 10))
	s.draw(sc)
	g.Margin = g.Rect.Inset(-5)
	s.draw(sc)
	m := g.Margin
	for color, want := range map[grid.RGB]image.Rectangle{
		red:   image.Rect(m.Min.X, m.Min.Y, m.Max.X, 10+cellH),
		green: image.Rect(m.Min.X, 10+cellH, 10+cellW, 10+2*cellH),
		blue:  image.Rect(m.Min.X, 10+2*cellH, m.Max.X, m.Max.Y),
	} {
		if _, got := s.find(is(color)); got != want {
			t.Errorf("%v fills %v, want %v", color, got, want)
		}
	}
}
