package paint

import (
	"image"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"pgregory.net/rapid"

	"boringterminal/internal/view"
	"boringterminal/internal/vt"
	"boringterminal/internal/vt/grid"
)

func terminal(size image.Point, output string) *vt.Terminal {
	term := vt.New(size.X, size.Y, vt.Options{})
	_, _ = term.Write([]byte(output))
	return term
}

func same(s grid.Style) grid.Style { return s }

// capture returns what a terminal shows from a column on.
func capture(term *vt.Terminal, size image.Point, from int) *Picture {
	p := NewPicture(size)
	for y := range size.Y {
		p.Line(image.Pt(-from, y), term.Line(term.Top()+int64(y)), same)
	}
	if row, col, shape, visible := term.Cursor(); visible && col >= from && col-from < size.X {
		p.Cursor = view.Cursor{Row: row, Col: col - from, Shape: shape, Visible: true}
	}
	return p
}

// Whatever a program draws, a second terminal that is given only the differences ends up the same.
func TestAnotherTerminalShowsTheSameCells(t *testing.T) {
	piece := rapid.SampledFrom([]string{
		"a", "word ", "漢字", "é", "e\u0301", "👩‍💻", "❤️", "─", "\r\n", "\b", "\t", "\x1b[H", "\x1b[2;9H", "\x1b[C", "\x1b[K", "\x1b[2J", "\x1b[P", "\x1b[@",
		"\x1b[m", "\x1b[1;3;9m", "\x1b[2;7;53m", "\x1b[31;102m", "\x1b[38;5;200m", "\x1b[48;2;1;2;3m", "\x1b[4:3;58:2::9:8:7m",
		"\x1b[?25l", "\x1b[?25h", "\x1b[6 q", "\x1b[2 q",
	})
	rapid.Check(t, func(t *rapid.T) {
		size := image.Pt(rapid.IntRange(2, 12).Draw(t, "cols"), 3)
		inner, outer := terminal(image.Pt(12, 3), ""), terminal(size, "left over\x1b[?7l")
		painter := Painter{Depth: colorprofile.TrueColor}
		for range 8 {
			_, _ = inner.Write([]byte(strings.Join(rapid.SliceOfN(piece, 0, 10).Draw(t, "output"), "")))
			want := capture(inner, size, rapid.IntRange(0, 12-size.X).Draw(t, "crop"))
			sent := painter.Paint(want)
			_, _ = outer.Write(sent)
			if got := capture(outer, size, 0); !reflect.DeepEqual(got, want) {
				t.Fatalf("after %q:\n%v %+v\nwant\n%v %+v", sent, got, got.Cursor, want, want.Cursor)
			}
		}
	})
}

func TestOnlyChangesAreWritten(t *testing.T) {
	size, painter := image.Pt(80, 24), Painter{Depth: colorprofile.TrueColor}
	term := terminal(size, strings.Repeat("some text\r\n", 20)+"$ ")
	painter.Paint(capture(term, size, 0))
	for _, echo := range []string{"x", ""} {
		_, _ = term.Write([]byte(echo))
		if sent := string(painter.Paint(capture(term, size, 0))); sent != echo {
			t.Errorf("echoing %q wrote %q", echo, sent)
		}
	}
}

func TestColoursFitTheTerminal(t *testing.T) {
	style := grid.Style{Fg: grid.Direct(255, 0, 0), Bg: grid.Indexed(21), Attrs: grid.Bold.WithUnderline(grid.CurlyUnderline), UnderlineColor: grid.Indexed(2)}
	for depth, want := range map[colorprofile.Profile]string{
		colorprofile.TrueColor: "\x1b[0;1;4;38;2;255;0;0;48;5;21m\x1b[4:3m\x1b[58:5:2m",
		colorprofile.ANSI256:   "\x1b[0;1;4;38;5;196;48;5;21m",
		colorprofile.ANSI:      "\x1b[0;1;4;97;104m",
		colorprofile.ASCII:     "\x1b[0;1;4m",
	} {
		if got := string(appendStyle(nil, style, depth)); got != want {
			t.Errorf("%v: %q, want %q", depth, got, want)
		}
	}
}

func TestSixteenColoursLeaveTextReadable(t *testing.T) {
	for style, want := range map[grid.Style]string{
		{Fg: grid.Direct(0, 0, 46), Bg: grid.Direct(99, 168, 248)}: "\x1b[0;30;104m",
		{Fg: grid.Indexed(235), Bg: grid.Indexed(232)}:             "\x1b[0;97;40m",
		{Fg: grid.Indexed(196), Bg: grid.Indexed(232)}:             "\x1b[0;91;40m",
		{Fg: grid.Indexed(1), Bg: grid.Indexed(4)}:                 "\x1b[0;31;44m",
	} {
		if got := string(appendStyle(nil, style, colorprofile.ANSI)); got != want {
			t.Errorf("%+v: %q, want %q", style, got, want)
		}
	}
}

func TestUntrustedTextStaysText(t *testing.T) {
	p := NewPicture(image.Pt(30, 2))
	p.Text(image.Point{}, 30, "a\x1b]52;c;x\a\u009b2J\x9b\u202e\nb", grid.Style{})
	linked := terminal(p.size, "\x1b]8;;http://target\x1b\\link\x1b]8;;\x1b\\\x1b[8mhidden")
	p.Line(image.Pt(0, 1), linked.Line(linked.Top()), same)
	p.put(image.Pt(20, 1), "x\u009b", 1, grid.Style{})
	const want = "\x1b[?25l\x1b[m\x1b[2J\x1b[?2026h" + "a�]52;c;x��2J�� b" + "link                �" + "\x1b[?2026l"
	painter := Painter{}
	if got := moves.ReplaceAllString(string(painter.Paint(p)), ""); got != want {
		t.Errorf("wrote %q, want %q", got, want)
	}
}

var moves = regexp.MustCompile(`\x1b\[(\d+;\d+H|K|0m)`)
