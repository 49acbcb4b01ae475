package render

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"boringterminal/internal/font"
	"boringterminal/internal/render/compose"
	"boringterminal/internal/render/raster"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/render/scenetest"
	"boringterminal/internal/testbed"
	"boringterminal/internal/vt/grid"
)

// A fixture is a real window in the corner of a private X server.
type fixture struct {
	*Renderer
	t          testing.TB
	display    *testbed.Display
	window     *glfw.Window
	typesetter *Typesetter
}

// The software painter also runs "unshared", on a server without MIT-SHM, and in a window that was
// made for "mesa". "direct" is the GPU's painter as it runs on a driver that may erase framebuffers.
var painters = []string{"software", "unshared", "mesa", "gpu", "direct"}

func connect(t testing.TB, options testbed.DisplayOptions) *testbed.Display {
	runtime.LockOSThread()
	t.Cleanup(runtime.UnlockOSThread)
	display := testbed.NewDisplay(t, options)
	t.Setenv("DISPLAY", display.Name)
	if err := glfw.Init(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(glfw.Terminate)
	return display
}

func newFixture(t testing.TB, painter string, size image.Point) *fixture {
	options, onGPU := testbed.DisplayOptions{Width: size.X + 100, Height: size.Y + 100}, painter == "gpu" || painter == "direct"
	if painter == "unshared" {
		options.Flags = []string{"-extension", "MIT-SHM"}
	}
	display := connect(t, options)
	t.Setenv("BORINGTERMINAL_RENDERER", map[bool]string{true: "gpu"}[onGPU])
	APIs()[0].Hint()
	if painter == "mesa" {
		OpenGL.Hint()
	}
	window, err := glfw.CreateWindow(size.X, size.Y, "test", nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	r, err := New(window)
	if err == nil && painter == "direct" {
		r.Close()
		r, err = newOnGPU(window, true)
	}
	if err != nil {
		t.Fatal(err)
	}
	if _, isGPU := r.painter.(*gpu); isGPU != onGPU {
		t.Fatalf("the painter is a %T", r.painter)
	}
	fonts := font.Open(font.Options{})
	t.Cleanup(func() {
		r.Close()
		fonts.Close()
		if !onGPU {
			return
		}
		if code := gl.GetError(); code != gl.NO_ERROR {
			t.Errorf("OpenGL error %#x", code)
		}
	})
	return &fixture{r, t, display, window, NewTypesetter(fonts, 13, 1)}
}

func (f *fixture) draw(s *scene.Scene) bool { return f.Draw(s, f.typesetter) }

// expect checks that the X server shows the scene as if drawn from nothing.
func (f *fixture) expect(s *scene.Scene) {
	f.t.Helper()
	var composer compose.Composer
	var want raster.Band
	window := composer.Update(s, f.typesetter)[0]
	want.Paint(window, composer.Quads(window))
	tolerance := 0
	if _, ok := f.painter.(*gpu); ok {
		tolerance = 4 // each layer may round the other way
	}
	testbed.Await(f.t, "the rectangle of wrong pixels", image.Rectangle{}, func() (wrong image.Rectangle) {
		shot := f.display.Screenshot()
		for i, pixel := range want.Pix {
			x, y := i%window.Dx(), i/window.Dx()
			got := shot.RGBAAt(x, y)
			off := func(got uint8, shift int) int { d := int(got) - int(pixel>>shift&0xff); return max(d, -d) }
			if max(off(got.R, 16), off(got.G, 8), off(got.B, 0)) > tolerance {
				wrong = wrong.Union(image.Rect(x, y, x+1, y+1))
			}
		}
		return wrong
	})
}

// page returns a scene of that size, with colourful text from its top left corner.
func (f *fixture) page(size image.Point) (*scene.Scene, *scene.Grid) {
	s, g := scenetest.Page(f.typesetter.Cell(), true)
	s.Size, g.Rect.Min = size, image.Point{}
	return s, g
}

func eachPainter(t *testing.T, size image.Point, test func(*testing.T, *fixture)) {
	for _, painter := range painters {
		t.Run(painter, func(t *testing.T) { test(t, newFixture(t, painter, size)) })
	}
}

func TestWindowFollowsAChangingScene(t *testing.T) {
	size := image.Pt(301, 203)
	eachPainter(t, size, func(t *testing.T, f *fixture) {
		random := scenetest.NewRandom(1, size, f.typesetter.Cell())
		for step := range 200 {
			for range 1 + step%4 {
				random.Change()
			}
			f.draw(&random.Scene)
			if step%4 == 0 {
				f.expect(&random.Scene)
			}
		}
		if f.draw(&random.Scene) {
			t.Error("the same scene was drawn again")
		}
	})
}

func TestPixelsAreSharedWhereTheServerCan(t *testing.T) {
	for painter, want := range map[string]bool{"software": true, "mesa": true, "unshared": false} {
		t.Run(painter, func(t *testing.T) {
			f := newFixture(t, painter, image.Pt(50, 50))
			f.draw(&scene.Scene{Size: image.Pt(50, 50)})
			if got := f.painter.(*software).canvas.Shared(); got != want {
				t.Errorf("shared is %v", got)
			}
		})
	}
}

func TestOpenGLIsLeftAloneWithoutAGPU(t *testing.T) {
	for depth, want := range map[string]API{"24": NoOpenGL, "16": OpenGL, "30": OpenGL} {
		t.Run(depth, func(t *testing.T) {
			connect(t, testbed.DisplayOptions{Flags: []string{"-screen", "0", "100x100x" + depth}})
			if got := APIs(); len(got) != 1 || got[0] != want {
				t.Errorf("the APIs are %v, want only %v", got, want)
			}
		})
	}
}

func TestWindowsShareAThread(t *testing.T) {
	size := image.Pt(200, 100)
	eachPainter(t, size, func(t *testing.T, f *fixture) {
		window, err := glfw.CreateWindow(50, 50, "other", nil, nil)
		if err != nil {
			t.Fatal(err)
		}
		window.SetPos(size.X+20, size.Y+20)
		other, err := New(window)
		if err != nil {
			t.Fatal(err)
		}
		mine, others := scenetest.NewRandom(1, size, f.typesetter.Cell()), scenetest.NewRandom(2, image.Pt(50, 50), f.typesetter.Cell())
		for range 20 {
			mine.Change()
			others.Change()
			f.draw(&mine.Scene)
			other.Draw(&others.Scene, f.typesetter)
		}
		f.expect(&mine.Scene)
		other.Close()
		window.Destroy()
		f.Invalidate()
		f.draw(&mine.Scene)
		f.expect(&mine.Scene)
	})
}

func TestResizeAndExposure(t *testing.T) {
	eachPainter(t, image.Pt(200, 100), func(t *testing.T, f *fixture) {
		s, g := scenetest.Page(f.typesetter.Cell(), true)
		g.Rect.Min = image.Pt(3, 3)
		for _, size := range []image.Point{{200, 100}, {283, 171}, {90, 60}, {90, 140}} {
			f.window.SetSize(size.X, size.Y)
			s.Size.X, s.Size.Y = f.window.GetFramebufferSize()
			if s.Size != size {
				t.Fatalf("the window is %v, want %v", s.Size, size)
			}
			f.draw(s)
			f.expect(s)
		}
		f.window.Hide()
		f.window.Show()
		f.Invalidate()
		f.draw(s)
		f.expect(s)
	})
}

// While a window is dragged larger or smaller, scenes are often a size behind.
func TestSceneOfAnotherSizeThanTheWindow(t *testing.T) {
	size := image.Pt(200, 100)
	eachPainter(t, size, func(t *testing.T, f *fixture) {
		s, g := scenetest.Page(f.typesetter.Cell(), true)
		g.Rect.Min = image.Point{}
		for _, s.Size = range []image.Point{{200, 300}, {500, 100}, {20, 20}, {201, 101}, {}, size} {
			f.draw(s)
			scenetest.Scroll(g)
			f.draw(s)
		}
		f.expect(s)
	})
}

func TestWindowLargerThanTheDriverAllows(t *testing.T) {
	for _, size := range []image.Point{{17000, 60}, {60, 17000}} {
		eachPainter(t, size, func(t *testing.T, f *fixture) {
			if g, ok := f.painter.(*gpu); ok && g.maxSide >= 17000 {
				t.Fatalf("the window must be larger than %d pixels", g.maxSide)
			}
			s, g := f.page(size)
			for range 2 {
				scenetest.Scroll(g)
				f.draw(s)
				f.expect(s)
			}
		})
	}
}

func TestWindowLargerThanTheSceneShowsItsBackground(t *testing.T) {
	for _, painter := range []string{"gpu", "direct"} {
		t.Run(painter, func(t *testing.T) {
			f := newFixture(t, painter, image.Pt(200, 100))
			f.draw(&scene.Scene{Size: image.Pt(50, 50), Background: grid.RGB{R: 0x20, G: 0x40, B: 0x60}})
			testbed.Await(t, "a pixel outside the scene", color.RGBA{0x20, 0x40, 0x60, 0xff}, func() color.RGBA {
				return f.display.Screenshot().RGBAAt(190, 10)
			})
		})
	}
}

func TestWindowResizedBetweenAnyTwoFrames(t *testing.T) {
	f := newFixture(t, "software", image.Pt(900, 700))
	s, g := scenetest.Page(f.typesetter.Cell(), true)
	g.Rect.Min = image.Point{}
	sizes := []image.Point{{900, 700}, {40, 30}, {800, 650}, {300, 690}}
	rng := rand.New(rand.NewPCG(1, 0))
	for range 100 {
		size := sizes[rng.IntN(len(sizes))]
		f.window.SetSize(size.X, size.Y)
		f.window.GetFramebufferSize() // waits for the X server
		s.Size = sizes[rng.IntN(len(sizes))]
		scenetest.Scroll(g)
		f.draw(s)
	}
	s.Size.X, s.Size.Y = f.window.GetFramebufferSize()
	f.draw(s)
	f.expect(s)
}

func TestEmojiKeepTheirColours(t *testing.T) {
	size := image.Pt(100, 40)
	eachPainter(t, size, func(t *testing.T, f *fixture) {
		s := &scene.Scene{Size: size}
		s.Add(scene.Label{Rect: image.Rectangle{Max: size}, Text: "🟥 語", Color: scene.Solid(grid.RGB{B: 0xff})})
		reddish := func(c color.RGBA) bool { return c.R > 0xc0 && c.B < 0x60 }
		testbed.Eventually(t, "a red square", func() bool {
			f.draw(s)
			return reddish(f.display.Screenshot().RGBAAt(8, 20))
		})
	})
}

func TestFullAtlasEvicts(t *testing.T) {
	size := image.Pt(400, 200)
	f := newFixture(t, "gpu", size)
	g := f.painter.(*gpu)
	gl.DeleteTextures(1, &g.atlas.texture)
	g.atlas = newAtlas(32) // for about ten glyphs

	s, text := f.page(size)
	for range 3 {
		f.draw(s)
		f.expect(s)
		scenetest.Scroll(text)
	}
	if n := len(g.atlas.places); n == 0 || n > 32 {
		t.Errorf("the atlas holds %d glyphs", n)
	}
}

func TestVolatilePictureIsNotReliedOn(t *testing.T) {
	size := image.Pt(200, 100)
	f := newFixture(t, "direct", size)
	s, g := f.page(size)
	f.draw(s)

	gl.ClearColor(1, 0, 1, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT) // as a suspend might
	g.Cursor = scene.Cursor{Row: 1, Col: 1, Shape: scene.Block}
	f.draw(s)
	f.expect(s)
	if f.draw(s) {
		t.Error("the same scene was drawn again")
	}
}

func TestImageTexturesAreReleased(t *testing.T) {
	size := image.Pt(100, 100)
	f := newFixture(t, "gpu", size)
	images := f.painter.(*gpu).images
	text := &scene.Grid{Rect: image.Rectangle{Max: size}, Palette: &scenetest.Palette}
	s := &scene.Scene{Size: size, Items: []scene.Item{text}}
	for frame := range 5 {
		picture := &image.NRGBA{Pix: []byte{byte(50 * frame), 0x80, 0, 0xff}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
		text.Sprites = []scene.Sprite{{Key: uint64(frame), Image: picture, Src: picture.Rect, Dst: image.Rect(9, 9, 50, 50)}}
		f.draw(s)
		f.expect(s)
		if len(images) != 1 {
			t.Fatalf("%d textures for one image", len(images))
		}
	}
	texture := images[text.Sprites[0].Key]
	text.Sprites = nil
	f.draw(s)
	if len(images) != 0 || gl.IsTexture(texture) {
		t.Error("the texture outlived its image")
	}
}

// BenchmarkDraw includes presenting. Its grid is 120 by 40 cells.
func BenchmarkDraw(b *testing.B) {
	oneRow := func(g *scene.Grid) { g.Cursor = scene.Cursor{Row: 20, Col: g.Cursor.Col ^ 1, Shape: scene.Block} }
	newWords := func(g *scene.Grid) { // a line of which nothing has been shaped before
		scenetest.Scroll(g)
		g.Lines[len(g.Lines)-1] = grid.Text(fmt.Sprintf("%x => %d", [6]uint32{rand.Uint32(), rand.Uint32(), rand.Uint32()}, rand.Perm(20)))
	}
	for _, painter := range []string{"software", "gpu"} {
		for _, bench := range []struct {
			name     string
			colorful bool
			change   func(*scene.Grid)
			options  font.Options
		}{
			{"full", false, scenetest.Scroll, font.Options{}},
			{"colorful", true, scenetest.Scroll, font.Options{}},
			{"row", false, oneRow, font.Options{}},
			{"unchanged", false, func(*scene.Grid) {}, font.Options{}},
			{"full-ligatures", false, scenetest.Scroll, font.Options{Ligatures: true}},
			{"colorful-ligatures", true, scenetest.Scroll, font.Options{Ligatures: true}},
			{"new-words", false, newWords, font.Options{}},
			{"new-words-ligatures", false, newWords, font.Options{Ligatures: true}},
		} {
			b.Run(painter+"/"+bench.name, func(b *testing.B) {
				f := newFixture(b, painter, image.Pt(1200, 680))
				f.typesetter = NewTypesetter(font.Open(bench.options), 13, 1)
				s, g := scenetest.Page(f.typesetter.Cell(), bench.colorful)
				g.MinContrast = 1.1 // the default
				f.draw(s)
				for b.Loop() {
					bench.change(g)
					f.draw(s)
				}
			})
		}
	}
}
