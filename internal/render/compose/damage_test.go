package compose_test

import (
	"image"
	"slices"
	"testing"
	"time"

	"boringterminal/internal/font"
	"boringterminal/internal/render/compose"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/render/scenetest"
	"boringterminal/internal/vt/grid"
)

func TestRedrawingChangesEqualsDrawingAfresh(t *testing.T) {
	for seed := range uint64(6) {
		s := newScreen(t)
		random := scenetest.NewRandom(seed, image.Pt(260, 150), s.typesetter.Cell())
		for step := range 120 {
			for range 1 + step%3*step%7 {
				random.Change()
			}
			s.draw(&random.Scene)
			if !slices.Equal(s.pix, s.fresh(&random.Scene).pix) {
				t.Fatalf("seed %d, step %d: the pictures differ", seed, step)
			}
			if regions := s.draw(&random.Scene); len(regions) > 0 {
				t.Fatalf("seed %d, step %d: the same scene damaged %v", seed, step, regions)
			}
		}
	}
}

func TestDamageIsNoLargerThanTheChange(t *testing.T) {
	s := newScreen(t)
	sc, g := terminal(grid.Text("one"), grid.Text("two"))
	dot := scene.Box{Rect: image.Rect(3, 3, 11, 11), Color: scene.Solid(red), Radius: 4}
	for _, step := range []struct {
		name   string
		change func()
		want   []image.Rectangle
	}{
		{"first", func() {}, []image.Rectangle{g.Rect}},
		{"equal text", func() { g.Lines[1] = grid.Text("two") }, nil},
		{"hidden cursor", func() { g.Cursor.Col = 3 }, nil},
		{"one row", func() { g.Lines[1] = grid.Text("too") }, []image.Rectangle{cells(0, 1, 10, 2)}},
		{"two rows", func() { scenetest.Scroll(g) }, []image.Rectangle{cells(0, 0, 10, 2)}},
		{"a dot comes", func() { sc.Add(dot) }, []image.Rectangle{dot.Rect}},
		{"it goes", func() { sc.Items = sc.Items[:1] }, []image.Rectangle{dot.Rect}},
		{"exposed", s.composer.Invalidate, []image.Rectangle{g.Rect}},
		{"background", func() { sc.Background = red }, []image.Rectangle{g.Rect}},
		{"minimised", func() { sc.Size = image.Point{} }, nil},
	} {
		step.change()
		if got := s.draw(sc); !slices.Equal(got, step.want) {
			t.Errorf("%s: damaged %v, want %v", step.name, got, step.want)
		}
	}
}

func TestScatteredDamageIsJoined(t *testing.T) {
	s, sc := newScreen(t), &scene.Scene{Size: image.Pt(300, 300)}
	s.draw(sc)
	for i := range 100 {
		sc.Add(scene.Box{Rect: image.Rect(3*i, 3*i, 3*i+1, 3*i+1), Color: scene.Solid(red)})
	}
	regions := s.draw(sc)
	if n, _ := s.find(is(red)); n != 100 || len(regions) > 24 {
		t.Errorf("%d of 100 points drawn, in %d regions", n, len(regions))
	}
}

func TestLateGlyphRedrawsItsRowAloneInEachWindow(t *testing.T) {
	woken := make(chan struct{}, 1)
	fonts := font.Open(font.Options{Wake: func() { woken <- struct{}{} }})
	defer fonts.Close()
	windows := []*screen{{typesetter: compose.NewTypesetter(fonts, 13, 1)}, {typesetter: compose.NewTypesetter(fonts, 13, 1)}}
	sc, _ := terminal(grid.Text("   "), grid.Text("e\u0301"))
	// Both take the scene before either asks for the glyph, so that both lack it.
	for _, s := range windows {
		s.composer.Update(sc, s.typesetter)
	}
	for _, s := range windows {
		s.composer.Quads(image.Rectangle{Max: sc.Size})
	}
	select {
	case <-woken:
	case <-time.After(time.Minute):
		t.Fatal("no wake-up")
	}
	for _, s := range windows {
		if got, want := s.draw(sc), cells(0, 1, 10, 2); len(got) != 1 || got[0] != want {
			t.Errorf("damaged %v, want %v", got, want)
		}
		if !slices.ContainsFunc(s.composer.Quads(cells(0, 1, 10, 2)), func(q compose.Quad) bool { return q.Glyph != nil }) {
			t.Error("the glyph was not drawn")
		}
	}
}

func TestSteadyFramesDoNotAllocate(t *testing.T) {
	s := newScreen(t)
	sc, g := scenetest.Page(s.typesetter.Cell(), false)
	frame := func() {
		scenetest.Scroll(g)
		for _, region := range s.composer.Update(sc, s.typesetter) {
			s.composer.Quads(region)
		}
	}
	frame()
	frame()
	if n := testing.AllocsPerRun(10, frame); n > 0 {
		t.Errorf("%v allocations a frame", n)
	}
}
