//go:build linux

package e2e

import (
	"encoding/base64"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/testbed"
)

// A day is twelve real shells, in which agents and builds take turns.
type day struct {
	*desk
	ids   []int
	steps int
}

// The rows.
const (
	editor = iota
	claude
	claudeWithHelpers
	codex
	pi
	deploy
	failingBuild
	passingBuild
	flakyBuild
	notifier
	progress
	interrupted
	dayRows
)

// agent prints each line of its input as a printf format, and so says what it is told to.
// It reads from a pipe, because typing to it would answer it.
const agent = `#!/bin/sh
stty -echo; mkfifo "$1"; exec 3<>"$1"; echo listening
while IFS= read -r line <&3; do printf "$line"; done
`

func report(pairs, msg string) string {
	if msg != "" {
		pairs += ":msg=" + base64.StdEncoding.EncodeToString([]byte(msg))
	}
	return `\033]7501;` + pairs + `\033\\`
}

// step returns a word that has not been printed yet.
func (d *day) step() string {
	d.steps++
	return fmt.Sprintf("step-%d.", d.steps)
}

func (d *day) says(row int, output ...string) {
	d.t.Helper()
	step := d.step()
	testbed.WriteFile(d.t, fmt.Sprint(d.Home, "/pipe", row), strings.Join(output, "")+step+`\n`+"\n", 0o600)
	d.AwaitText(d.ids[row], step)
}

// runs runs a command that ends with a status, and waits for the next prompt.
func (d *day) runs(row, status int) {
	d.t.Helper()
	step := d.step()
	d.Send(d.ids[row], fmt.Sprintf("build %s %d", step, status))
	d.AwaitText(d.ids[row], "built "+step+"\n$")
}

// shows waits until exactly these rows have dots and rings: in the list, on the screen and on the badge.
func (d *day) shows(dots, rings []int) {
	d.t.Helper()
	var want []string
	for row := range dayRows {
		switch {
		case slices.Contains(dots, row):
			want = append(want, "a dot")
		case slices.Contains(rings, row):
			want = append(want, "a ring")
		default:
			want = append(want, "nothing")
		}
	}
	testbed.Await(d.t, "the list's marks", strings.Join(want, ", "), func() string {
		var got []string
		for _, s := range d.List() {
			switch {
			case s.Reason != nil:
				got = append(got, "a dot")
			case s.Blocked:
				got = append(got, "a ring")
			default:
				got = append(got, "nothing")
			}
		}
		return strings.Join(got, ", ")
	})
	for row, mark := range want {
		d.awaitMark(row, mark)
	}
	d.awaitBadge(len(dots))
}

func (d *day) visit(row int) {
	d.t.Helper()
	d.win.Click(middle(sidebarRow(row)))
	d.awaitFocus(d.ids[row])
	d.win.Key("alt+1")
	d.awaitFocus(d.ids[editor])
}

func TestADayOfTwelveSessions(t *testing.T) {
	d := &day{desk: newDesk(t)}
	testbed.WriteFile(t, d.Bin+"/agent", agent, 0o700)
	testbed.WriteFile(t, d.Bin+"/build", "#!/bin/sh\necho built $1; exit $2\n", 0o700)
	d.ids = []int{d.shell()}
	d.win.Resize(900, 700)
	for row := 1; row < dayRows; row++ {
		if row == flakyBuild {
			d.Setenv("SHELL", "/bin/zsh")
		}
		d.ids = append(d.ids, d.Open())
	}
	for row, id := range d.ids {
		if d.AwaitText(id, "$"); row < failingBuild || row == notifier || row == progress {
			d.Send(id, fmt.Sprint("agent pipe", row))
			d.AwaitText(id, "listening")
		}
	}

	// Starting up and working need nobody.
	d.says(claude, report("state=idle:app=claude-code", ""), `\033]0;✳ Claude Code\a`, report("state=working:app=claude-code", ""))
	d.says(claudeWithHelpers, report("state=working", ""), report("state=working:id=a1", ""), report("state=working:id=a2", ""),
		report("state=done:id=a1", "Found it"), report("state=error:id=a2", "Timed out"), report("state=clear:id=a2", ""))
	d.says(codex, report("state=working:id=startup/mcp", ""), report("state=clear:id=startup", ""), report("state=idle:app=codex", ""))
	d.says(pi, report("state=working:app=pi", ""), `\033[?2026h\033]133;A\ahello\033]133;B\a\033]133;C\a\033[?2026l`)
	d.says(progress, `\033]9;4;1;40\a\033]9;9;/tmp\a\033]2;title\a`)
	d.says(editor, `\a`, report("state=done", "Seen as it happened"))
	d.runs(passingBuild, 0)
	d.Send(d.ids[interrupted], "build waiting 0; sleep 600")
	testbed.Await(t, "the title", "sleep", func() string { return d.Session(d.ids[interrupted]).Title })
	d.Run("send", fmt.Sprint(d.ids[interrupted]), "\x03")
	d.AwaitState(d.ids[interrupted], "idle")
	d.shows(nil, nil)

	d.says(claude, report("state=blocked:kind=permission:app=claude-code", "Run make?"), `\a`)
	d.says(deploy, report("state=working:app=deploy", ""), report("state=blocked:id=eu-west", "Approve eu-west?"))
	d.says(pi, report("state=error:app=pi", "Rate limited"))
	d.says(notifier, `\033]777;notify;Tests;12 passed\a`)
	d.runs(failingBuild, 2)
	d.runs(flakyBuild, 1)
	d.shows([]int{claude, pi, deploy, failingBuild, flakyBuild, notifier}, nil)

	// Looking clears dots, and leaves a ring where an answer is still owed.
	d.visit(claude)
	d.visit(failingBuild)
	d.visit(notifier)
	d.runs(flakyBuild, 0)
	d.says(deploy, report("state=working:id=eu-west", ""))
	d.shows([]int{pi}, []int{claude})

	// Resizing makes shells draw their prompts again, the failed one's too.
	for _, width := range []int{700, 1100, 800} {
		before := d.size(d.ids[failingBuild])
		d.win.Resize(width, 720)
		d.awaitSize(d.ids[failingBuild], "a hidden session to follow the window", func(s image.Point) bool { return s != before })
	}
	d.says(pi, report("state=working:app=pi", "Retrying"))
	d.says(claude, report("state=working:app=claude-code", ""))
	d.shows(nil, nil)

	d.says(claude, report("state=done:app=claude-code", ""))
	d.says(claudeWithHelpers, report("state=done", ""), report("state=clear", ""))
	d.says(codex, report("state=working:app=codex", ""), report("state=done:app=codex", ""))
	d.shows([]int{claude, claudeWithHelpers, codex}, nil)
	// A result repeated within ten seconds is no news. If a busy machine takes longer, go round again.
	testbed.Eventually(t, "a summary soon after its result", func() bool {
		start := time.Now()
		d.says(claude, report("state=working:app=claude-code", ""), report("state=done:app=claude-code", ""))
		d.AwaitState(d.ids[claude], "needs-you")
		d.visit(claude)
		d.says(claude, report("state=done:app=claude-code", "A summary, a moment later"))
		return time.Since(start) < 10*time.Second
	})
	d.shows([]int{claudeWithHelpers, codex}, nil)

	// With the window behind another, the selected session is like any other.
	d.display.Unfocus()
	d.awaitFocus(0)
	d.says(editor, `\033]9;Saved\a`)
	d.shows([]int{editor, claudeWithHelpers, codex}, nil)
	d.win.Focus()
	d.visit(claudeWithHelpers)
	d.visit(codex)
	d.shows(nil, nil)
}
