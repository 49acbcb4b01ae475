package uni

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestGraphemeBreakTest(t *testing.T) {
	data, err := os.ReadFile("testdata/GraphemeBreakTest.txt")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, "#") })
	if len(lines) < 700 {
		t.Fatalf("only %d cases", len(lines))
	}
	for _, line := range lines {
		var want, got []string
		for cluster := range strings.SplitSeq(strings.Trim(line, "÷ "), "÷") {
			var runes []rune
			for code := range strings.SplitSeq(cluster, "×") {
				n, err := strconv.ParseInt(strings.TrimSpace(code), 16, 32)
				if err != nil {
					t.Fatal(err)
				}
				runes = append(runes, rune(n))
			}
			want = append(want, string(runes))
		}
		for text := strings.Join(want, ""); text != ""; {
			size, _ := FirstCluster(text)
			got, text = append(got, text[:size]), text[size:]
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %+q", line, got)
		}
	}
}

func TestSeparateCharactersNeverJoin(t *testing.T) {
	for first := other; first <= consonant; first++ {
		for second := other; second <= consonant; second++ {
			for s := atStart; s <= afterLinker; s++ {
				next, _ := s.Next(Props(first))
				if _, joins := next.Next(Props(second)); joins {
					t.Errorf("class %d joins class %d after state %d", second, first, s)
				}
			}
		}
	}
}

func TestStringWidth(t *testing.T) {
	for text, want := range map[string]int{
		"abc": 3, "日本語": 6, "ｱ": 1, "e\u0301": 1, "\u00ad": 1, "\u200b": 0, "─": 1, "\xff": 1,
		"⚠": 1, "⚠\ufe0f": 2, "a\ufe0f": 1, "1\ufe0f\u20e3": 2, "👍🏽": 2, "👩\u200d💻": 2, "🇯🇵🇫🇷": 4,
		"\u1112\u1161\u11ab": 2, "\ue0b0": 1,
		"\U0001FAEA": 2, // new in Unicode 17
		"\U0003FFFD": 2, // unassigned, in a plane that is wide by default
	} {
		if got := StringWidth(text); got != want {
			t.Errorf("%+q is %d wide, want %d", text, got, want)
		}
	}
}
