package vt

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"boringterminal/internal/vt/grid"
)

// recorder notes each event as a short string.
type recorder struct{ events []string }

func (r *recorder) note(format string, args ...any) {
	r.events = append(r.events, fmt.Sprintf(format, args...))
}

func (r *recorder) Bell()                         { r.note("bell") }
func (r *recorder) Notify(message string)         { r.note("notify %s", message) }
func (r *recorder) Progress(state, percent int)   { r.note("progress %d %d", state, percent) }
func (r *recorder) Report(body []byte)            { r.note("report %s", body) }
func (r *recorder) Prompt()                       { r.note("prompt") }
func (r *recorder) CommandStart(line string)      { r.note("start %s", line) }
func (r *recorder) CommandEnd(code int, has bool) { r.note("end %d %t", code, has) }
func (r *recorder) Reset()                        { r.note("reset") }
func (r *recorder) Clipboard(text string, p bool) { r.note("clipboard %q %t", text, p) }
func (r *recorder) FrameDone()                    { r.note("frame") }

func options(l Listener) Options {
	return Options{Scrollback: 1000, Version: "1.2.3", Hostname: "box.example", Checksums: true, Listener: l}
}

// short spells sequences briefly: ^ is ESC, ⟦ is CSI, ⟪ is OSC and ⟫ is ST.
var short = strings.NewReplacer("^", "\x1b", "⟦", "\x1b[", "⟪", "\x1b]", "⟫", "\x1b\\")

func (t *Terminal) send(input string) { t.feed([]byte(short.Replace(input))) }

func run(cols, rows int, input string) *Terminal {
	t := New(cols, rows, options(nil))
	t.send(input)
	return t
}

// rowsText joins lines with "|", or "↩" after a wrapped one, and leaves out trailing empty ones.
func rowsText(t *Terminal, from, to int64) string {
	var out strings.Builder
	for n := from; n < to; n++ {
		out.WriteString(t.Line(n).String() + choose(t.Continues(n), "↩", "|"))
	}
	return strings.TrimRight(out.String(), "|")
}

func screenText(t *Terminal) string  { return rowsText(t, t.Top(), t.End()) }
func historyText(t *Terminal) string { return rowsText(t, t.First(), t.Top()) }

func cursorText(t *Terminal) string {
	return fmt.Sprintf("%d,%d%s", t.cursor.Y+1, t.cursor.X+1, choose(t.cursor.PendingWrap, "+", ""))
}

// cellAt returns a reader placed on the cell at a row and column of the screen, from 0.
func cellAt(t *Terminal, row, col int) grid.Reader {
	for r := t.Line(t.Top() + int64(row)).Reader(); r.Next(); {
		if r.Col == col {
			return r
		}
	}
	return grid.Reader{}
}

func expect[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}

// lastOutput starts with "…" if it is cut.
func lastOutput(t *Terminal) string {
	text, cut := t.LastOutput()
	return choose(cut, "…", "") + text
}

func (t *Terminal) snapshotBytes() []byte { return bytes.Join(t.Snapshot(nil), nil) }
