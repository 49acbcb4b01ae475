package attention

import "time"

// A Key is as much as attention needs to know of a key press.
type Key uint8

// The kinds of key.
const (
	OtherKey  Key = iota // anything that edits a line, a paste included
	Enter                // also Ctrl-J and Ctrl-M
	Interrupt            // Ctrl-C
)

// awaited is what a script has sent and the program has not yet reacted to.
type awaited uint8

const (
	nothing   awaited = iota
	blankLine         // a new prompt is all that will come
	command
)

// SetFocused says whether the session is selected in a window that has the keyboard.
// Gaining focus clears its reasons.
func (t *Tracker) SetFocused(focused bool) {
	if focused && !t.s.Focused {
		t.MarkRead()
	}
	t.s.Focused = focused
}

// Focused returns what SetFocused was last told.
func (t *Tracker) Focused() bool { return t.s.Focused }

// MarkRead clears every reason.
func (t *Tracker) MarkRead() {
	t.changes++
	t.s.Reasons.withdrawAllBut()
}

// MarkUnread gives the session a dot, even while it is focused, until the user comes back
// to it or types in it.
func (t *Tracker) MarkUnread(now time.Time) {
	t.changes++
	t.s.Reasons.add(reason{Cause: Unread, Since: now}, 0)
}

// Typed takes a key that the user pressed in the session. Releases, lone modifiers and
// the mouse are not typing.
func (t *Tracker) Typed(key Key) {
	t.answer()
	t.entered(t.s.Shell.typed(key))
}

// TypedText takes keys as a terminal without the kitty keyboard protocol encodes them,
// or an unbracketed paste.
func (t *Tracker) TypedText(text []byte) {
	if len(text) > 0 {
		t.answer()
		t.entered(t.s.Shell.typedText(text))
	}
}

// Send takes text typed by a script, before the program can read it. That answers the
// session, so it clears the reasons that stand.
func (t *Tracker) Send(text []byte) {
	t.MarkRead()
	t.answer()
	if !t.s.Exited {
		line := t.s.Shell.typedText(text)
		t.entered(line)
		t.s.Awaiting = max(t.s.Awaiting, line)
	}
}

// SendKey is Send for a key or a bracketed paste.
func (t *Tracker) SendKey(key Key) { t.Send([]byte{key.plain()}) }

// plain returns a byte that stands for the key.
func (k Key) plain() byte {
	switch k {
	case Enter:
		return '\r'
	case Interrupt:
		return 'C' & 0x1f
	}
	return ' '
}

// Awaiting reports whether Send has entered a line, and no mark, report, reason or exit
// has followed. Until one does, the summary still describes the time before that line.
func (t *Tracker) Awaiting() bool { return t.s.Awaiting != nothing }

// answer lets go of what typing acknowledges.
func (t *Tracker) answer() {
	t.resetQuiet()
	dropped := t.s.Status.dropResults()
	if t.s.Reasons.withdraw(Unread, "") || dropped {
		t.changes++
	}
}

func (s *shell) typedText(text []byte) (entered awaited) {
	for _, c := range text {
		switch c {
		case '\r', '\n':
			entered = max(entered, s.typed(Enter))
		case 'C' & 0x1f:
			s.typed(Interrupt)
		default:
			s.typed(OtherKey)
		}
	}
	return entered
}

// typed follows the line being edited, and returns what the key entered.
func (s *shell) typed(key Key) awaited {
	composed := s.Composing
	s.Composing = key == OtherKey
	s.Typed = s.Running || key != Enter
	switch {
	case key == Interrupt:
		s.Interrupted = true
	case key == Enter && !composed:
		return blankLine
	case key == Enter:
		s.Ran = s.Ran || !s.SendsC
		s.Interrupted = s.Interrupted && s.Running
		return command
	}
	return nothing
}
