package compose_test

import (
	"image"
	"image/draw"
	"slices"
	"testing"

	"boringterminal/internal/render/scene"
	"boringterminal/internal/vt/grid"
)

func TestAttributes(t *testing.T) {
	one, direct := grid.Indexed(1), grid.Direct(0, 0, 0xff)
	underlined := grid.Attrs(0).WithUnderline(grid.SingleUnderline)
	for name, test := range map[string]struct {
		text  string
		style grid.Style
		color grid.RGB
		fills image.Rectangle
	}{
		"default":          {"██", grid.Style{}, fg, cells(0, 0, 2, 1)},
		"indexed":          {" █", grid.Style{Fg: one}, red, cells(1, 0, 2, 1)},
		"background":       {"   ", grid.Style{Bg: direct}, blue, cells(0, 0, 3, 1)},
		"inverse":          {" █", grid.Style{Fg: one, Attrs: grid.Inverse}, red, cells(0, 0, 1, 1)},
		"faint":            {"█", grid.Style{Fg: one, Bg: direct, Attrs: grid.Faint}, grid.RGB{R: 0x99, B: 0x66}, cells(0, 0, 1, 1)},
		"invisible":        {"█a", grid.Style{Bg: one, Attrs: underlined | grid.Invisible | grid.Strike}, red, cells(0, 0, 2, 1)},
		"placeholder":      {"\U0010eeee\u0305", grid.Style{Bg: one}, red, cells(0, 0, 1, 1)},
		"underline":        {"  ", grid.Style{Fg: one, Attrs: underlined}, red, image.Rect(0, 14, 16, 15)},
		"underline colour": {"  ", grid.Style{UnderlineColor: direct, Attrs: underlined}, blue, image.Rect(0, 14, 16, 15)},
		"strike":           {"  ", grid.Style{Attrs: grid.Strike}, fg, image.Rect(0, 9, 16, 10)},
		"overline":         {"  ", grid.Style{Attrs: grid.Overline}, fg, image.Rect(0, 0, 16, 1)},
		"too long":         {"████████████", grid.Style{}, fg, cells(0, 0, 10, 1)},
	} {
		sc, _ := terminal(styled(test.text, test.style))
		sc.Size.X += 20
		expectFill(t, name, newScreen(t).fresh(sc), test.color, test.fills)
	}
}

// expectFill checks that a colour fills a rectangle and is nowhere else.
func expectFill(t *testing.T, name string, s *screen, color grid.RGB, want image.Rectangle) {
	t.Helper()
	if n, box := s.find(is(color)); box != want || n != want.Dx()*want.Dy() {
		t.Errorf("%s: %d pixels of %v within %v, want all of %v", name, n, color, box, want)
	}
}

func TestEveryAttributeLooksDifferent(t *testing.T) {
	all := []grid.Attrs{grid.Bold, grid.Italic, grid.Bold | grid.Italic, grid.Faint, grid.Strike, grid.Overline}
	for u := range grid.DashedUnderline + 1 {
		all = append(all, grid.Attrs(0).WithUnderline(u))
	}
	s := newScreen(t)
	var seen [][]uint32
	for _, attrs := range all {
		sc, _ := terminal(styled("word", grid.Style{Attrs: attrs}))
		pix := s.fresh(sc).pix
		if i := slices.IndexFunc(seen, func(other []uint32) bool { return slices.Equal(pix, other) }); i >= 0 {
			t.Errorf("attributes %b look like %b", attrs, all[i])
		}
		seen = append(seen, pix)
	}
}

func TestGridFeatures(t *testing.T) {
	cursor := func(shape scene.CursorShape, col int) func(*scene.Grid) {
		return func(g *scene.Grid) { g.Cursor = scene.Cursor{Row: 1, Col: col, Shape: shape, Color: red} }
	}
	for name, test := range map[string]struct {
		change func(*scene.Grid)
		color  grid.RGB
		fills  image.Rectangle
	}{
		"block":           {cursor(scene.Block, 4), red, cells(4, 1, 5, 2)},
		"block, wide":     {cursor(scene.Block, 0), red, cells(0, 1, 2, 2)},
		"block, its half": {cursor(scene.Block, 1), red, cells(0, 1, 2, 2)},
		"bar":             {cursor(scene.Bar, 4), red, image.Rect(32, 17, 34, 34)},
		"underline":       {cursor(scene.Underline, 4), red, image.Rect(32, 32, 40, 34)},
		"outside":         {cursor(scene.Block, 99), red, image.Rectangle{}},
		"reverse":         {func(g *scene.Grid) { g.Reverse = true }, fg, cells(0, 0, 10, 3)},
		"block in reverse video": {func(g *scene.Grid) {
			g.Reverse, g.Cursor = true, scene.Cursor{Col: 4, Shape: scene.Block, Color: fg}
		}, bg, cells(4, 0, 5, 1)},
		"bar on its own colour": {func(g *scene.Grid) {
			g.Lines[0] = styled(" ", grid.Style{Fg: grid.Direct(0, 0, 0xff), Bg: grid.Direct(0xf0, 0xf0, 0xf0)})
			g.Cursor = scene.Cursor{Shape: scene.Bar, Color: grid.RGB{R: 0xd8, G: 0xda, B: 0xde}}
		}, blue, image.Rect(0, 0, 2, cellH)},
		"link": {func(g *scene.Grid) { g.Underlines = []scene.Span{{Row: 2, Start: 1, End: 3}} }, fg, image.Rect(8, 48, 24, 49)},
		"selection": {func(g *scene.Grid) {
			g.Highlights = []scene.Highlight{{Span: scene.Span{Row: 2, Start: 3, End: 99}, Background: scene.Solid(blue)}}
		}, blue, cells(3, 2, 10, 3)},
		"match": {func(g *scene.Grid) {
			g.Lines[0] = grid.Text("███")
			g.Highlights = []scene.Highlight{{Span: scene.Span{Start: 1, End: 2}, Foreground: scene.Solid(blue)}}
		}, blue, cells(1, 0, 2, 1)},
		"dim": {func(g *scene.Grid) {
			g.Lines[0], g.Dim = styled(" ", grid.Style{Bg: grid.Indexed(1)}), 0x80
		}, grid.RGB{R: 0x87, G: 0x08, B: 0x0c}, cells(0, 0, 1, 1)},
		"preedit": {func(g *scene.Grid) {
			g.Cursor, g.Preedit = scene.Cursor{Col: 2, Color: red}, scene.Preedit{Text: "██", Caret: 6}
		}, fg, cells(2, 0, 4, 1)},
		"clause of a preedit": {func(g *scene.Grid) {
			g.Cursor, g.Preedit = scene.Cursor{Col: 2, Color: red}, scene.Preedit{Text: "█  █", Caret: 8, Start: 3, End: 5}
		}, fg, cells(2, 0, 6, 1)},
		"preedit at the edge": {func(g *scene.Grid) {
			g.Cursor, g.Preedit = scene.Cursor{Col: 9, Color: red}, scene.Preedit{Text: "███", Caret: 9}
		}, fg, cells(6, 0, 9, 1)},
		"caret of a long preedit": {func(g *scene.Grid) {
			g.Cursor, g.Preedit = scene.Cursor{Col: 5, Color: red}, scene.Preedit{Text: "abcdefghijklmno ", Caret: 16}
		}, red, image.Rect(72, 0, 74, cellH)},
	} {
		sc, g := terminal(nil, styled("語", grid.Style{Attrs: grid.Invisible}))
		test.change(g)
		expectFill(t, name, newScreen(t).fresh(sc), test.color, test.fills)
	}
}

func TestTextUnderTheCursorCanBeRead(t *testing.T) {
	for cursor, want := range map[grid.RGB]grid.RGB{fg: bg, blue: {R: 0xff, G: 0xff, B: 0xff}} {
		sc, g := terminal(grid.Text("▌"))
		g.Cursor = scene.Cursor{Shape: scene.Block, Color: cursor}
		if s := newScreen(t).fresh(sc); s.at(0, 0) != want || s.at(7, 0) != cursor {
			t.Errorf("text is %v on %v, want %v on %v", s.at(0, 0), s.at(7, 0), want, cursor)
		}
	}
}

func TestHollowCursor(t *testing.T) {
	sc, g := terminal()
	g.Cursor = scene.Cursor{Shape: scene.Hollow, Color: red}
	if n, box := newScreen(t).fresh(sc).find(is(red)); box != cells(0, 0, 1, 1) || n != 2*(cellW+cellH)-4 {
		t.Errorf("%d pixels within %v", n, box)
	}
}

func sprite(color grid.RGB, dst image.Rectangle, z int32) scene.Sprite {
	picture := image.NewNRGBA(image.Rect(0, 0, 4, 4))
	draw.Draw(picture, picture.Rect, image.NewUniform(scene.Solid(color)), image.Point{}, draw.Src)
	return scene.Sprite{Image: picture, Src: picture.Rect, Dst: dst, Z: z}
}

func TestSpriteLayers(t *testing.T) {
	// The first cell is text on its left and a red background on its right.
	for z, want := range map[int32][3]grid.RGB{
		scene.UnderBackgrounds - 1: {fg, red, green},
		scene.UnderBackgrounds:     {fg, green, green},
		-1:                         {fg, green, green},
		0:                          {green, green, green},
	} {
		sc, g := terminal(styled("▌", grid.Style{Bg: grid.Indexed(1)}))
		g.Sprites = []scene.Sprite{sprite(green, cells(0, 0, 2, 1), z), sprite(blue, cells(1, 0, 2, 1), z-1)}
		s := newScreen(t).fresh(sc)
		if got := [3]grid.RGB{s.at(1, 1), s.at(6, 1), s.at(12, 1)}; got != want {
			t.Errorf("z %d shows %v, want %v", z, got, want)
		}
	}
}

func TestSpriteIsClipped(t *testing.T) {
	sc, g := terminal()
	g.Rect = cells(1, 1, 9, 3)
	g.Sprites = []scene.Sprite{sprite(green, image.Rect(-1e9, -1e9, 1e9, 1e9), 0)}
	expectFill(t, "to the grid", newScreen(t).fresh(sc), green, g.Rect)
	g.Sprites[0].Clip = cells(1, 0, 2, 1)
	expectFill(t, "to its clip", newScreen(t).fresh(sc), green, cells(2, 1, 3, 2))
}

func TestBoxes(t *testing.T) {
	// A box's ink is its area, and a seam or an overlap between its pieces would show.
	const quarterDisc = 0.7854
	for name, test := range map[string]struct {
		box  scene.Box
		area float64
	}{
		"dot":     {scene.Box{Rect: image.Rect(2, 2, 11, 11), Radius: 99}, 81 * quarterDisc},
		"ring":    {scene.Box{Rect: image.Rect(2, 2, 14, 14), Radius: 6, Stroke: 1.5}, (144 - 81) * quarterDisc},
		"panel":   {scene.Box{Rect: image.Rect(2, 2, 102, 42), Radius: 10}, 4000 - 400*(1-quarterDisc)},
		"frame":   {scene.Box{Rect: image.Rect(2, 2, 102, 42), Stroke: 2}, 4000 - 96*36},
		"outline": {scene.Box{Rect: image.Rect(2, 2, 102, 42), Radius: 10, Stroke: 1}, 4000 - 98*38 - (400-324)*(1-quarterDisc)},
		"rule":    {scene.Box{Rect: image.Rect(2, 2, 102, 3), Radius: 3}, 100},
	} {
		test.box.Color = scene.Translucent(red, 0x80)
		s := newScreen(t).fresh(&scene.Scene{Size: image.Pt(110, 50), Items: []scene.Item{test.box}})
		var area float64
		for _, p := range s.pix {
			area += float64(p>>16&0xff) / 0x80
		}
		if _, box := s.find(not(grid.RGB{})); box != test.box.Rect || area < test.area-2 || area > test.area+2 {
			t.Errorf("%s: area %.1f within %v, want %.1f", name, area, box, test.area)
		}
	}
}

func TestLabels(t *testing.T) {
	s := newScreen(t)
	label := func(text string, width int, align scene.Align) *screen {
		l := scene.Label{Rect: image.Rect(0, 0, width, cellH), Text: text, Color: scene.Solid(red), Align: align}
		return s.fresh(&scene.Scene{Size: image.Pt(100, cellH), Items: []scene.Item{l}})
	}
	width := s.typesetter.TextWidth("abcde", scene.Body)
	for text, shown := range map[string]string{
		"abcdef": "abcd…", "abc def": "abc…", "abc語f": "abc…", "abcde\u0301f": "abcd…", "a\nb\x1b\u202ec": "abc",
	} {
		if !slices.Equal(label(text, width, scene.Left).pix, label(shown, width, scene.Left).pix) {
			t.Errorf("%q is not shown as %q", text, shown)
		}
	}
	expectFill(t, "exact fit", label("█████", width, scene.Left), red, cells(0, 0, 5, 1))
	expectFill(t, "centred", label("█", width, scene.Center), red, cells(2, 0, 3, 1))
	expectFill(t, "right", label("█", width, scene.Right), red, cells(4, 0, 5, 1))
	expectFill(t, "no room", label("█", cellW-1, scene.Left), red, image.Rectangle{})
}
