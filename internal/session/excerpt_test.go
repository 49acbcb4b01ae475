package session

import (
	"strings"
	"testing"
)

func TestAnExcerptShowsItsMatch(t *testing.T) {
	for _, c := range []struct{ line, query, want string }{
		{"ok      pkg   0.5s", "pkg", "ok pkg 0.5s"},
		{strings.Repeat("x", 900) + " fatal ERROR here", "error", "…fatal ERROR here"},
		{"error, and then an Error", "Error", "…en an Error"},
		{"ȺȺȺȺȺȺȺȺȺȺ b", "b", "…ȺȺȺȺȺ b"},
		{"the line ends in wra", "wrapped", "the line ends in wra"},
	} {
		if got := excerpt(c.line, c.query); got != c.want {
			t.Errorf("%q in %q: got %q, want %q", c.query, c.line, got, c.want)
		}
	}
}
