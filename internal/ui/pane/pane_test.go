package pane

import (
	"image"
	"reflect"
	"testing"
	"time"

	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/kit/kittest"
	"boringterminal/internal/link"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/view"
	"boringterminal/internal/vt"
	"boringterminal/internal/wire"
)

// showing returns a pane of 20x3 cells, each 10 by 20 pixels, after a program's output.
func showing(t *testing.T, output string) *Pane {
	t.Helper()
	term := vt.New(20, 3, vt.Options{Scrollback: 100})
	_, _ = term.Write([]byte(output))
	p := &Pane{Box: Fit(kittest.Canvas(0, 0).Style, image.Rect(0, 0, 200+2*PadX, 60+2*PadY), image.Pt(10, 20))}
	if err := p.Apply(wire.Frame{First: true, Data: view.New(term).Capture(time.Time{}).Data}); err != nil {
		t.Fatal(err)
	}
	return p
}

// The padding of kittest's canvas.
const PadX, PadY = 10, 8

func at(col, row int) image.Point { return image.Pt(PadX+10*col+1, PadY+20*row+1) }

func TestLinkAt(t *testing.T) {
	span := func(row, from, to int) view.Span { return view.Span{Row: row, From: from, To: to} }
	const open, shut = "\x1b]8;id=1;https://a.test\a", "\x1b]8;;\a"
	for _, c := range []struct {
		name, output string
		at           image.Point
		want         Link
	}{
		{"one id on two lines", open + "ab" + shut + "c\r\n " + open + "語" + shut, at(2, 1), Link{URI: "https://a.test", Spans: []view.Span{span(0, 0, 2), span(1, 1, 3)}}},
		{"beside a link", open + "ab" + shut + "c", at(2, 0), Link{}},
		{"wrapped, after wide text", "日本 https://a.test/path.", at(1, 1), Link{URI: "https://a.test/path", Spans: []view.Span{span(0, 5, 20), span(1, 0, 4)}}},
		{"past the end of the line", "https://a.test", at(17, 0), Link{}},
		{"in the padding", "https://a.test", image.Pt(2, PadY+1), Link{}},
		{"begun above the view", "https://a.test/?uri=https://b.test\r\n\r\n", at(3, 0), Link{}},
	} {
		if got := showing(t, c.output).SpotAt(c.at).LinkFrom(link.Origin{}, func(string) bool { return false }); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}

func TestMotionIsReportedOnlyWhenItShows(t *testing.T) {
	for _, c := range []struct {
		modes  string
		button input.Button
		want   int
	}{
		{"1000", input.ButtonLeft, 0}, {"1002", input.ButtonNone, 0}, {"1002", input.ButtonLeft, 2},
		{"1003", input.ButtonNone, 2}, {"1003;1016", input.ButtonNone, 3},
	} {
		p, reports := showing(t, "\x1b[?"+c.modes+"h"), 0
		for _, to := range []image.Point{at(1, 1), at(1, 1).Add(image.Pt(2, 2)), at(500, 1), at(600, 1)} {
			if _, ok := p.Report(kit.Pointer{Action: input.Motion, Button: c.button, At: to}); ok {
				reports++
			}
		}
		if reports != c.want {
			t.Errorf("modes %s, button %d: %d reports, want %d", c.modes, c.button, reports, c.want)
		}
	}
}

func TestWheelAddsUpFractions(t *testing.T) {
	var p Pane
	for i, c := range []struct {
		turn float64
		want int
	}{{0.25, 0}, {0.25, 1}, {0.1, 0}, {-0.25, 0}, {-0.25, -1}, {1, 3}} {
		if _, up := p.Wheel(kit.Pointer{WheelY: c.turn}, 3); up != c.want {
			t.Errorf("turn %d: %d lines, want %d", i, up, c.want)
		}
	}
}

func TestSelectionAndMatchesDoNotHideEachOther(t *testing.T) {
	style := kittest.Canvas(0, 0).Style
	letters := map[scene.Color]byte{scene.Solid(style.Match): 'm', scene.Solid(style.CurrentMatch): 'C', scene.Solid(style.Selection): 's'}
	for _, c := range []struct {
		from, to int
		want     string
	}{
		{0, 9, "smmmsCCCs"}, {6, 7, ".mmm.CsC."}, {5, 8, ".mmm.sss."},
	} {
		p, canvas := showing(t, " one one "), kittest.Canvas(300, 100)
		p.Search.Matches = []view.Span{{From: 1, To: 4}, {From: 5, To: 8}}
		p.Search.Current, p.Selection = p.Search.Matches[1:], []view.Span{{From: c.from, To: c.to}}
		p.Draw(canvas, DrawOptions{})
		got := []byte(".........")
		for _, h := range canvas.Scene.Items[len(canvas.Scene.Items)-1].(*scene.Grid).Highlights {
			for col := h.Start; col < h.End; col++ {
				got[col] = letters[h.Background]
			}
		}
		if string(got) != c.want {
			t.Errorf("selecting %d to %d: got %s, want %s", c.from, c.to, got, c.want)
		}
	}
}

func TestATallerScreenIsCroppedToItsLastTextAndCursor(t *testing.T) {
	for output, want := range map[string]int{"a": 0, "a\r\nb": 1, "a\r\nb\r\nc\x1b[?25l\x1b[H": 2, "a\r\nb\r\nc\x1b[2H": 1, "\x1b[3H": 2} {
		p := showing(t, output)
		p.Put(Fit(kittest.Canvas(0, 0).Style, image.Rect(0, 0, 200+2*PadX, 20+2*PadY), p.Cell))
		if row := p.Point(at(0, 0)).Row; row != want || !at(0, 0).In(p.Rect(view.Span{Row: want, To: 1})) {
			t.Errorf("%q: row %d shows, want %d", output, row, want)
		}
	}
}
