package grid

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const width = 12

// A model is a row kept the obvious way: a string for each column.
type model [width]struct {
	text string // "" for a blank or the second half of a wide character
	wide bool
	bg   Color
	link string
}

// cut blanks a wide character that straddles column x.
func (m *model) cut(x int) {
	if x > 0 && x < width && m[x-1].wide {
		m.fill(x-1, x+1, m[x-1].bg)
	}
}

func (m *model) fill(from, to int, bg Color) {
	clear(m[from:to])
	for x := from; x < to; x++ {
		m[x].bg = bg
	}
}

func (m *model) erase(from, to int, bg Color) {
	m.cut(from)
	m.cut(to)
	m.fill(from, to, bg)
}

func (m *model) copy(x int, src model, from, n int) {
	src.cut(from)
	src.cut(from + n)
	m.erase(x, x+n, 0)
	copy(m[x:], src[from:from+n])
}

func modelOf(t *rapid.T, r *Row) (m model) {
	line, err := ParseLine(r.Line())
	if err != nil {
		t.Fatalf("%q: %v", r.Line(), err)
	}
	text := ""
	for c := line.Reader(); c.Next(); {
		m.fill(c.Col, c.Col+c.Width, c.Bg)
		m[c.Col].text, m[c.Col].wide, m[c.Col].link = string(c.Text()), c.Width == 2, string(c.Link)
		text += cmp.Or(string(c.Text()), " ")
	}
	if got := string(line.AppendText(nil, 0, width)); got != text {
		t.Fatalf("%q has the text %q, want %q", line, got, text)
	}
	return m
}

func TestRowsBehaveLikeTheirModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var rows [2]Row
		var models [2]model
		for step := range 120 {
			i, x := rapid.IntRange(0, 1).Draw(t, "row"), rapid.IntRange(0, width-2).Draw(t, "x")
			n, bg := rapid.IntRange(1, width-x).Draw(t, "n"), Indexed(1)*Color(rapid.IntRange(0, 1).Draw(t, "bg"))
			link := rapid.SampledFrom([]string{"", "1;a", "2;" + strings.Repeat("b", 600)}).Draw(t, "link")
			r, m, pen := &rows[i], &models[i], &Pen{Style{Bg: bg}, Link(link)}
			put := func(x int, text string, cols int) {
				m.erase(x, x+cols, bg)
				m[x].text, m[x].wide, m[x].link = text, cols == 2, link
			}
			switch rapid.IntRange(0, 8).Draw(t, "edit") {
			case 0:
				for k := range r.PrintASCII(x, n, []byte("abc\n"), pen) {
					put(x+k, "abc"[k:k+1], 1)
				}
			case 1:
				r.Put(x, '界', 2, pen)
				put(x, "界", 2)
			case 2:
				r.Put(x, '⚠', 1, pen)
				r.Join(x+1, 0xFE0F, true)
				put(x, "⚠\ufe0f", 2)
			case 3:
				r.Erase(x, x+n, bg)
				m.erase(x, x+n, bg)
			case 4:
				j, from := rapid.IntRange(0, 1).Draw(t, "source"), rapid.IntRange(0, width-n).Draw(t, "from")
				r.Copy(x, &rows[j], from, n)
				m.copy(x, models[j], from, n)
			case 5:
				r.Set(slices.Clone(r.Line()), width)
			case 6:
				r.Clear()
				*m = model{}
			case 7:
				for k := range r.PrintASCII(0, n, []byte("over a row\n"), pen) {
					put(k, "over a row"[k:k+1], 1)
				}
			case 8:
				from := min(r.packed.cols, width-1)
				r.Erase(from, width, bg)
				m.erase(from, width, bg)
			}
			// Looking at a row merges its layers, so most edits go unseen.
			if step%4 < 3 {
				continue
			}
			if got := modelOf(t, r); got != *m {
				t.Fatalf("got  %v\nwant %v", got, *m)
			}
		}
	})
}

func TestARowThatIsWrittenOverStaysPacked(t *testing.T) {
	var r Row
	write := func(text string) { r.PrintASCII(0, width, []byte(text), &Pen{}) }
	write("short")
	write("longer one")
	write("tiny")
	if r.Erase(4, width, 0); r.Line().String() != "tiny" || r.unpacked {
		t.Errorf("the row has %q, and unpacked is %v", r.Line(), r.unpacked)
	}
	if write("ba"); r.Line().String() != "bany" {
		t.Errorf("half written over, the row has %q", r.Line())
	}
	if write("whole"); r.Line().String() != "whole" || r.unpacked {
		t.Errorf("the row has %q, and unpacked is %v", r.Line(), r.unpacked)
	}
}

func TestARowStaysSmallUnderEndlessLinksAndClusters(t *testing.T) {
	var r Row
	for i := range 20_000 {
		link := fmt.Appendf(nil, "%d;%s", i, strings.Repeat("x", 2000))
		r.Put(i%100, 'e', 1, &Pen{Link: link})
		r.Join(i%100+1, '\u0301', false)
	}
	if size := len(r.cells.pool) + len(r.Line()); size > 8*maxLinkedBytes {
		t.Errorf("the row holds %d bytes", size)
	}
	if got, want := r.Line().String(), strings.Repeat("e\u0301", 100); got != want {
		t.Errorf("its text is %q", got)
	}
}

func TestARowStaysSmallWhenItsStartIsEndlesslyWrittenOver(t *testing.T) {
	var r Row
	r.PrintASCII(0, width, []byte("longer"), &Pen{})
	for range 5000 {
		r.Appender(0, nil).AddString("e\u0301", &Pen{})
	}
	if got := r.Line().String(); got != "e\u0301onger" || len(r.cells.pool) > 2048 {
		t.Errorf("the row has %q and a pool of %d bytes", got, len(r.cells.pool))
	}
}

// FuzzLine checks that a line that parses can be read, and survives repacking.
func FuzzLine(f *testing.F) {
	var b Builder
	b.AddString("a界e\u0301 👍🏽", &Pen{Style{Fg: Direct(1, 2, 3), Attrs: Bold}, Link("1;x")})
	f.Add([]byte(b.Line(Wrapped)))
	f.Add([]byte(Text("plain")))
	f.Fuzz(func(t *testing.T, data []byte) {
		line, err := ParseLine(data)
		if err != nil {
			return
		}
		var r Row
		r.Set(line, line.Cols())
		r.edit(0)
		again, err := ParseLine(r.Line())
		if err != nil || again.Cols() != line.Cols() || again.String() != line.String() {
			t.Errorf("%q became %q: %v", line, r.Line(), err)
		}
	})
}
