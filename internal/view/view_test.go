package view

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/vt"
	"boringterminal/internal/vt/workload"
)

// A rig is a terminal, its view and a window's screen.
type rig struct {
	testing.TB
	term   *vt.Terminal
	view   *View
	screen Screen
	now    time.Time
}

func newRig(t testing.TB, cols, rows int, output string) *rig {
	r := &rig{TB: t, term: vt.New(cols, rows, vt.Options{Scrollback: 100}), now: time.Unix(1, 0)}
	r.view = New(r.term)
	r.print(output)
	return r
}

func (r *rig) print(output string) {
	_, _ = r.term.Write([]byte(strings.ReplaceAll(output, "\n", "\r\n")))
}

func (r *rig) frame() Frame {
	r.Helper()
	f := r.view.Capture(r.now)
	for _, image := range f.Images {
		r.screen.AddImage(image.Key, image.Pixels)
	}
	if err := r.screen.Apply(f.Data); err != nil {
		r.Fatal(err)
	}
	return f
}

// checkScreen compares the screen with what the view sees.
func (r *rig) checkScreen() {
	r.Helper()
	for y, line := range r.screen.Lines {
		if want := r.term.Line(r.view.first() + int64(y)); string(line) != string(want) {
			r.Fatalf("row %d is %q, want %q", y, line, want)
		}
	}
	if got, want := r.screen.State, r.view.state(); got.Cursor != want.Cursor || got.Place != want.Place || got.Rows != want.Rows ||
		fmt.Sprint(got.Selection, got.Search) != fmt.Sprint(want.Selection, want.Search) {
		r.Fatalf("the state is %+v, want %+v", got, want)
	}
}

// another returns a second view of the same terminal, with a screen of its own.
func (r *rig) another() *rig { return &rig{TB: r.TB, term: r.term, view: New(r.term), now: r.now} }

func (r *rig) shows(want string) {
	r.Helper()
	r.frame()
	var rows []string
	for _, line := range r.screen.Lines {
		rows = append(rows, line.String())
	}
	if got := strings.Join(rows, "|"); got != want {
		r.Errorf("the screen shows %q, want %q", got, want)
	}
}

func (r *rig) drag(unit Unit, from, to Point) {
	r.view.Do(Command{Op: SelectBegin, At: from, Unit: unit})
	r.view.Do(Command{Op: SelectExtend, At: to})
}

func (r *rig) selects(want string) {
	r.Helper()
	if got := r.view.Do(Command{Op: SelectedText}); got != want {
		r.Errorf("the selection is %q, want %q", got, want)
	}
}

func TestSelectionFollowsTextThatScrollsWithinTheScreen(t *testing.T) {
	const alternate, filler = "\x1b[?1049h", "        "
	for name, c := range map[string]struct{ before, after, want string }{
		"the alternate screen": {alternate, "\nf", "cc\nd"},
		"whole lines at once":  {alternate, "\nf\n" + filler, "cc\nd"},
		"partly out":           {alternate, "\n\n\n", "d"},
		"wholly out":           {alternate, "\n\n\n\n", ""},
		"a region":             {"", "\x1b[2;4r\x1b[S", "cc\nd"},
		"a region elsewhere":   {"", "\x1b[1;2r\x1b[T", "cc\nd"},
		"under a region":       {"", "\x1b[1;2r\x1b[2Hx\ny\nz\n" + filler, "cc\nd"},
		"inserted lines":       {"", "\x1b[H\x1b[L", "cc\nd"},
		"pushed off the foot":  {"", "\x1b[H\x1b[2L", "cc"},
		"deleted lines":        {"", "\x1b[H\x1b[2M", "cc\nd"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, 10, 5, c.before+"aa\nbb\ncc\ndd\nee")
			r.drag(Cells, Point{Row: 2}, Point{Row: 3, Col: 1})
			r.frame()
			r.print(c.after)
			r.frame()
			r.selects(c.want)
		})
	}
}

func numbers(from, to int) (s string) {
	for n := from; n <= to; n++ {
		s += fmt.Sprintln(n)
	}
	return s
}

func TestFramesCarryOnlyChanges(t *testing.T) {
	r := newRig(t, 10, 3, "one\ntwo")
	r.shows("one|two|")
	if f := r.frame(); f.Data != nil {
		t.Errorf("a frame of no change is %q", f.Data)
	}
	r.print("!")
	if data := string(r.frame().Data); strings.Contains(data, "one") || !strings.Contains(data, "!") {
		t.Errorf("a frame of one row is %q", data)
	}
	r.term.Resize(10, 1)
	r.shows("two!")
	r.term.Resize(10, 3)
	r.shows("one|two!|")
	r.view.Forget()
	r.screen = Screen{}
	r.shows("one|two!|")
	if r.screen.Palette != r.term.Palette() || r.screen.Cursor != (Cursor{Row: 1, Col: 4, Visible: true, Default: true}) {
		t.Errorf("a whole frame gave %+v", r.screen.State)
	}
}

func TestAnImageIsSentOnce(t *testing.T) {
	r := newRig(t, 10, 3, "\x1b_Ga=T,f=24,s=1,v=1;/wAA\x1b\\")
	if f := r.frame(); len(f.Images) != 1 || r.screen.Image(r.screen.Sprites[0].Key).Pix[0] != 255 {
		t.Fatalf("the first frame has %+v", f.Images)
	}
	r.print(numbers(1, 9))
	if r.frame(); len(r.screen.Sprites) != 0 {
		t.Error("the image did not scroll away")
	}
	r.view.Do(Command{Op: ScrollToTop})
	if f := r.frame(); len(f.Images) != 0 || len(r.screen.Sprites) != 1 {
		t.Errorf("scrolling back sent %d images and shows %d", len(f.Images), len(r.screen.Sprites))
	}
}

func TestAScrolledViewStaysWithItsText(t *testing.T) {
	r := newRig(t, 8, 3, "abcdefgh\nijklmnop\n"+numbers(1, 20))
	r.view.Do(Command{Op: Scroll, Count: -15})
	r.shows("4|5|6")
	if r.screen.Cursor.Visible || r.screen.Offset != 15 || r.screen.History != 20 {
		t.Errorf("the state is %+v", r.screen.State)
	}
	r.print(numbers(21, 30))
	r.shows("4|5|6")
	r.print("\x1b[?1049h")
	r.term.Resize(3, 3)
	r.print("\x1b[?1049l")
	r.shows("4|5|6")
	r.view.Do(Command{Op: ScrollPages, Count: 1})
	r.shows("6|7|8")
	r.view.Typed()
	r.shows("29|30|")
}

func TestAViewThatAResizeBringsToTheBottomFollowsOutput(t *testing.T) {
	r := newRig(t, 8, 3, numbers(1, 9))
	r.view.Do(Command{Op: Scroll, Count: -1})
	r.term.Resize(8, 5)
	r.print(numbers(10, 20))
	r.shows("17|18|19|20|")
}

func TestAReprintedHistoryKeepsThePlace(t *testing.T) {
	const clear = "\x1b[2J\x1b[3J\x1b[H"
	r := newRig(t, 8, 3, numbers(1, 50))
	r.view.Do(Command{Op: Scroll, Count: -10})
	r.shows("39|40|41")
	r.print(clear + numbers(1, 50) + clear + numbers(1, 50))
	r.shows("39|40|41")
	r.print(clear + numbers(1, 20))
	r.shows("19|20|")
	r.print(numbers(21, 50))
	r.shows("39|40|41")
	r.print(clear + numbers(1, 47))
	r.frame() // when the reprint is nearly done
	r.print(numbers(48, 50))
	r.shows("39|40|41")
	r.print(numbers(51, 52))
	r.shows("39|40|41")

	r.print(clear + numbers(1, 58))
	r.shows("39|40|41")

	r.print(clear)
	r.shows("||")
	r.now = r.now.Add(time.Minute)
	r.print(numbers(1, 50))
	r.shows("49|50|")
}

func TestJumpingToPrompts(t *testing.T) {
	r := newRig(t, 8, 2, "")
	for _, name := range []string{"a", "b"} {
		r.print("\x1b]133;A\a$ " + name + "\n\x1b]133;C\a" + name + "1\n" + name + "2\n\x1b]133;D;0\a")
	}
	for _, step := range []struct {
		count int
		want  string
	}{{-1, "$ b|b1"}, {-1, "$ a|a1"}, {-1, "$ a|a1"}, {1, "$ b|b1"}, {1, "b2|"}} {
		r.view.Do(Command{Op: JumpToPrompt, Count: step.count})
		r.shows(step.want)
	}
	if got := r.view.Do(Command{Op: LastOutput}); got != "b1\nb2" {
		t.Errorf("the last output is %q", got)
	}
	r.print(numbers(1, 100))
	if text, cut := ParseOutput(r.view.Do(Command{Op: LastOutputState})); text != "b2" || !cut {
		t.Errorf("the last output is %q, and cut is %t", text, cut)
	}
}

func TestViewsOfOneTerminalAreIndependent(t *testing.T) {
	a := newRig(t, 8, 3, "abcdefgh\n"+numbers(1, 9))
	b, closed := a.another(), a.another()
	a.view.Do(Command{Op: Scroll, Count: -5})
	a.drag(Lines, Point{}, Point{})
	b.drag(Lines, Point{Row: 1}, Point{Row: 1})
	b.view.Do(Command{Op: Search, Query: "9"})
	closed.drag(Lines, Point{Row: 1}, Point{Row: 1})
	closed.view.Close()
	left := closed.view.selection
	a.shows("3|4|5")

	a.print("\x1b[H\x1b[M\x1b[2Hx")
	a.term.Resize(4, 3)
	a.shows("3|4|5")
	b.shows("9|x|")
	a.selects("3")
	b.selects("9")
	if a.screen.Search.Count != 0 || b.screen.Search.Count != 1 || closed.view.selection != left {
		t.Errorf("the searches found %d and %d, or a closed view still follows", a.screen.Search.Count, b.screen.Search.Count)
	}

	a.print("\x1b_Ga=T,f=24,s=1,v=1;/wAA\x1b\\\x1b[3J")
	if first, second := len(a.frame().Images), len(b.frame().Images); first != 1 || second != 1 {
		t.Errorf("the views were sent %d and %d images", first, second)
	}
	a.selects("")
}

func TestTheRuleMarksWhereReadingStopped(t *testing.T) {
	// An agent's work goes above its box, in which the cursor stays.
	const box = "busy\n> "
	r := newRig(t, 8, 4, "abcdefgh\n"+numbers(1, 5)+box)
	marked := func(want string) {
		t.Helper()
		r.view.Do(Command{Op: JumpToUnread})
		r.frame()
		got := ""
		if row := r.screen.Unread; row > 0 {
			got = r.screen.Lines[row-1].String()
		}
		if got != want || r.screen.HasUnread != (want != "") {
			t.Errorf("the rule is above %q, want %q; the place is %+v", got, want, r.screen.Place)
		}
	}
	r.term.SetReading(false)
	r.term.Resize(4, 4)
	r.term.SetReading(true)
	r.print("x")
	marked("")

	r.term.SetReading(false)
	r.term.Resize(8, 4)
	r.print("\r\x1b[A\x1b[J" + numbers(6, 20) + box)
	if r.frame(); r.screen.Unread != 0 || !r.screen.HasUnread {
		t.Errorf("out of view, the place is %+v", r.screen.Place)
	}
	marked("6")
	r.term.SetReading(true)
	r.term.Resize(4, 4)
	marked("6")
	r.shows("5|6|7|8")

	restored, err := vt.Restore(slices.Concat(r.term.Snapshot(nil)...), vt.Options{Scrollback: 100})
	if err != nil {
		t.Fatal(err)
	}
	r.term, r.view, r.screen = restored, New(restored), Screen{}
	marked("6")
	r.print("\x1b[?1049h")
	marked("")
	r.print("\x1b[?1049l\x1b[3J")
	marked("")
}

func TestSelecting(t *testing.T) {
	// The rows are "go a/b.go:" (wrapped), "12 (x)", "日本語 z" and "end".
	for _, c := range []struct {
		unit     Unit
		from, to Point
		want     string
	}{
		{Cells, Point{Col: 1}, Point{Col: 1}, ""},
		{Cells, Point{Col: 3}, Point{Col: 5, Right: true}, "a/b"},
		{Cells, Point{Row: 2, Col: 99}, Point{Col: 7}, "go:12 (x)\n日本語 z"},
		{Cells, Point{Row: 2, Col: 1}, Point{Row: 2, Col: 3}, "本"},
		{Cells, Point{Row: 1, Col: 3}, Point{Row: 2}, "(x)\n"},
		{Words, Point{Col: 4}, Point{Col: 4}, "a/b.go:12"},
		{Words, Point{Row: 1, Col: 1}, Point{Col: 0}, "go a/b.go:12"},
		{Words, Point{Row: 1, Col: 3}, Point{Row: 1, Col: 3}, "("},
		{Words, Point{Row: 2, Col: 3}, Point{Row: 2, Col: 3}, "日本語"},
		{Lines, Point{Row: 1}, Point{Row: 1}, "go a/b.go:12 (x)"},
		{Rectangle, Point{Col: 4}, Point{Row: 3, Col: 2}, " a\n (\n本\nd"},
	} {
		r := newRig(t, 10, 4, "go a/b.go:12 (x)   \n日本語 z\nend")
		r.drag(c.unit, c.from, c.to)
		r.selects(c.want)
	}
}

func TestASelectionFollowsItsText(t *testing.T) {
	r := newRig(t, 8, 3, numbers(1, 9)+"abcdefgh")
	r.view.Do(Command{Op: SelectBegin, At: Point{Row: 2, Col: 6}})
	r.view.Do(Command{Op: SelectExtend, At: Point{Row: -1}, Count: -1})
	r.selects("7\n8\n9\nabcdef")
	if r.frame(); !slices.Equal(r.screen.Selection, []Span{{0, 0, 8}, {1, 0, 8}, {2, 0, 8}}) {
		t.Errorf("the highlight is %v", r.screen.Selection)
	}
	r.print("\n" + numbers(1, 9))
	r.term.Resize(3, 3)
	r.selects("7\n8\n9\nabcdef")
	r.print("\x1b[3J")
	r.selects("")
	r.view.Do(Command{Op: SelectAll})
	r.selects("8\n9")
	r.print("\x1b[?1049hother\ntext")
	r.selects("")
}

func TestSearch(t *testing.T) {
	r := newRig(t, 8, 3, "Error 1\n"+numbers(1, 9)+"界 an \x1b[1merror\x1b[m ERROR\nÉCHEC\n")
	for query, want := range map[string]int{
		"error": 3, "Error": 1, "ERROR": 1, "échec": 1, "Échec": 0, "界 an error e": 1, "1\n": 0, "9界": 0, "r": 9,
	} {
		if got, _ := Count(r.term, query); got != want {
			t.Errorf("%q occurs %d times, want %d", query, got, want)
		}
	}
	at := func(index, count int, current ...Span) {
		t.Helper()
		r.frame()
		if f := r.screen.Search; f.Index != index || f.Count != count || !slices.Equal(f.Current, current) {
			t.Errorf("got %+v, want %d of %d at %v", f, index, count, current)
		}
	}
	r.view.Do(Command{Op: Search, Query: "error"})
	at(3, 3, Span{1, 4, 8}, Span{2, 0, 1})
	r.view.Do(Command{Op: SearchStep, Count: -1})
	at(2, 3, Span{0, 6, 8}, Span{1, 0, 3})
	r.view.Do(Command{Op: SearchStep, Count: -1})
	at(1, 3, Span{0, 0, 5})
	r.print("error\n")
	at(1, 4, Span{0, 0, 5})
	r.view.Do(Command{Op: SearchStep, Count: -1})
	at(4, 4, Span{1, 0, 5})
	r.term.Resize(20, 3)
	at(4, 4, Span{1, 0, 5})
	r.view.Do(Command{Op: SearchStep, Count: 1})
	at(1, 4, Span{0, 0, 5})
	r.print(numbers(1, 200))
	at(0, 0)
}

func TestALongQueryIsCutBetweenCharacters(t *testing.T) {
	r := newRig(t, 8, 3, "")
	r.view.Do(Command{Op: Search, Query: strings.Repeat("界", maxQuery)})
	if r.frame(); r.screen.Search.Query != strings.Repeat("界", maxQuery/3) {
		t.Errorf("the query is %q", r.screen.Search.Query)
	}
}

// FuzzView runs commands between pieces of output, and checks that the window's copy stays true.
func FuzzView(f *testing.F) {
	f.Add("abc def\nghi界e\u0301\n\x1b[2J\x1b[3Jmore words\n\n\n\n\x1b[?1049hx", []byte("\x00\x15\x26\x37\x49\x5a\x6c\x7b\x8e\x97\xad"))
	f.Add("one two\n\t界界界界x\n\n(a)\n\n\n\x1b[3J", []byte("\x6f\x7f\x8f\xbf\x9f\xaf\x7a\xcf\x0f\xff\x6c"))
	motions := []Motion{Left, Right, Up, Down, NextWord, PreviousWord, BigWordEnd, FirstText, LineEnd, Bottom, PageUp, NextParagraph, OtherEnd}
	ops := []Op{
		Scroll, ScrollPages, ScrollToTop, ScrollToBottom, JumpToPrompt, SelectBegin, SelectExtend, SelectAll,
		SelectNone, Search, SearchStep, Clear, SelectedText, LastOutput, JumpToUnread,
	}
	f.Fuzz(func(t *testing.T, output string, steps []byte) {
		r := newRig(t, 6, 3, "")
		for i, step := range steps[:min(len(steps), 64)] {
			piece := output[len(output)*i/len(steps) : len(output)*(i+1)/len(steps)]
			r.print(piece)
			n := int(step>>4) - 6
			if int(step&15) < len(ops) {
				unit := []Unit{Cells, Words, Lines, Rectangle}[i%4]
				r.view.Do(Command{Op: ops[step&15], Count: n, At: Point{i % 5, n, i%3 == 0}, Unit: unit, Query: piece[:min(2, len(piece))]})
			} else if step&16 == 0 {
				r.view.Do([]Command{{Op: CopyBegin}, {Op: CopySelect}, {Op: SearchRegexp, Query: piece}, {Op: CopyEnd}}[step>>5%4])
				r.view.Do(Move(motions[i%len(motions)], n))
			} else {
				r.term.Resize(n+7, i%5)
			}
			r.term.SetReading(step%3 == 0)
			r.frame()
			r.checkScreen()
		}
	})
}

func TestSmallLettersMatchTheirCapitalsInAnyScript(t *testing.T) {
	r := newRig(t, 30, 3, "X ОШИБКА Ошибка ошибка Y\nΣΟΦΙΑ Ǆ ǅ ǆ 設定設定 ああああ")
	for query, want := range map[string]int{
		"ошибка": 3, "Ошибка": 1, "а о": 2, "σοφια": 1, "ǆ": 3, "設定": 2, "定設": 1, "ああ": 2, "ы": 0,
		"ошибки": 0, "ка ош": 2, "ошибка ошибка": 1, "ибка\ufffd": 0, "α ǆ ǆ ǆ 設": 1, "x ошибка": 1, "ошибка y": 1,
	} {
		if got, _ := Count(r.term, query); got != want {
			t.Errorf("%q occurs %d times, want %d", query, got, want)
		}
	}
}

func TestSharingASearchFindsTheSameHits(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	term := vt.New(10, 5, vt.Options{Scrollback: 4 * minShare})
	// One paragraph, so that matches cross the ends of the shares.
	_, _ = term.Write([]byte(strings.Repeat("Ошибка ", 5*minShare) + "\x1b[Hx"))
	m := newMatcher("ошибка ошибка")
	got, want := appendAllHits(nil, m, term, term.First()), appendHits(nil, m, term, term.First(), term.End())
	if len(want) < 3*minShare || !slices.Equal(got, want) {
		t.Errorf("%d hits, want the same %d as one core finds", len(got), len(want))
	}
}

func BenchmarkSearch100000Lines(b *testing.B) {
	benchmarkSearch(b, Search, [][2]string{{"log", "fail"}, {"coloured", "fail"}, {"unicode", "fail"}, {"unicode", "ошибка"}, {"unicode", "設定"}})
}

func BenchmarkRegexp100000Lines(b *testing.B) {
	benchmarkSearch(b, SearchRegexp, [][2]string{
		{"log", "error|fail|panic"}, {"log", `\d+ms`}, {"log", `[0-9a-f]{40}`}, {"log", `\w+\.go:\d+`}, {"log", `\w+`},
		{"coloured", `^.*miss.*$`}, {"unicode", `\p{Han}+`},
	})
}

func benchmarkSearch(b *testing.B, op Op, cases [][2]string) {
	for _, c := range cases {
		kind, query := workload.Named(c[0]), c[1]
		b.Run(kind.Name+"-"+query, func(b *testing.B) {
			term, data := vt.New(workload.Cols, workload.Rows, vt.Options{Scrollback: 100_000}), kind.Generate(1, 1<<20)
			for term.First() == 0 {
				_, _ = term.Write(data)
			}
			for term.CompressHistory() {
			}
			for v := New(term); b.Loop(); {
				b.StopTimer()
				runtime.GC() // each search has to expand the history
				b.StartTimer()
				v.Do(Command{Op: op, Query: query})
				v.Capture(time.Time{})
			}
		})
	}
}
