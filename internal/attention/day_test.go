package attention

import (
	"strings"
	"testing"
	"time"
)

// TestScriptedDay runs twelve sessions through what real agents, builds and shells send.
// After every line all the dots are checked, so a missed one and a false one both fail.
func TestScriptedDay(t *testing.T) {
	names := strings.Fields("claude1 claude2 codex1 codex2 pi1 pi2 build tests deploy download shell server")
	sessions := map[string]*actor{}
	for _, name := range names {
		sessions[name] = newActor()
		sessions[name].play(t, "A")
	}
	now := morning
	for _, line := range []struct{ session, script, dots string }{
		// The user starts each one, and moves on.
		{"claude1", "focus, key, enter, C claude, idle:app=claude-code, key, enter, working, blur", ""},
		{"claude2", "focus, key, enter, C claude, idle, key, enter, working, blur", ""},
		{"codex1", "focus, key, enter, C codex, blur, working/startup/mcp, done/startup/mcp, clear/startup, working, idle", ""},
		{"codex2", "focus, key, enter, C codex, blur, blocked/startup/trust:kind=question Trust this folder?, bell", "codex2"},
		{"pi1", "focus, key, enter, C pi, idle, key, enter, working, blur", "codex2"},
		{"pi2", "focus, key, enter, C pi, idle, blur", "codex2"},
		{"codex2", "focus, enter, clear/startup, working, idle, blur", ""},
		{"server", "focus, key, enter, C npm start, blur", ""},
		{"download", "focus, key, enter, C curl, blur, progress 1, progress 1", ""},
		{"build", "focus, key, enter, C make, blur", ""},
		{"tests", "focus, key, enter, C make test, blur", ""},

		// Sub-agents come and go under a working root.
		{"claude1", "working/s1, working/s2, done/s1, error/s2, working/s2, done/s2, clear/s1, clear/s2", ""},
		{"build", "+3m, D 0, A", ""},
		{"tests", "D 2, A", "tests"},
		{"claude2", "blocked:kind=permission Run rm?, +6s, notify Claude needs your permission", "claude2 tests"},
		{"download", "progress 0, D 0, A", "claude2 tests"},
		{"tests", "focus, blur", "claude2"},

		// A resize makes every shell redraw its prompt, and some repeat their last D.
		{"tests", "D 2, A", "claude2"},
		{"build", "D 0, A", "claude2"},
		{"shell", "A, A", "claude2"},

		// A block is seen, left for later, and answered by a script.
		{"claude2", "focus, blur, blocked:kind=permission Run rm?", ""},
		{"claude2", "send y\r, working", ""},
		{"claude1", "done", "claude1"},
		{"claude1", "focus, key, blur, +2s, done Fixed the parser", ""},
		{"pi1", "error Rate limited", "pi1"},
		{"pi1", "+30s, working", ""},
		{"pi1", "done", "pi1"},
		{"deploy", "C deploy, working, working/us, blocked/eu Approve eu-west?, working:progress=50", "pi1 deploy"},
		{"deploy", "+5m, working/eu, error/us Timed out, done/eu", "pi1"},
		{"deploy", "idle", "pi1 deploy"},
		{"tests", "send make test\r, C make test, D 2, A", "pi1 tests deploy"},
		{"tests", "C make test, D 0, A", "pi1 deploy"},

		// The evening.
		{"server", "focus, ^C, blur, +1s, D 130, A", "pi1 deploy"},
		{"claude2", "done, +2s, done All green, clear, D 0, A", "claude2 pi1 deploy"},
		{"codex1", "working, D 137, A", "claude2 codex1 pi1 deploy"},
		{"pi2", "focus, key, enter, blur, clear, D 0, A", "claude2 codex1 pi1 deploy"},
		{"shell", "send exit\r, C exit, exit 0", "claude2 codex1 pi1 deploy"},
	} {
		a := sessions[line.session]
		a.now = now.Add(time.Second)
		a.play(t, line.script)
		now = a.now

		var dots []string
		for _, name := range names {
			if sessions[name].Summary().Dot() {
				dots = append(dots, name)
			}
		}
		if got := strings.Join(dots, " "); got != line.dots {
			t.Fatalf("after %s did %q the dots are on %q; want %q", line.session, line.script, got, line.dots)
		}
	}
}
