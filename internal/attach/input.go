package attach

import (
	"errors"
	"fmt"
	"slices"

	"boringterminal/internal/attach/outer"
	"boringterminal/internal/input"
	"boringterminal/internal/wire"
)

// unreachable returns why input cannot get to the session on show, or nil.
func (a *app) unreachable() error {
	if s := find(a.sessions, a.shown()); s != nil && s.Unreachable {
		return fmt.Errorf("%s is unreachable, so that was not sent", s.Host)
	}
	return nil
}

var errLongPaste = errors.New("the paste is too long, and nothing of it was sent; paste it in parts")

// input takes an event from the terminal.
func (a *app) input(event outer.Event) {
	switch e := event.(type) {
	case input.Key:
		a.key(e)
	case input.Mouse:
		if a.pane != nil {
			a.pane.mouse(e)
		} else if id := a.inbox.mouse(e); id != 0 {
			a.note = ""
			a.report(a.open(id))
		}
	case outer.Background:
		a.background = e.Color
	case outer.Focus:
		a.blurred = !bool(e)
		a.tell()
	case outer.Paste:
		a.prefixed, a.note = false, ""
		switch {
		case e.TooLong:
			a.report(errLongPaste)
		case a.unreachable() != nil:
			a.report(a.unreachable())
		case a.pane != nil:
			a.report(a.pane.paste(e.Text))
		default:
			a.inbox.filter(a.inbox.query + e.Text)
		}
	}
}

func (a *app) key(k input.Key) {
	prefixed, prefix := a.prefixed, a.options.Prefix.matches(k)
	a.prefixed, a.note = prefix && !prefixed, ""
	switch {
	case a.prefixed:
	case prefixed && !prefix:
		a.command(k)
	case a.unreachable() != nil && !a.pane.scrolling:
		a.report(a.unreachable())
	case a.pane != nil:
		a.pane.key(k)
	case k.Interrupts():
		a.done = true
	case k.Code == input.KeyEscape && a.inbox.query == "":
		if find(a.sessions, a.previous) != nil {
			a.report(a.open(a.previous))
		}
	default:
		if id := a.inbox.key(k); id != 0 {
			a.report(a.open(id))
		}
	}
}

// command takes the key after the prefix, with which Ctrl may still be held.
func (a *app) command(k input.Key) {
	switch code := letter(k); {
	case code == 'd':
		a.done = true
	case code == 'i' || code == input.KeyTab:
		a.openInbox()
	case code == 'n':
		a.next()
	case code == 'r':
		a.options.Resize = !a.options.Resize
		a.note = "A window that shows a session keeps its size"
		if a.options.Resize {
			a.note = "Sessions take this terminal's size"
		}
		a.tell()
	case a.pane == nil:
	case code == 's' || code == '[':
		a.pane.scrolling = true
	case code == input.KeyPageUp:
		a.pane.scrolling = true
		a.pane.key(k)
	case code == 'p':
		a.viewer.PasteHeld(a.pane.id)
	}
}

// next goes to the other session that has waited hardest, or else down the list.
func (a *app) next() {
	at := slices.IndexFunc(a.sessions, func(s wire.Session) bool { return s.ID == a.shown() })
	for _, s := range byUrgency(slices.Concat(a.sessions[at+1:], a.sessions[:max(at, 0)])) {
		if a.open(s.ID) != nil {
			continue
		}
		if !waits(&s) {
			a.note = "No other session needs you; this is the next in the list"
		}
		return
	}
	a.note = "There is no other session to show"
}
