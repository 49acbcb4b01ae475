package vt

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"boringterminal/internal/vt/grid"
)

var texts = []string{
	"a", "hello world", " ", "~", "界", "日本語", "é", "\u0301", "⚠", "\ufe0f", "👩", "\u200d", "💻", "🏽", "🇯", "─│",
	strings.Repeat("é界\u0301", 40), strings.Repeat("\u0301", 29), "\U0010EEEE", "\u0600", "क्षि", "\u1112\u1161", "⟦1;31m", "⟦m", "⟦38;2;1;2;3m", "⟪8;;http://a⟫", "⟪8;id=x;b⟫", "⟪8;;⟫", "\r\n",
	"\r\n#\r\n\r\n###\r\n", strings.Repeat("ab cd\r\n", 9), strings.Repeat("0123456789", 7) + "\r\n", "⟦48;2;2##;##;#;38;2;;1##;0###m",
}

// commands holds a # where a small number goes.
var commands = []string{
	"\r", "\n", "\b", "\t", "\a", "\x0e", "\x0f", "\x18", "\x7f", "^", "⟦", "⟪", "\xe7\x95", "\xff", "\u200b", "\u009c",
	"\xc1\xbf", "\xe0\x9f\xbf", "\xed\xa0\x80", "\xf0\x8f\xbf\xbf", "\xf4\x90\x80\x80", "⟦#;#;#;#;m", "⟦0#;5#:#m", "⟦>#m",
	"⟦38;2;###;#;#m", "⟦48;2;#;#;#;#m", "⟦58;2;#;#;#m", "⟦38;2;#:#;#m", "⟦38;2;#;#m", "⟦38;2;#;#;#H", "⟦;##H", "⟦00#;00#H", "⟦000#;#H", "⟦#:#H", "⟦?#;#H", "⟦K", "⟦A", "⟦000#A", "⟦;#A", "⟦0#K", "⟦#;# H",
	"^7", "^8", "^6", "^9", "^D", "^E", "^M", "^H", "^V", "^W", "^N", "^(0", "^(B", "^)0", "^#8", "^c",
	"⟦#;#H", "⟦#A", "⟦#B", "⟦#C", "⟦#D", "⟦#G", "⟦#J", "⟦#K", "⟦?#J", "⟦?#K", "⟦#L", "⟦#M", "⟦#@", "⟦#P", "⟦#X",
	"⟦#S", "⟦#T", "⟦#b", "⟦#Z", "⟦#g", "⟦#;#r", "⟦#;#s", "⟦r", "⟦#'}", "⟦#'~", "⟦# @", "⟦# A", "⟦#\"q", "⟦!p", "⟦4#m", "⟦4:#m",
	"⟦65;#;#;#;#$x", "⟦#;#;#;#$z", "⟦#;#;#;#${", "⟦#;#;#;#;1;#;#$v", "⟦#;#;#;#;7$t", "⟦#;#;#;#;4$r", "⟦1;1;#;#;#;#*y",
	"⟦4h", "⟦4l", "⟦?6h", "⟦?6l", "⟦?7h", "⟦?7l", "⟦?41h", "⟦?45h", "⟦?1045h", "⟦?69h", "⟦?69l", "⟦?47h", "⟦?47l", "⟦?1049h", "⟦?1049l",
	"⟦?2026h", "⟦?2026l", "⟦?2027h", "⟦?2027l", "⟦6n", "⟦>#u", "⟦<u", "⟦22t", "⟦23t", "^P$qm⟫", "⟪2;t#\a", "⟪4;#;red⟫", "⟪104⟫",
	"⟪133;A⟫", "⟪133;B⟫", "⟪133;C⟫", "⟪133;D;13#⟫", "⟪99;d=0:i=#;x⟫", "⟪99;i=#;y⟫", "⟪7;file:///#⟫", "⟪7501;state=done⟫",
	"^_Ga=T,f=24,s=1,v=1,c=#,r=#;AAAA⟫",
}

// stream returns n random pieces, each from one of the lists.
func stream(rng *rand.Rand, n int, lists ...[]string) []byte {
	var out []byte
	for range n {
		list := lists[rng.IntN(len(lists))]
		for _, b := range []byte(short.Replace(list[rng.IntN(len(list))])) {
			if b == '#' && out[len(out)-1] != '\x1b' {
				b = '0' + byte(rng.IntN(10))
			}
			out = append(out, b)
		}
	}
	return out
}

// checkInvariants fails if term is in a state that no input should reach.
func checkInvariants(t testing.TB, term *Terminal) {
	t.Helper()
	if c := term.cursor; c.X < 0 || c.X >= term.cols || c.Y < 0 || c.Y >= term.rows {
		t.Fatalf("the cursor is at %s", cursorText(term))
	}
	for n := term.First(); n < term.End(); n++ {
		// A line parses only if each wide character has both of its columns.
		if line, err := grid.ParseLine(term.Line(n)); err != nil || line.Cols() > term.cols {
			t.Fatalf("line %d is %q in %d columns: %v", n, term.Line(n), term.cols, err)
		}
	}
}

// describe lists what can be seen of term, whatever form its rows are in.
func describe(term *Terminal) string {
	var out strings.Builder
	for n := term.First(); n < term.End(); n++ {
		fmt.Fprintf(&out, "\n%d %d %d:", n, term.Line(n).Flags(), term.Line(n).Cols())
		for r := term.Line(n).Reader(); r.Next(); {
			if r.Rune != 0 || r.Style != (grid.Style{}) {
				fmt.Fprintf(&out, " %d%q%d%v%s", r.Col, r.Text(), r.Width, r.Style, r.Link)
			}
		}
	}
	snapshot := term.snapshotBytes()
	return string(snapshot[5:bytes.Index(snapshot, []byte(`"Replies"`))]) + out.String()
}

// comparePaths gives the same input, with resizes, to three terminals: through
// the fast paths in random pieces, through the state machine alone, and through
// one that is saved and restored between the pieces.
func comparePaths(t testing.TB, data []byte, seed uint64) {
	t.Helper()
	rng := rand.New(rand.NewPCG(seed, 0))
	cols, rows := 2+rng.IntN(12), 1+rng.IntN(6)
	if seed%8 == 0 {
		cols *= 30
	}
	var heard [3]recorder
	fast, plain, restored := New(cols, rows, options(&heard[0])), New(cols, rows, options(&heard[1])), New(cols, rows, options(&heard[2]))
	for rest := data; len(rest) > 0; {
		piece := rest[:min(len(rest), 1+rng.IntN(max(200, len(data)/8)))]
		rest = rest[len(piece):]
		fast.feed(piece)
		restored.feed(piece)
		for i := 0; i < len(piece); {
			i += plain.advance(piece[i : i+1])
		}
		if rng.IntN(4) == 0 {
			cols, rows = 2+rng.IntN(12), 1+rng.IntN(6)
			for _, term := range []*Terminal{fast, plain, restored} {
				term.Resize(cols, rows)
			}
		}
		// Looking at a row changes its form, so it is not always done.
		if len(rest) == 0 || rng.IntN(2) == 0 {
			checkInvariants(t, fast)
		}
		var err error
		if restored, err = Restore(restored.snapshotBytes(), options(&heard[2])); err != nil {
			t.Fatalf("seed %d, input %q: %v", seed, data, err)
		}
	}
	want, replies := describe(plain), plain.TakeReplies()
	for i, term := range map[int]*Terminal{0: fast, 2: restored} {
		if got := describe(term); got != want {
			t.Fatalf("seed %d, input %q: terminal %d has\n%s\nand the plain one\n%s", seed, data, i, got, want)
		}
		if !bytes.Equal(term.TakeReplies(), replies) || !slices.Equal(heard[i].events, heard[1].events) {
			t.Fatalf("seed %d, input %q: terminal %d has other replies or events", seed, data, i)
		}
	}
}

func TestEveryPathGivesTheSameResult(t *testing.T) {
	for seed := range uint64(600) {
		rng := rand.New(rand.NewPCG(seed, 1))
		comparePaths(t, stream(rng, 1+rng.IntN(150), texts, commands), seed)
	}
}

func TestRedrawsAfterAResizeGiveTheSameResult(t *testing.T) {
	prompt := []string{"⟪133;C⟫⟪133;A⟫$ ⟪133;B⟫", "hello world", "界界界", "\r\n"}
	moves := []string{"\r", "\n", "⟦A", "⟦#A", "⟦#B", "^M", "⟦K", "⟦J", "⟦m", "⟦#S"}
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 7))
		comparePaths(t, stream(rng, 600, prompt, moves, moves, moves), seed)
	}
}

// A stream of everything seldom stays in the loops of fast_runs.go for more than a turn.
func TestLongRunsOfCommonSequencesGiveTheSameResult(t *testing.T) {
	words := []string{"a", "bc", "hello", "é", "界", "🎉", "\u0301", "🏽", "\u0600", "\ufe0f", strings.Repeat("─", 23), "⟪8;;#⟫", "⟪8;;⟫"}
	colors := []string{"⟦m", "⟦3#m", "⟦38;5;2##m", "⟦38;2;#;##;1##m", "⟦4#m", "⟦m⟦K"}
	moves := []string{"\r\n", "\r", "⟦#H", "⟦#;#H", "⟦#;##H", "⟦#K", "⟦A", "⟦b", "\t", "\t\t", "^(B", "⟦#X"}
	for seed := range uint64(400) {
		rng := rand.New(rand.NewPCG(seed, 6))
		data := stream(rng, rng.IntN(4), commands)
		data = append(data, stream(rng, 300, words, words[:3], colors, moves[:1+rng.IntN(len(moves))], words[:1+seed%13], colors)...)
		comparePaths(t, data, seed)
	}
}

func TestRowsThatAreWrittenOverGiveTheSameResult(t *testing.T) {
	for _, input := range []string{
		"abcdefg界界⟦Habcdefx⟦X", "abcdefghi界⟦Habcdefg⟦X⟦C⟦X", "abcdefghi界⟦Habcdefghi⟦m⟦K", "⟦?69h⟦3;8s⟦Habcé\r\nx",
		"⟦9G界\rhello⟦41m⟦4X",
	} {
		data := append([]byte(short.Replace(input)), make([]byte, 80)...) // the kernels need room to look ahead
		fast, plain := New(10, 3, options(nil)), New(10, 3, options(nil))
		fast.feed(data)
		for len(data) > 0 {
			data = data[plain.advance(data):]
		}
		expect(t, input, describe(fast), describe(plain))
	}
}

func FuzzStream(f *testing.F) {
	for seed := range uint64(30) {
		f.Add(stream(rand.New(rand.NewPCG(seed, 2)), 40, texts, commands), seed)
	}
	f.Fuzz(func(t *testing.T, data []byte, seed uint64) { comparePaths(t, data, seed) })
}

func TestNarrowingThenWideningKeepsTheText(t *testing.T) {
	for seed := range uint64(500) {
		rng := rand.New(rand.NewPCG(seed, 3))
		cols, rows := 10+rng.IntN(30), 2+rng.IntN(8)
		term, direct := New(cols, rows, options(nil)), New(cols, rows, options(nil))
		data := stream(rng, rng.IntN(200), texts)
		term.feed(data)
		direct.feed(data)
		for range 3 {
			term.Resize(2+rng.IntN(50), 1+rng.IntN(10))
			checkInvariants(t, term)
			if got, want := term.Contents(true), direct.Contents(true); got != want {
				t.Fatalf("seed %d: resized to\n%q, was\n%q", seed, got, want)
			}
		}
		term.Resize(cols, rows)
		term.send("!")
		direct.send("!")
		if got, want := rowsText(term, term.First(), term.End()), rowsText(direct, direct.First(), direct.End()); got != want {
			t.Fatalf("seed %d: came back as\n%q, was\n%q", seed, got, want)
		}
	}
}

// FuzzRestore checks that any snapshot that is accepted gives a sound terminal.
func FuzzRestore(f *testing.F) {
	for seed := range uint64(8) {
		term := New(8, 3, options(nil))
		term.feed(stream(rand.New(rand.NewPCG(seed, 4)), 60, texts, commands))
		f.Add(term.snapshotBytes())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		term, err := Restore(data, options(nil))
		if err != nil {
			return
		}
		term.feed(stream(rand.New(rand.NewPCG(uint64(len(data)), 5)), 30, texts, commands))
		term.Resize(5, 4)
		term.Clear()
		checkInvariants(t, term)
		if _, err := Restore(term.snapshotBytes(), options(nil)); err != nil {
			t.Fatal(err)
		}
	})
}

// FuzzURIs checks what OSC 7 and OSC 8 let through.
func FuzzURIs(f *testing.F) {
	for _, uri := range []string{"file://localhost/a%20b", "kitty-shell-cwd:///%0a", "file:///%1b", "https://a/;b"} {
		f.Add(uri)
	}
	f.Fuzz(func(t *testing.T, uri string) {
		uri = strings.Map(func(r rune) rune { return max(r, ' ') }, uri)
		term := New(6, 2, options(nil))
		term.feed([]byte("\x1b]7;" + uri + "\a\x1b]8;;" + uri + "\ax"))
		if cwd := term.Cwd(); cwd != "" && (cwd[0] != '/' || plainText([]byte(cwd), maxPath) != cwd) {
			t.Errorf("the directory is %q", cwd)
		}
		if got := cellAt(term, 0, 0).Link.URI(); got != uri && (got != "" || len(uri) < grid.MaxLink-maxLinkID) {
			t.Errorf("the link is %q", got)
		}
		expect(t, "screen", screenText(term), "x")
	})
}
