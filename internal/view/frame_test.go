package view

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/vt"
	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/workload"
)

// packetHeader is what package wire puts before a frame's data.
const packetHeader = 14

func (r *rig) costsUnder(limit int, output string) {
	r.Helper()
	r.print(output)
	if size := packetHeader + len(r.frame().Data); size >= limit {
		r.Fatalf("%q took %d bytes, want under %d", output, size, limit)
	}
	r.checkScreen()
}

// prose is a line of random words.
func prose(seed, size int) string {
	random, text := rand.New(rand.NewPCG(1, uint64(seed))), make([]byte, size)
	for i := range text {
		text[i] = "abcdefghijklmnopqrst   "[random.IntN(23)]
	}
	return string(text)
}

func fullRig(t testing.TB, setUp string) *rig {
	r := newRig(t, 200, 50, setUp)
	for n := range 60 {
		r.print(prose(n, 150) + "\n")
	}
	r.frame()
	return r
}

func TestAnEchoedCharacterIsUnder100Bytes(t *testing.T) {
	t.Run("at a prompt, and on over the edge", func(t *testing.T) {
		r := fullRig(t, "")
		r.costsUnder(200, "\x1b[1;32muser@host\x1b[m:\x1b[34m~/src\x1b[m$ ")
		for _, char := range prose(-1, 450) + "é界" {
			r.costsUnder(100, string(char))
		}
	})
	t.Run("in the middle of a box that is redrawn", func(t *testing.T) {
		r := fullRig(t, "")
		box := func(text string) string {
			return fmt.Sprintf("\r\x1b[2K\x1b[2m│\x1b[m %-196s\x1b[2m│\x1b[m\x1b[9G", text)
		}
		r.costsUnder(400, box(prose(-1, 150)))
		for n := 1; n < 40; n++ {
			r.costsUnder(100, box(strings.Repeat("x", n)+prose(-1, 150)))
		}
	})
}

func TestAScrolledLineIsUnderItsLengthPlus100(t *testing.T) {
	for name, c := range map[string]struct{ setUp, before string }{
		"into the history":        {"", ""},
		"on the alternate screen": {"\x1b[?1049h", ""},
		"between status lines":    {"top\x1b[50Hbottom\x1b[2;49r\x1b[2H", "\x1b[49H"},
		"backward":                {"", "\x1b[H\x1bM"},
	} {
		t.Run(name, func(t *testing.T) {
			r := fullRig(t, c.setUp)
			r.term.SetReading(false)
			for n := range 200 {
				line := []string{prose(-n, 82), "", "same", "same", prose(-n, 199), "\x1b[31mfailed\x1b[m " + prose(-n, 20), prose(-n, 500)}[n%7]
				if name == "backward" && len(line) > 200 {
					continue
				}
				r.costsUnder(len(line)+100, c.before+line+"\n")
			}
		})
	}
	r := fullRig(t, "")
	for range 10 {
		r.view.Do(Command{Op: Scroll, Count: -1})
		r.costsUnder(150+100, "")
	}
}

func TestEveryKindOfScrolledLineIsUnderItsLengthPlus100(t *testing.T) {
	for name, c := range map[string]struct {
		piece string // with a letter in it
		count int
	}{
		"wide":          {"界%c語漢字", 22},
		"emoji":         {"👩\u200d💻❤\ufe0f%c🙂", 28},
		"marks":         {"%c\u0301ที่นี่", 60},
		"tabs":          {"%c\t", 24},
		"coloured tabs": {"\x1b[32m%c\t", 24},
		"gaps":          {"%c\x1b[30C", 6},
		"styles":        {"\x1b[1;44;31m%c\x1b[32mx\x1b[33my\x1b[34mz", 45},
	} {
		t.Run(name, func(t *testing.T) {
			r := fullRig(t, "")
			for n := range 60 {
				line := ""
				for _, letter := range strings.ReplaceAll(prose(n, c.count), " ", "z") {
					line += fmt.Sprintf(c.piece, letter)
				}
				r.costsUnder(len(line)+100, line+"\x1b[m\n")
			}
		})
	}
}

func TestWhatLiesOverTheTextScrollsWithIt(t *testing.T) {
	for name, setUp := range map[string]func(r *rig){
		"a selection": func(r *rig) { r.drag(Cells, Point{Row: 3, Col: 5}, Point{Row: 45, Col: 9}) },
		"a search":    func(r *rig) { r.view.Do(Command{Op: Search, Query: "e"}) },
		"a pattern":   func(r *rig) { r.view.Do(Command{Op: SearchRegexp, Query: "a[b-k]+"}) },
		"images":      func(r *rig) { r.print(strings.Repeat("\x1b_Ga=T,f=24,s=1,v=1,c=4,r=3;/wAA\x1b\\\n", 4)) },
	} {
		t.Run(name, func(t *testing.T) {
			r := fullRig(t, "")
			setUp(r)
			r.frame()
			for n := range 60 {
				r.costsUnder(82+100, prose(-n, 82)+"\n")
				whole := r.another()
				whole.frame()
				if !slices.Equal(r.screen.Sprites, whole.screen.Sprites) {
					t.Fatalf("the sprites are %v, want %v", r.screen.Sprites, whole.screen.Sprites)
				}
			}
			r.costsUnder(100, "e")
		})
	}
}

func TestFramesOfRealOutputKeepTheScreenTrue(t *testing.T) {
	outputs := map[string][]byte{}
	for _, kind := range workload.Kinds {
		outputs[kind.Name] = append([]byte(kind.Setup), kind.Generate(1, 32<<10)...)
	}
	files, _ := filepath.Glob("../vt/testdata/*.vt")
	for _, file := range files {
		outputs[file], _ = os.ReadFile(file)
	}
	if len(files) == 0 {
		t.Fatal("there are no recordings")
	}
	for name, output := range outputs {
		t.Run(filepath.Base(name), func(t *testing.T) {
			r, random := newRig(t, 80, 24, ""), rand.New(rand.NewPCG(1, 2))
			r.view.Do(Command{Op: Search, Query: "e"})
			for len(output) > 0 {
				n := min(1+random.IntN(400), len(output))
				_, _ = r.term.Write(output[:n])
				output = output[n:]
				r.frame()
				r.checkScreen()
			}
		})
	}
}

func FuzzEdit(f *testing.F) {
	f.Add([]byte(prose(1, 200)), []byte("abc"+prose(1, 200)[9:150]+"def"))
	f.Add([]byte{}, []byte("ab"))
	f.Fuzz(func(t *testing.T, old, line []byte) {
		if got, ok := applyEdit(old, appendEdit(nil, old, line)); !ok || !bytes.Equal(got, line) {
			t.Fatalf("got %q, want %q", got, line)
		}
	})
}

func TestHostileFramesAreRefusedWhole(t *testing.T) {
	state := func(fields string) []byte { return appendPart(nil, tagState, []byte(`{"Cols":6,"Rows":2`+fields+"}")) }
	part := func(tag byte, numbers ...int) []byte { return appendPart(nil, tag, appendNumbers(nil, numbers...)) }
	row := func(y, styles int) []byte { // of no cells
		return appendPart(nil, tagRow, append([]byte{byte(y), byte(y >> 8), 4, 0, 0}, bytes.Repeat([]byte{0x10}, styles)...))
	}
	huge := state(`,"Rows":1000`)
	for y := range maxScreenBytes/maxLineBytes + 1 {
		huge = append(huge, row(y, maxLineBytes-9)...)
	}
	for name, frame := range map[string][]byte{
		"no rows":                 state(`,"Rows":0`),
		"too many rows":           state(`,"Rows":1001`),
		"a span off the screen":   state(`,"Selection":[{"Row":2,"To":1}]`),
		"an endless span":         state(`,"Search":{"Matches":[{"To":1000000000}]}`),
		"a far sprite":            state(`,"Sprites":[{"Dst":{"Max":{"X":1000000000}}}]`),
		"a flood of sprites":      state(`,"Sprites":[{}` + strings.Repeat(",{}", 1<<20) + "]"),
		"a pointer of no name":    state(`,"Pointer":"x"`),
		"a negative offset":       state(`,"Offset":-1`),
		"a cursor off the screen": part(tagCursor, 0, 6, 0, 1, 0),
		"a rule off the screen":   part(tagPlace, 0, 0, 3, 0, 1),
		"a scroll off the screen": part(tagScroll, 0, 3, 1, 0),
		"a scroll too far":        part(tagScroll, 1, 2, 2, 1),
		"an edit past its line":   part(tagEdit, 0, 0, 99, 0),
		"an edit that splits it":  part(tagEdit, 0, 0, 4, 0),
		"an endless line":         row(0, maxLineBytes),
		"a huge screen":           huge,
		"one row over and over":   bytes.Repeat(row(0, 0), vt.MaxRows+1),
		"a highlight of no kind":  part(tagHighlight, 3, 0, 1, 1),
		"a highlight too wide":    part(tagHighlight, 0, 0, 1, 7),
		"endless highlights":      bytes.Repeat(part(tagHighlight, 0, 0), maxHighlights+1),
		"a match past the count":  part(tagCount, 1, 2),
		"endless blanks":          appendPart(nil, tagCompact, append([]byte{0, 4, 0, 0}, bytes.Repeat([]byte{4, 255}, 4000)...)),
		"two scrolls":             bytes.Repeat(part(tagScroll, 0, 2, 1, 0), 2),
		"a part cut short":        state("")[:9],
	} {
		r := newRig(t, 6, 2, "abc")
		r.frame()
		before := r.screen
		if err := r.screen.Apply(slices.Concat(row(1, 0), frame)); err == nil || !reflect.DeepEqual(r.screen, before) {
			t.Errorf("%s: the error is %v, and the screen has %+v", name, err, r.screen.State)
		}
	}
}

func TestAScreensImagesAreBounded(t *testing.T) {
	var s Screen
	pixels := image.NewNRGBA(image.Rect(0, 0, 1024, 1024))
	for key := range uint64(1000) {
		s.AddImage(key, pixels)
	}
	if held := len(s.images) * len(pixels.Pix); held > maxImageBytes || held < maxImageBytes*9/10 {
		t.Errorf("%d MiB are held", held>>20)
	}
	s.AddImage(0, &image.NRGBA{Pix: make([]byte, 4), Stride: 8, Rect: image.Rect(0, 0, 2, 2)})
	if s.Image(0) != nil {
		t.Error("an image that is short of pixels was taken")
	}
}

// FuzzFrame checks that a Screen stays fit to draw, whatever it is sent.
func FuzzFrame(f *testing.F) {
	const start = "first\n\x1b[1msecond界\nthird"
	r := newRig(f, 9, 3, start)
	f.Add(r.frame().Data)
	r.print(" line\nmore\x1b_Ga=T,f=24,s=1,v=1;/wAA\x1b\\")
	r.view.Do(Command{Op: Search, Query: "r"})
	f.Add(r.frame().Data)
	f.Fuzz(func(t *testing.T, data []byte) {
		r := newRig(t, 9, 3, start)
		r.frame()
		s := &r.screen
		_ = s.Apply(data)
		_ = s.Apply(data)
		if len(s.Lines) != s.Rows || s.Cursor.Visible && s.Cursor.Row >= s.Rows || s.Unread > s.Rows {
			t.Fatalf("%d lines for %+v", len(s.Lines), s.State)
		}
		for _, span := range slices.Concat(s.Selection, s.Search.Matches, s.Search.Current) {
			_ = s.Lines[span.Row].AppendText(nil, span.From, span.To)
		}
		for _, line := range s.Lines {
			if _, err := grid.ParseLine(line); err != nil || strings.ContainsAny(line.String(), "\x1b\n") {
				t.Fatalf("a line is damaged or holds a control: %q", line)
			}
		}
	})
}

// BenchmarkFrame is from output to the window's copy, in both formats.
func BenchmarkFrame(b *testing.B) {
	flood := workload.Named("log").Generate(1, 1<<20)
	for name, output := range map[string]func(n int) []byte{
		"echo":   func(n int) []byte { return []byte{'\r', byte('a' + n%26)} },
		"scroll": func(n int) []byte { return fmt.Appendf(nil, "%082d\r\n", n) },
		"flood":  func(n int) []byte { return flood[n%64<<14:][:16<<10] },
	} {
		for _, format := range []string{"first", "current"} {
			b.Run(name+"-"+format, func(b *testing.B) {
				r := fullRig(b, "")
				if format == "first" {
					r.view.UseFirstFormat()
				}
				for n := 0; b.Loop(); n++ {
					_, _ = r.term.Write(output(n))
					_ = r.screen.Apply(r.view.Capture(time.Time{}).Data)
				}
			})
		}
	}
}
