package safetext

import (
	"os/exec"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"boringterminal/internal/vt/uni"
)

const scotland = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"

var harmless = []string{
	"", "plain", "日本語 é e\u0301", "👩\u200d👩\u200d👧", "👩🏽\u200d💻", "❤\ufe0f\u200d🔥", "1\ufe0f\u20e3", "🇯🇵", scotland,
	"می\u200cخواهم", "क्\u200dष", "葛\U000e0100",
}

func TestHarmlessTextIsKept(t *testing.T) {
	for _, text := range harmless {
		if Disarm(text) != text || Escape(text) != text {
			t.Errorf("%+q became %+q and %+q", text, Disarm(text), Escape(text))
		}
	}
}

func TestDisarmAndEscape(t *testing.T) {
	for text, want := range map[string][2]string{
		"a\r\nb\tc\u2028":            {"a  b c ", `a\r\nb\tc\u2028`},
		"\x1b[2J\u009b\xff":          {"�[2J��", `\x1b[2J\u009b\xff`},
		"safe\u202egpj.exe\u2069":    {"safe�gpj.exe�", `safe\u202egpj.exe\u2069`},
		"r\u200dm\u200b\u3164":       {"r�m��", `r\u200dm\u200b\u3164`},
		"a\ufe0f\U000e0041":          {"a��", `a\ufe0f\U000e0041`},
		"❤\ufe0f\ufe01":              {"❤\ufe0f�", "❤\ufe0f" + `\ufe01`},
		"🏴\U000e0068\U000e007f":      {"🏴��", `🏴\U000e0068\U000e007f`},
		"e" + accents(100) + " next": {"e" + accents(23) + " next", "e" + accents(23) + " next"},
	} {
		if got := [2]string{Disarm(text), Escape(text)}; got != want {
			t.Errorf("%+q became %+q; want %+q", text, got, want)
		}
	}
}

func accents(n int) string { return strings.Repeat("\u0301", n) }

func TestCut(t *testing.T) {
	for _, test := range []struct {
		text string
		cols int
		want string
	}{
		{"abc", 3, "abc"}, {"abcd", 3, "ab…"}, {"日本語", 4, "日…"}, {"日本語", 6, "日本語"},
		{"👩\u200d👩\u200d👧xy", 3, "👩\u200d👩\u200d👧…"}, {"ab", 1, "…"}, {"ab", 0, ""},
	} {
		if got := Cut(test.text, test.cols); got != test.want {
			t.Errorf("Cut(%q, %d) = %q; want %q", test.text, test.cols, got, test.want)
		}
	}
}

func TestShellsReadQuotedPathsBack(t *testing.T) {
	if got := ShellQuote("/tmp/日本-1.png"); got != "/tmp/日本-1.png" {
		t.Errorf("a plain path became %s", got)
	}
	everywhere := []string{"", "/a b", "it's", `back\slash\`, `$(false) "x" !! *`, "`false`;#", "~", "=ls", "{a,b}", "%1"}
	for shell, paths := range map[string][]string{
		"fish": everywhere,
		"bash": append(everywhere, "a\nb\x1b\xff1"),
		"zsh":  append(everywhere, "a\nb\x1b\xff1"),
	} {
		script := `printf '%s|'`
		for _, path := range paths {
			script += " " + ShellQuote(path)
		}
		cmd := exec.Command(shell, "-c", script)
		cmd.Env = []string{"HOME=" + t.TempDir(), "LANG=C.UTF-8"}
		out, err := cmd.Output()
		if want := strings.Join(paths, "|") + "|"; err != nil || string(out) != want {
			t.Errorf("%s read %q, %v; want %q", shell, out, err, want)
		}
	}
}

func FuzzSafeText(f *testing.F) {
	for _, text := range append(harmless, "\x1b\u202e\xff\u200d\r\n") {
		f.Add(text, uint8(3))
	}
	f.Fuzz(func(t *testing.T, text string, cols uint8) {
		for _, safe := range []string{Disarm(text), Escape(text)} {
			if !utf8.ValidString(safe) || strings.ContainsFunc(safe, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
				t.Fatalf("%+q became %+q", text, safe)
			}
		}
		if word := ShellQuote(text); !utf8.ValidString(word) || strings.ContainsFunc(word, unicode.IsControl) {
			t.Fatalf("%+q was quoted as %+q", text, word)
		}
		if cut := Cut(Disarm(text), int(cols)); uni.StringWidth(cut) > int(cols) {
			t.Fatalf("%+q is wider than %d", cut, cols)
		}
	})
}
