package attention

import (
	"strings"
	"testing"
	"time"
)

// rules pairs a script with the row that it must leave.
var rules = map[string][][2]string{
	"states": {
		{"A", "idle"},
		{"A, C", "working"},
		{"C, A", "idle"},
		{"C, D", "idle"},
		{"C, idle", "idle"},
		{"idle, C", "working"},
		{"C, idle, C", "working"},
		{"C, idle/a", "idle"},
		{"C, idle, working/a", "working"},
		{"C, idle, clear", "idle"},
		{"C, working, done, focus, key, blur", "idle"},
		{"C, done, send x, D 0, A, C", "working"},
		{"C, idle, by 7, ended 7", "working"},
		{"C, done, by 7, ended 7, send x", "idle"},
		{"C exec sh, exec", "idle"},
		{"C exec zsh, exec, A, C, D 1", "needs-you command: exit 1"},
		{"recall make: exit 2, D 0, A, C, D 0", "needs-you command: make: exit 2"},
		{"recall x, focus, blur", "idle"},
		{"recall x, blocked, exit 1, restart", "idle"},
		{"C, idle, reset", "working"},
		{"C, working, D 0", "working"},
		{"C, working, D 0, A", "idle"},
		{"working, exit 0", "exited"},
		{"bell, exit 0", "exited bell: Bell"},
		{"exit 3", "exited command: exit 3"},
		{"exit 3, focus", "exited"},
		{"blocked, exit 0", "exited"},
		{"done x, clear, exit 0", "exited status: x"},
	},
	"progress": {
		{"progress 1", "working"},
		{"progress 3, progress 0", "idle"},
		{"progress 9", "idle"},
		{"C, progress 1, progress 0", "idle"},
		{"C, progress 1, progress 0, progress 3", "working"},
		{"C, progress 0", "working"},
		{"C, progress 1, progress 0, D 0, A, C", "working"},
		{"C, progress 1, by 7, progress 0, ended 7", "working"},
		{"progress 1, by 7, ended 7", "idle"},
		{"progress 1, A", "idle"},
		{"progress 1, idle", "idle"},
		{"clear, progress 1", "idle"},
		{"idle, reset, progress 1", "working"},
		{"progress 1, reset", "idle"},
	},
	"focus": {
		{"focus, bell, notify x, C, D 1, done, blur", "idle"},
		{"bell, error, focus, blur", "idle"},
		{"focus, blur, bell", "needs-you bell: Bell"},
		{"blocked, focus, blur", "working ring"},
		{"focus, blocked, blur, blocked", "working ring"},
		{"blocked, focus, blur, working", "working"},
		{"focus, unread", "needs-you user: Marked as unread"},
		{"focus, unread, focus, blur, working", "needs-you user: Marked as unread"},
		{"focus, unread, blur, focus", "idle"},
		{"focus, unread, key", "idle"},
	},
	"commands": {
		{"C make test, D 2, A", "needs-you command: make test: exit 2"},
		{"C make, C, D 2", "needs-you command: make: exit 2"},
		{"C a\n\tb, D 1", "needs-you command: a b: exit 1"},
		{"C make, D 0, A, D 1", "needs-you command: exit 1"},
		{"C, D 1, A, C, D 0", "idle"},
		{"C, D 1, A, D, A", "needs-you command: exit 1"},
		{"C, bell, D 0", "needs-you bell: Bell"},
		{"C, error x, D 0", "needs-you status: x"},
		{"C, D 1, focus, blur, A, D 1", "idle"},
		{"C, D 1, focus, blur, A, D, A, D 1", "idle"},
		{"C, D 1, send x\r, D 1", "idle"},
		{"C, D 1, focus, blur, A, C, D 1", "needs-you command: exit 1"},
		{"D 1, send \r, D 1", "idle"},
		{"D 1, send x\x03\r, D 1", "idle"},
		{"D 1, send false\r, D 1", "needs-you command: exit 1"},
		{"D 1, focus, key, enter, blur, D 1", "needs-you command: exit 1"},
		{"C, D 130", "needs-you command: exit 130"},
		{"C, ^C, D 130", "idle"},
		{"C, ^C, key, enter, D 130", "idle"},
		{"send sleep 9\r\x03, C, D 130", "idle"},
		{"C, ^C, D 1", "needs-you command: exit 1"},
		{"C, ^C, D 130, A, C, D 130", "needs-you command: exit 130"},
		{"A, ^C, key, enter, C, D 130", "needs-you command: exit 130"},
		{"send \x03, exit 130", "exited"},
		{"C vim, D 148, A", "idle"},
		{"C vim, D 146, A", "idle"},
		{"C, D 1, A, C, D 149, A", "needs-you command: exit 1"},
		{"C, D 148, A, exit 148", "exited"},
		{"exit 148", "exited command: exit 148"},
		{"C, D 143", "needs-you command: exit 143"},
		{"C git log, key, D 141", "idle"},
		{"C git log, enter, D 141", "idle"},
		{"C git log, send q, D 141", "idle"},
		{"key, enter, C, D 141", "needs-you command: exit 141"},
		{"key, enter, D 141", "needs-you command: exit 141"},
		{"C, key, D 141, A, C, D 141", "needs-you command: exit 141"},
		{"send q, exit 141", "exited"},
		{"C make, +59s, D 0", "idle"},
		{"C make, +61s, D 0, A", "needs-you command: make: done in 1m1s"},
		{"C make, +61s, done 3 warnings, D 0, A", "needs-you status: 3 warnings"},
		{"done old, +1s, C make, +61s, D 0, A", "needs-you command: make: done in 1m1s"},
		{"focus, C, +61s, D 0, blur, A, D 0", "idle"},
	},
	"blocks": {
		{"blocked Allow?", "needs-you status: Allow?"},
		{"blocked:title=eg==", "needs-you status: z"},
		{"working, blocked/a/b x", "needs-you status: x"},
		{"blocked x, send , blocked:progress=5 x", "working ring"},
		{"blocked x, send , blocked y", "needs-you status: y"},
		{"blocked x, send , blocked:kind=auth x", "needs-you status: x"},
		{"blocked, bell, notify x, idle", "idle"},
		{"blocked, bell, A", "idle"},
		{"blocked, bell, reset", "idle"},
		{"blocked/a/b, bell, clear/a", "idle"},
		{"blocked, focus, blur, notify x, idle", "idle"},
		{"notify before, blocked, notify during, idle", "needs-you notification: before"},
		{"bell, blocked/a, bell, idle/a", "needs-you bell: Bell"},
		{"blocked/a, idle/a, bell", "needs-you bell: Bell"},
		{"blocked/a x, blocked/b y, idle/b", "needs-you status: x"},
		{"blocked/a x, working", "needs-you status: x"},
		{"blocked, bell, done x", "needs-you status: x"},
		{"blocked, by 7, ended 7", "idle"},
		{"blocked/a x, by 7, blocked/b y, by 8, ended 8", "needs-you status: x"},
		{"blocked x, by 0, ended 0", "needs-you status: x"},
		{"blocked x, by 7, blocked x, by 8, ended 7", "needs-you status: x"},
		{"done x, by 7, ended 7", "needs-you status: x"},
	},
	"reports with no message": {
		{"notify touch x, +2s, blocked:kind=permission", "needs-you status: touch x"},
		{"blocked:kind=permission, +2s, notify touch x", "needs-you status: touch x"},
		{"notify old, +3s, blocked:kind=permission", "needs-you status: Needs permission"},
		{"blocked:kind=question, +3s, notify late", "needs-you status: Has a question"},
		{"blocked:kind=auth", "needs-you status: Needs you to sign in"},
		{"blocked", "needs-you status: Waiting for you"},
		{"notify x, blocked own", "needs-you status: own"},
		{"blocked own, notify x", "needs-you status: own"},
		{"notify x, error", "needs-you status: x"},
		{"error, notify x", "needs-you status: x"},
		{"notify far, +1s, blocked, notify near", "needs-you status: near"},
		{"notify near, blocked, +1s, notify far", "needs-you status: near"},
		{"notify x, blocked, +5s, blocked:progress=3", "needs-you status: x"},
		{"notify first, blocked, working, blocked", "needs-you status: Waiting for you"},
		{"notify first, blocked, working, notify second, blocked", "needs-you status: second"},
		{"notify x, working, blocked", "needs-you status: Waiting for you"},
		{"blocked, working, notify x", "needs-you notification: x"},
		{"notify x, blocked, idle", "needs-you notification: x"},
	},
	"passwords": {
		{"C, out, +1s, password", "needs-you password: Waiting for a password"},
		{"C, out, +900ms, password", "working"},
		{"C, out, +1s, password, echo", "working"},
		{"C, out, +1s, password, D 0, A", "idle"},
		{"out, +1s, password, exit 0", "exited"},
		{"C, out, +1s, password, error x", "needs-you password: Waiting for a password"},
		{"C, out, +1s, password, working", "needs-you password: Waiting for a password"},
		{"C, out, +1s, password, focus, blur, +1s, password", "working ring"},
		{"C, focus, out, +1s, password, key, blur, password", "working ring"},
		{"C, out, +1s, password, send pw\r, +5s, password", "working"},
		{"C, out, +1s, password, send pw\r, out, +1s, password", "needs-you password: Waiting for a password"},
	},
	"silence": {
		{"C, out, +2s, out, +15s, echo", "needs-you silence: Has gone quiet"},
		{"out, +2s, out, +15s, echo", "needs-you silence: Has gone quiet"},
		{"C, out, +2s, out, +14s, echo", "working"},
		{"C, out, +2s, resize, out, +2s, resize, out, +15s, echo", "working"},
		{"C, out, +2s, out, +15s, echo, resize, out", "needs-you silence: Has gone quiet"},
		{"C, resize, out, +1s, password", "needs-you password: Waiting for a password"},
		{"C, out, +1h, echo", "working"},
		{"C, out, +1m, out, +1m, echo", "working"},
		{"C, out, +2s, out, +15s, echo, out", "working"},
		{"C, out, +2s, out, +15s, echo, out, +15s, echo", "needs-you silence: Has gone quiet"},
		{"C, out, +2s, out, +15s, echo, focus, blur, out, +1h, echo", "working"},
		{"C, focus, out, +2s, out, +15s, echo, blur, out, +1h, echo", "working"},
		{"C, out, key, out, +2s, key, out, +15s, echo", "working"},
		{"C, idle, out, +2s, out, +15s, echo", "idle"},
		{"C, notify x, focus, blur, out, +2s, out, +15s, echo", "working"},
		{"C, out, +2s, out, D 0, A, out, +15s, echo", "idle"},
		{"C, out, +2s, out, +15s, echo, D 0, A", "idle"},
		{"C, out, +2s, out, bell, +15s, echo", "needs-you silence: Has gone quiet"},
		{"C, error/a x, clear, D, A, C, out, +2s, out, +15s, echo", "needs-you status: x"},
	},
	"results": {
		{"working, done", "needs-you status: Done"},
		{"done/a x, working/a", "working"},
		{"done/a x, clear, working/a", "working"},
		{"done/a x, working/b", "needs-you status: x"},
		{"done x, idle", "needs-you status: x"},
		{"error x, reset", "needs-you status: x"},
		{"done, +2s, done summary", "needs-you status: summary"},
		{"done, focus, blur, +2s, done summary", "idle"},
		{"done, focus, key, blur, +10s, done summary", "idle"},
		{"done, focus, key, blur, +11s, done", "needs-you status: Done"},
		{"done, focus, blur, +11s, done next", "needs-you status: next"},
		{"done x, focus, blur, +1h, done x", "idle"},
		{"done, focus, blur, idle, done", "needs-you status: Done"},
		{"done, focus, key, blur, clear, done", "needs-you status: Done"},
		{"done, focus, blur, error", "needs-you status: Error"},
		{"done, focus, blur, done/a x", "needs-you status: x"},
		{"working, done/a, error/b/c", "working"},
		{"working, done/a, idle", "idle"},
		{"working, error/a x, idle", "needs-you status: x"},
		{"working, error/b x, error/a y, idle", "needs-you status: y"},
		{"working, error/a x, error/a y, idle", "needs-you status: y"},
		{"blocked, error/a x, idle", "needs-you status: x"},
		{"working, error/a x, done y", "needs-you status: y"},
		{"working, error/a, clear/a, idle", "idle"},
		{"working, error/a, done/a, idle", "idle"},
		{"working, error/a, key, idle", "idle"},
		{"working, working/a, error/a/b x, idle/a", "working"},
		{"working, working/a, error/a/b x, idle/a, idle", "needs-you status: x"},
		{"working, error/a, idle, focus, blur, working, idle", "idle"},
		{"working, error/a, A, working, idle", "idle"},
	},
	"moving on": {
		{"bell, notify x, C, D 1, error/a, working", "working"},
		{"working, bell, working:progress=5", "needs-you bell: Bell"},
		{"bell, working/a", "needs-you bell: Bell"},
		{"bell, send y", "idle"},
		{"send y, bell", "needs-you bell: Bell"},
	},
	"the most pressing": {
		{"blocked/a x, error/b y, D 1, notify z", "needs-you status: x"},
		{"error x, D 1", "needs-you command: exit 1"},
		{"D 1, error x", "needs-you status: x"},
		{"D 1, notify x", "needs-you command: exit 1"},
		{"notify x, notify y, done z, bell", "needs-you notification: y"},
		{"done x, bell, unread", "needs-you status: x"},
	},
}

// Each script is played twice: as it is, and with an upgrade after every step.
func TestRules(t *testing.T) {
	for group, tests := range rules {
		t.Run(group, func(t *testing.T) {
			for _, test := range tests {
				plain, upgraded := newActor(), newActor()
				plain.LongCommand, upgraded.LongCommand = time.Minute, time.Minute
				plain.Silence, upgraded.Silence = 15*time.Second, 15*time.Second
				for step := range strings.SplitSeq(test[0], ", ") {
					plain.step(t, step)
					upgraded.step(t, step)
					upgraded.upgrade(t)
				}
				if plain.row() != test[1] || upgraded.row() != test[1] {
					t.Errorf("%q leaves %q, and %q with upgrades; want %q", test[0], plain.row(), upgraded.row(), test[1])
				}
			}
		})
	}
}

func TestAwaiting(t *testing.T) {
	for script, want := range map[string]bool{
		"send y":                                     false,
		"send y\r":                                   true,
		"send y\r, focus, key, +1h":                  true,
		"send y\r, A":                                false,
		"C, D 0, A, send y\r, A":                     true,
		"C, D 0, A, send y, send \r, A":              true,
		"C, D 0, A, send \r, A":                      false,
		"C, D 0, A, send # comment\r, D":             false,
		"send y\r, C":                                false,
		"C, send y\r, A":                             false,
		"blocked, send y\r, blocked":                 false,
		"working, done, send y\r, +2s, done summary": true,
		"done, send y\r, +2s, done again":            false,
		"send y\r, bell":                             false,
		"send y\r, exit 0":                           false,
		"exit 0, send y\r":                           false,
		"focus, send y\r, notify while seen":         false,
	} {
		a := newActor()
		if a.play(t, script); a.Awaiting() != want {
			t.Errorf("after %q Awaiting is %v", script, !want)
		}
	}
	a := newActor()
	a.ExpectMarks()
	if a.play(t, "send make\r, A"); !a.Awaiting() {
		t.Error("a shell's first prompt was taken for the answer to a line sent before it")
	}
}

func TestSilenceIsOffByDefault(t *testing.T) {
	a := newActor()
	if a.play(t, "C, out, +2s, out, +1h, echo"); a.row() != "working" || !a.Due().IsZero() {
		t.Errorf("the row is %q, and more is due at %v", a.row(), a.Due())
	}
}

func TestReady(t *testing.T) {
	for script, want := range map[string]bool{
		"+1s":                   false,
		"D 0":                   false,
		"A":                     true,
		"A, C":                  false,
		"A, C, bell, notify x":  false,
		"A, C, idle":            true,
		"A, C, blocked":         true,
		"A, C, done, key":       true,
		"A, C, progress 3":      true,
		"A, C, done, D 0, A, C": false,
		"done, by 7, ended 7":   false,
		"A, C exec dash, exec":  false,
		"A, C, idle, exit 0":    false,
	} {
		a := newActor()
		a.ExpectMarks()
		if a.play(t, script); a.Ready() != want {
			t.Errorf("after %q Ready is %v", script, !want)
		}
	}
}

func TestABlockIsKnownByItsQuestion(t *testing.T) {
	for script, same := range map[string]bool{
		"blocked:progress=5 x": true,
		"focus, key, blur":     true,
		"notify y, working/a":  true,
		"blocked y":            false,
		"blocked:kind=auth x":  false,
		"working, blocked x":   false,
		"blocked/a z":          false,
		"blocked/a z, idle/a":  false,
		"reset, blocked x":     false,
		"restart, blocked x":   false,
	} {
		a := newActor()
		a.play(t, "blocked x")
		before := a.Summary().Block
		a.upgrade(t)
		a.play(t, script)
		if after := a.Summary().Block; before == 0 || after == 0 || (after == before) != same {
			t.Errorf("%q takes the block from %d to %d", script, before, after)
		}
	}
}

func TestWorkingSince(t *testing.T) {
	for _, c := range []struct {
		script     string
		since      time.Duration
		unreported bool
	}{
		{"+1s, C, +1s, bell", time.Second, true},
		{"+1s, C, +1s, notify x", time.Second, false},
		{"C, idle, +5s, working, +1s, blocked, +1s, working/a", 5 * time.Second, false},
		{"C, working, +1s, done, +1s, working", 2 * time.Second, false},
		{"C, +1s, progress 1, +1s, progress 1", time.Second, false},
	} {
		a := newActor()
		a.play(t, c.script)
		if s := a.Summary(); !s.WorkingSince.Equal(morning.Add(c.since)) || s.Unreported != c.unreported {
			t.Errorf("%q gives %+v", c.script, s)
		}
	}
}
