package ui

import (
	"slices"
	"time"

	"boringterminal/internal/kit"
	"boringterminal/internal/ui/inbox"
	"boringterminal/internal/wire"
)

// choose selects a session, if it still exists.
func (w *Window) choose(id wire.ID) {
	if w.roster.Sessions[id] != nil {
		w.takeKeyboard()
		w.reveal(id)
	}
}

// step is choose for a key that may be pressed again at once, which must not erase the dots passed over.
func (w *Window) step(id wire.ID) {
	if id == w.selection.current || w.roster.Sessions[id] == nil {
		return
	}
	w.takeKeyboard()
	w.selection.seenAt = time.Now().Add(seenDelay)
	w.reveal(id)
}

// reveal selects a session and brings its row into view.
func (w *Window) reveal(id wire.ID) {
	w.selectSession(id)
	if w.roster.Layout.Folded(id) {
		w.roster.Edit(wire.Edit{Op: wire.EditCollapse, Group: w.roster.Layout.GroupName(id)})
	}
	w.sidebar.Reveal()
	w.arrange()
}

// selectSession is the one place where the selection changes.
func (w *Window) selectSession(id wire.ID) {
	if id == w.selection.current {
		return
	}
	w.history.endCopyMode()
	w.selection.set(id, w.roster.Layout)
	w.sidebar.Reveal()
	w.surface.EndComposition()
	w.search.Move(id)
}

// takeKeyboard notes that the user has chosen where to type, whatever was on its way.
func (w *Window) takeKeyboard() {
	w.router.Take()
	w.selection.seenAt = time.Time{}
}

// goBack returns to the session before, which for one that is still on its way is the one on show.
func (w *Window) goBack() {
	if w.router.Opening() {
		w.choose(w.selection.current)
		return
	}
	w.choose(w.selection.previous)
}

// mostUrgent goes to the other session that has waited hardest.
func (w *Window) mostUrgent() {
	waiting := slices.DeleteFunc(w.roster.Ordered(), func(s *wire.Session) bool {
		return s.ID == w.selection.current || kit.MarkOf(s) == kit.NoMark
	})
	if len(waiting) == 0 {
		w.roster.Notices.Notify("No other session needs you")
		return
	}
	w.choose(inbox.ByUrgency(waiting)[0].ID)
}
