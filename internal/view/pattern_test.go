package view

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestSearchingForARegularExpression(t *testing.T) {
	r := newRig(t, 8, 3, "Error 12   \n"+numbers(1, 9)+"界 an \x1b[1merror\x1b[m 345 ms\nÉCHEC\n")
	for query, want := range map[string]int{
		`error \d+`: 2, `Error \d+`: 1, `\Sr \d`: 2, `^\d$`: 9, `12$`: 1, `^界.*ms$`: 1, `^r`: 0, `échec|x`: 1, `\p{Han}`: 1, `q*`: 0, `4*`: 2, `9\s界`: 0,
	} {
		r.view.Do(Command{Op: SearchRegexp, Query: query})
		if r.frame(); r.screen.Search.Count != want || r.screen.Search.Problem != "" {
			t.Errorf("%q gives %+v, want %d", query, r.screen.Search, want)
		}
	}
	for query, want := range map[string]string{"a(b": "missing closing )", `\pN{999}x{999}y{9}`: "expression too large", "*": "missing argument"} {
		r.view.Do(Command{Op: SearchRegexp, Query: query})
		r.view.Do(Command{Op: SearchStep})
		if r.frame(); !strings.HasPrefix(r.screen.Search.Problem, want) || r.screen.Search.Count != 0 {
			t.Errorf("%q gives %+v, want %q", query, r.screen.Search, want)
		}
	}

	for query, want := range map[string]string{`\d\d+`: "2 界 an error 345 ms 13", "(": "0  0", "zz": "0  0"} {
		if count, newest, at := CountRegexp(r.term, query); fmt.Sprint(count, " ", newest, " ", at) != want {
			t.Errorf("%q: %d matches, the last at %d of %q", query, count, at, newest)
		}
	}

	r.view.Do(Command{Op: ScrollToBottom})
	r.view.Do(Command{Op: SearchRegexp, Query: `[a-z]{2,}`})
	for _, want := range []string{"ms", "error", "an", "Error", "CHEC", "ms"} {
		r.view.Do(Command{Op: SearchStep, Count: -1})
		r.view.Do(Command{Op: CopyBegin})
		r.selects(want)
		r.view.Do(Command{Op: CopyEnd})
		if r.frame(); r.screen.Search.Index == 0 || len(r.screen.Search.Current) == 0 {
			t.Errorf("at %q the search is %+v", want, r.screen.Search)
		}
	}
}

func TestARegularExpressionFollowsOutput(t *testing.T) {
	r := newRig(t, 4, 2, "")
	r.view.Do(Command{Op: SearchRegexp, Query: `<.*>`})
	var counts []int
	for _, output := range []string{"<abcdefghijklmnop", ">", "\n<>\n\n", numbers(1, 200)} {
		r.print(output)
		r.frame()
		counts = append(counts, r.screen.Search.Count)
	}
	if !slices.Equal(counts, []int{0, 1, 2, 0}) {
		t.Errorf("the counts were %v", counts)
	}
}

func compareCounts(t *testing.T, expression string, text []byte) {
	p, err := newPattern(expression)
	if err != nil || !utf8.Valid(text) || slices.Contains(text, '\n') {
		return
	}
	want := len(p.matches(text))
	if got := p.counter.count(text); got != want {
		t.Fatalf("%q in %q: counted %d, want %d", expression, text, got, want)
	}
}

func TestTheCounterAgreesWithRegexp(t *testing.T) {
	parts := strings.Fields(`a b A k é 界 😀 . [ab] [^a] \w \s \b \B ^ $ | | * + ? *? +? ?? {2} {1,3} (a|ab) (b*) (|a) (a|b)* (?:a*)* \pL`)
	characters := []string{"a", "a", "b", "A", " ", "é", "É", "界", "\u212a", "-", "😀"}
	random := rand.New(rand.NewPCG(1, 2))
	join := func(from []string, most int) (s string) {
		for range 1 + random.IntN(most) {
			s += from[random.IntN(len(from))]
		}
		return s
	}
	for range 5000 {
		compareCounts(t, join(parts, 6), []byte(join(characters, 20)))
	}
	// So many states that they are dropped on the way.
	compareCounts(t, `a[ab]{18}b`, []byte(strings.Map(func(rune) rune { return rune('a' + random.IntN(2)) }, strings.Repeat("x", 30_000))))
}

func FuzzCounter(f *testing.F) {
	f.Add(`\b(a|ab)*?$|k+`, []byte("ab aab \u212aK"))
	f.Fuzz(compareCounts)
}
