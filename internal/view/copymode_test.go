package view

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// vi sends the commands for some of vi's keys.
func (r *rig) vi(keys string) {
	motions := map[rune]Motion{
		'h': Left, 'l': Right, 'k': Up, 'j': Down, 'w': NextWord, 'b': PreviousWord, 'e': WordEnd, 'W': NextBigWord,
		'B': PreviousBigWord, 'E': BigWordEnd, '0': LineStart, '^': FirstText, '$': LineEnd, 'g': Top, 'G': Bottom,
		'H': ViewTop, 'M': ViewMiddle, 'L': ViewBottom, 'u': PageUp, 'd': PageDown, '{': PreviousParagraph,
		'}': NextParagraph, '[': PreviousPrompt, ']': NextPrompt, 'o': OtherEnd,
	}
	others := map[rune]Command{
		'v': {Op: CopySelect}, 'V': {Op: CopySelect, Unit: Lines}, 'R': {Op: CopySelect, Unit: Rectangle},
		'n': {Op: SearchStep, Count: 1}, 'N': {Op: SearchStep, Count: -1},
	}
	for _, key := range keys {
		if motion, ok := motions[key]; ok {
			r.view.Do(Move(motion, 0))
		} else {
			r.view.Do(others[key])
		}
		r.frame()
	}
}

func TestCopyMode(t *testing.T) {
	// The first line wraps after "go:". The screen is the last three rows.
	const output = "\x1b]133;A\ago a/b.go:12 (x)\n  日本語 z\n\x1b]133;C\ay\n\n\x1b]133;A\a$ end"
	for keys, want := range map[string]string{
		"":          "",
		"bve":       "end",
		"hvhh":      "end",
		"gwvE":      "a/b.go:12",
		"gwve":      "a/",
		"gwwwwvee":  ".go:",
		"gWWvB":     "a/b.go:12 (",
		"gjv0":      "go a/b.go:1",
		"gv$":       "go a/b.go:12 (x)",
		"gjvh":      ":1",
		"gjhvl":     ":1",
		"gjj^vl":    "日本",
		"gjj$vb":    "日本語 z",
		"gjj^vjk":   "日",
		"g$vjjjkkk": ")",
		"gjV":       "go a/b.go:12 (x)",
		"gvjjV":     "go a/b.go:12 (x)\n  日本語 z",
		"gvv":       "",
		"gwlRjh":    "a/\n(x",
		"gwvloh":    " a/",
		"g}jV":      "$ end",
		"G{kV":      "y",
		"[[ve":      "go",
		"g]v":       "$",
		"HV":        "y",
		"gLV":       "  日本語 z",
		"uuudV":     "  日本語 z",
		"Gwwwv$":    "end",
		"gbbhkv":    "g",
	} {
		r := newRig(t, 10, 3, output)
		r.view.Do(Command{Op: CopyBegin})
		r.vi(keys)
		if got := r.view.Do(Command{Op: SelectedText}); got != want {
			t.Errorf("%s selects %q, want %q", keys, got, want)
		}
	}
}

func TestCopyModeHoldsStillAndFollowsItsText(t *testing.T) {
	r := newRig(t, 8, 3, "abcdefgh\n1\n2")
	r.view.Do(Command{Op: CopyBegin})
	r.view.Do(Move(Up, 2))
	r.view.Do(Move(Right, 4))
	r.print("\n" + numbers(3, 9))
	r.shows("abcdefgh|1|2")
	r.term.Resize(4, 3)
	r.vi("vl")
	r.selects("fg")
	if want := (Cursor{Row: 1, Col: 2, Visible: true}); r.screen.Cursor != want || !r.screen.Copying {
		t.Errorf("the state is %+v", r.screen.State)
	}
	r.view.Do(Command{Op: CopyEnd})
	r.print("10\n")
	r.shows("9|10|")
	r.selects("")
}

func TestCopyModeStartsFromAMatch(t *testing.T) {
	r := newRig(t, 12, 3, "key one\n"+numbers(1, 9)+"key two\nkey three\n"+numbers(1, 9))
	r.view.Do(Command{Op: Search, Query: "key"})
	r.view.Do(Command{Op: CopyBegin})
	r.selects("key")
	r.vi("e")
	r.selects("key three")
	r.vi("vNNV")
	r.selects("key two")
	r.vi("VgjnV")
	r.selects("key two")
	if r.view.Typed(); r.frame().Data == nil || r.screen.Copying {
		t.Error("typing did not end copy mode")
	}
}

func TestPrintedTabsAreCopiedAsTabs(t *testing.T) {
	for output, want := range map[string]string{
		"all:\n\t\tcc":                           "all:\n\t\tcc",
		"1234567\tb  \t\x1b[31m界\x1b[m\t":        "1234567\tb  \t界\t",
		"a\x1b[3Cb\tc":                           "a   b\tc",
		"\x1b[3g\x1b[3G\x1bH\x1b[5G\x1bH\r\t\ta": "\t\ta",
		"a\tb\x1b[4Gx":                           "a  x    b",
		"abcdefghij\r\tx":                        "abcdefghxj",
		"ab\x1b[1Gx\x1b[3G\tc":                   "xb\tc",
		"\x1b[?1049ha\tb":                        "a       b",
	} {
		r := newRig(t, 30, 9, "\x1b]133;C\a"+output+"\n\x1b]133;D;0\a")
		if got := r.view.Do(Command{Op: LastOutput}); got != want {
			t.Errorf("the last output of %q is %q, want %q", output, got, want)
		}
		if strings.Contains(r.term.Contents(true), "\t") {
			t.Errorf("the contents of %q hold a tab", output)
		}
		r.view.Do(Command{Op: SelectAll})
		r.selects(want)
	}
	r := newRig(t, 30, 9, "a\t\tb")
	r.drag(Cells, Point{Col: 6}, Point{Col: 20})
	r.selects("  \tb")
	r.term.Resize(5, 9)
	r.view.Do(Command{Op: SelectAll})
	r.selects("a\t\tb")
}

func TestAnySeriesOfCommandsKeepsTheScreenTrue(t *testing.T) {
	outputs := []string{"one two", "界界界界", "\n", "\n\n\n\n", "\t", "a.b(c)", "\x1b[3J", "\x1b[2J\x1b[H", "\x1b[?1049h", "\x1b[?1049l", "\x1b[S", "\x1b]133;A\a"}
	ops := []Op{CopyBegin, CopyMove, CopyMove, CopyMove, CopySelect, CopyEnd, Search, SearchRegexp, SearchStep, Scroll, SelectedText, SelectExtend, Clear}
	motions := strings.Fields(`left right up down next-word previous-word word-end big-word-end first-text line-end top bottom
		page-up view-bottom next-paragraph previous-prompt other-end`)
	for seed := range uint64(80) {
		n := rand.New(rand.NewPCG(seed, 0)).IntN
		r := newRig(t, 6, 3, "")
		for range 150 {
			c := Command{Op: ops[n(len(ops))], Count: n(7) - 3, At: Point{Row: n(4), Col: n(7)}, Unit: []Unit{Cells, Words, Lines, Rectangle}[n(4)]}
			c.Query = []string{"o", "界", `\w+$`, "."}[n(4)]
			if c.Op == CopyMove {
				c.Query = motions[n(len(motions))]
			}
			r.print(outputs[n(len(outputs))])
			if n(9) == 0 {
				r.term.Resize(2+n(9), 1+n(5))
			}
			r.view.Do(c)
			r.frame()
			r.checkScreen()
		}
	}
}
