package kit_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"boringterminal/internal/kit"
	"boringterminal/internal/vt/uni"
	"boringterminal/internal/wire"
)

func TestNames(t *testing.T) {
	for _, c := range []struct {
		name     string
		cols     int
		sessions string // title,folder,branch,host;...
		want     string // title|context;...
	}{
		{"all fits", 30, "vi,/home/a/src/app/web,main,", "vi|~/src/app/web · main"},
		{"the folder's start goes first", 18, "vi,/home/a/src/app/web,main,", "vi|…/app/web · main"},
		{"the branch stays", 16, "vi,/home/a/a-long-project-name,main,", "vi|a-lo…name · main"},
		{"home is a whole part", 30, "vi,/home/ab,,;vi,/home/a,,;vi,/,,", "vi|/home/ab;vi|~;vi|/"},
		{"no folder twice", 30, "app,/home/a/src/app,main,;~,/home/a,,;Ready (web),/srv/web,,", "app|in ~/src · main;~|;Ready|/srv/web"},
		{"a title that ends in the folder", 30, "Mend it | app,/app,,;⠋ app,/srv/app,,;Mend app,/app,,", "Mend it|/app;⠋ app|in /srv;Mend app|/app"},
		{"siblings that differ at the end", 12, "shop-agent-login,/w/shop-agent-login,,;shop-agent-search,/w/shop-agent-search,,", "shop-…login|in /w;shop-…search|in /w"},
		{"siblings that differ in the middle", 12, "x,/w/shop-front-login-v2-final,,;x,/w/shop-front-cart-v2-final,,", "x|…login-v2-f…;x|…cart-v2-fi…"},
		{"siblings that differ above", 17, "x,/worktrees/login/app,main,;app,/worktrees/cart/app,main,", "x|login/app · main;app|in …/cart · main"},
		{"branches that differ at the end", 16, "x,/app,feature/shop-login,;x,/app,feature/shop-cart,", "x|app · …login;x|app · …cart"},
		{"another machine has another home", 30, "x,/home/a/app,,box;x,,,far", "x|box:/home/a/app;x|far"},
		{"a program's text stays text", 30, "x,/x\u202ey,,", "x|/x\uFFFDy"},
	} {
		var sessions []*wire.Session
		for text := range strings.SplitSeq(c.sessions, ";") {
			f := strings.Split(text, ",")
			sessions = append(sessions, &wire.Session{Title: f[0], Cwd: f[1], Branch: f[2], CwdHost: f[3]})
		}
		names := kit.NewNames(slices.Values(sessions), "/home/a")
		var rows []string
		for _, s := range sessions {
			rows = append(rows, names.Title(s, c.cols)+"|"+names.Context(s, c.cols))
		}
		if got := strings.Join(rows, ";"); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestNamesFitWhateverTheyAre(t *testing.T) {
	text := rapid.StringOfN(rapid.SampledFrom([]rune("ab/-~ ()語\u202e")), 0, 30, -1)
	rapid.Check(t, func(t *rapid.T) {
		sessions := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) *wire.Session {
			return &wire.Session{Title: text.Draw(t, "title"), Cwd: text.Draw(t, "cwd"), Branch: text.Draw(t, "branch"), CwdHost: text.Draw(t, "host")}
		}), 1, 4).Draw(t, "sessions")
		names, cols := kit.NewNames(slices.Values(sessions), "/a"), rapid.IntRange(0, 40).Draw(t, "cols")
		for _, got := range []string{names.Title(sessions[0], cols), names.Context(sessions[0], cols), names.Project(sessions[0], cols)} {
			if cols >= 8 && uni.StringWidth(got) > cols || !utf8.ValidString(got) || strings.Contains(got, "\u202e") {
				t.Fatalf("%q in %d columns", got, cols)
			}
		}
	})
}

func TestATitleThatLosesItsFolderNamesItsProgram(t *testing.T) {
	for title, want := range map[string]string{"Ready (app)": "codex · Ready", "Codex - app": "Codex"} {
		s := &wire.Session{Title: title, Cwd: "/app", Command: "codex"}
		if got := kit.NewNames(slices.Values([]*wire.Session{s}), "").Title(s, 30); got != want {
			t.Errorf("%q shows as %q, want %q", title, got, want)
		}
	}
}
