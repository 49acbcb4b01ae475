package vt

import (
	"math"

	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/parser"
)

// After a resize a shell redraws its prompt. To find it, the shell moves up as many rows as
// the prompt and the input took before, knowing nothing of how we have wrapped them since.
//
// A prompt with nothing under it is simply cut to the new width, which keeps its rows. But
// what lies under a prompt may be more input, or the output of a key binding or a background
// job, which nobody will print again. Only the shell's moves tell which. So all of it is
// wrapped, and until something is printed the cursor moves by the old rows:
//
//	before       narrowed      after CR and CUU 1
//	output       outp          outp
//	$ if a       ut            ut
//	then b▮      $ if          ▮ if
//	              a             a
//	             then          then
//	              b▮            b

// A redraw is the rows that a shell still believes in. The zero value is none.
type redraw struct {
	Starts  []grid.Pos // where each is now, and then where the last one ends
	Row     int        // the cursor's, in Starts
	AtStart bool       // a CR has put the cursor at that row's start
}

func (r *redraw) awaited() bool { return r.Starts != nil }

func (r *redraw) valid() bool { return !r.awaited() || 0 <= r.Row && r.Row < len(r.Starts)-1 }

// expectRedraw precedes a change of width. It returns the first line that is to be cut instead of wrapped.
func (t *Terminal) expectRedraw() int64 {
	const none = math.MaxInt64
	sh, here, used := &t.shell, t.cursorPos().Line, t.primary.used(t.cursor.Y)
	if !t.atPrompt() || sh.Redraw == "0" || sh.Old.awaited() {
		return none
	}
	first := choose(sh.Redraw == "last", here, sh.Prompt.Line)
	// bash may break a long prompt's last line with newlines of its own, so rows above may be redrawn as well.
	whole := first == sh.Prompt.Line && !t.Continues(first-1)
	if whole && here == sh.Input.Line && used == t.cursor.Y+1 {
		return first
	}
	sh.Old.Row = t.cursor.Y
	for y := range used + 1 {
		sh.Old.Starts = append(sh.Old.Starts, grid.Pos{Line: t.Top() + int64(y)})
	}
	return none
}

// followRedraw carries out an action while a redraw is awaited.
func (t *Terminal) followRedraw(action parser.Action) {
	old, seq := &t.shell.Old, &t.parser.Seq
	var control rune
	var final byte
	switch {
	case action == parser.Control:
		control = t.parser.Rune
	case action == parser.CSI && seq.Private == 0 && seq.Intermediate == 0:
		final = seq.Final
	}
	switch {
	case control == '\r':
		old.AtStart = true
		t.moveToOldRow(old.Row)
	case final == 'A':
		t.moveToOldRow(old.Row - seq.Param(0, 1))
	case action == parser.Escape && seq.Intermediate == 0 && seq.Final == 'M':
		t.moveToOldRow(old.Row - 1)
	case final == 'B':
		t.moveToOldRow(old.Row + seq.Param(0, 1))
	case control == '\n' && old.Row+2 < len(old.Starts):
		t.moveToOldRow(old.Row + 1)
	case control == '\n':
		t.cursor.Y = t.screenRow(old.Starts[old.Row+1].Line - 1)
		t.cursor.X = choose(old.AtStart, 0, t.cursor.X)
		*old = redraw{}
		t.act(action)
	case final == 'K' && old.AtStart:
		t.eraseOldRow()
	case action == parser.Print:
		t.endRedraw()
		t.act(action)
	default:
		x, y := t.cursor.X, t.cursor.Y
		t.act(action)
		old.AtStart = old.AtStart && x == t.cursor.X
		if y != t.cursor.Y || t.AlternateScreen() {
			*old = redraw{}
		}
	}
}

func (t *Terminal) screenRow(line int64) int { return int(min(max(line-t.Top(), 0), int64(t.rows-1))) }

func (t *Terminal) moveToOldRow(row int) {
	old := &t.shell.Old
	old.Row = clamp(row, 0, len(old.Starts)-2)
	start := old.Starts[old.Row]
	t.cursor.Y, t.cursor.PendingWrap = t.screenRow(start.Line), false
	if old.AtStart {
		t.cursor.X = choose(start.Line < t.Top(), 0, min(start.Col, t.cols-1))
	}
}

func (t *Terminal) eraseOldRow() {
	end := t.shell.Old.Starts[t.shell.Old.Row+1]
	for y, from := t.cursor.Y, t.cursor.X; y < t.rows && t.Top()+int64(y) <= end.Line; y, from = y+1, 0 {
		if to := choose(t.Top()+int64(y) == end.Line, min(end.Col, t.cols), t.cols); from < to {
			t.erase(t.screen.rows[y], from, to, 0)
		}
	}
}

// endRedraw precedes the shell's text. The old row on which it lands may now begin in the middle of one.
func (t *Terminal) endRedraw() {
	atStart := t.shell.Old.AtStart
	t.shell.Old = redraw{}
	if atStart && t.cursor.X > 0 {
		t.eraseLine(0, false)
		t.carriageReturn()
		t.index()
	}
}
