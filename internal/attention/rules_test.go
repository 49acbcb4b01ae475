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
		{"C, idle/a", "working"},
		{"C, idle, working/a", "working"},
		{"C, idle, clear", "working"},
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
		"send y":                             false,
		"send y\r":                           true,
		"send y\r, focus, key, +1h":          true,
		"send y\r, A":                        false,
		"C, D 0, A, send y\r, A":             true,
		"C, D 0, A, send y, send \r, A":      true,
		"C, D 0, A, send \r, A":              false,
		"C, D 0, A, send # comment\r, D":     false,
		"send y\r, C":                        false,
		"C, send y\r, A":                     false,
		"blocked, send y\r, blocked":         false,
		"send y\r, bell":                     false,
		"send y\r, exit 0":                   false,
		"exit 0, send y\r":                   false,
		"focus, send y\r, notify while seen": false,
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
