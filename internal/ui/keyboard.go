package ui

import (
	"slices"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/ui/typeahead"
)

// maxEchoes is more keys than are typed in a round trip.
const maxEchoes = 8

// focusWait is how long a new window may take to get the keyboard from the system.
const focusWait = time.Second

type keyboard struct {
	// echoes counts the keys that a host has yet to answer. By then a flood in another pane is being paced again.
	echoes int

	mods    input.Mods
	preedit scene.Preedit
	// forwardTo is a window that has just been opened from this one. What is typed before it has the keyboard is for it.
	forwardTo    *Window
	forwardUntil time.Time
}

func (kb *keyboard) forward(to *Window) {
	kb.forwardTo, kb.forwardUntil = to, time.Now().Add(focusWait)
}

// SetMods takes the modifiers that are held, as soon as they change.
func (w *Window) SetMods(mods input.Mods) {
	w.keyboard.mods = mods
	w.mouse.link.stale = true
}

// SetPreedit takes what an input method is composing.
func (w *Window) SetPreedit(p scene.Preedit) {
	w.keyboard.preedit = p
	if f := w.focus().Field; f != nil {
		f.Preedit = p
	}
}

// Key takes a key event, or text that an input method has committed.
func (w *Window) Key(k input.Key) {
	if w.router.Follow(k) {
		return
	}
	if kb := &w.keyboard; kb.forwardTo != nil && time.Now().Before(kb.forwardUntil) && slices.Contains(w.all.list, kb.forwardTo) {
		kb.forwardTo.Key(k)
		return
	}
	if k.Action == input.Release {
		return
	}
	w.sidebar.HideDetails()
	if s := w.roster.Sessions[w.router.Dest().Session]; s != nil && s.Host != "" && k.Types() {
		w.keyboard.echoes = min(w.keyboard.echoes+1, maxEchoes)
	}

	switch id, to := w.shortcut(k), w.router.Dest(); {
	case id != action.None:
		own, _ := w.all.settings.Shortcut(id)
		if k.Action == input.Press || repeats(id) || own.Text != "" && !to.InInbox {
			w.Do(id)
		}
	case w.router.Defer(typeahead.Event{Key: k}):
	case w.overlays.modal != nil && !to.InInbox:
		// A held Enter must not answer the question that it raised.
		if modal := w.overlays.modal; (k.Action == input.Press || !kit.IsEnter(k)) && modal.Key(k) {
			w.dismiss(modal)
		}
	case w.overlays.modal == nil && !w.router.Opening() && w.history.forCopyMode(k):
		w.step(w.history.copyKey(k))
	case to.Field != nil:
		w.step(w.history.searchKey(k))
	case k.Action == input.Press && (!k.Types() || w.admit()):
		w.router.Press(k)
	}
}

// admit reports whether what is typed now may pass, and makes a row that was reached by stepping count as seen.
func (w *Window) admit() bool {
	if w.focus().InInbox {
		return w.overlays.inbox().Admit(time.Now())
	}
	if !w.selection.seenAt.IsZero() {
		w.selection.seenAt = time.Time{}
		w.arrange()
	}
	return true
}

// focus returns which of the things on show has the keyboard.
func (w *Window) focus() typeahead.Dest {
	switch {
	case w.overlays.modal != nil:
		return w.overlays.focus()
	case w.search.Field() != nil:
		return typeahead.Dest{Field: w.search.Field()}
	}
	return typeahead.Dest{Session: w.selection.current}
}

// panesFor returns the viewer through which a destination is reached.
func (w *Window) panesFor(to typeahead.Dest) *pane.Set {
	if to.InInbox {
		return &w.overlays.preview
	}
	return &w.stage.Set
}

// shortcut returns the action for a key, leaving to the program those that would do nothing:
// scrolling on the alternate screen, the find bar's while it is closed, and choosing a pane by arrow in no split.
func (w *Window) shortcut(k input.Key) action.ID {
	id := w.viewport.style.Keys.Lookup(k)
	to := w.router.Dest()
	if p := w.panesFor(to).Get(to.Session); p != nil && p.Modes.AlternateScreen && scrolls(id) {
		return action.None
	}
	if id == action.ToggleRegexp && w.search.Session() == 0 {
		return action.None
	}
	arrow := k.Code == input.KeyLeft || k.Code == input.KeyRight || kit.Vertical(k) != 0
	if arrow && focusSides[id] != "" && w.roster.Layout.SplitOf(to.Session) == nil {
		return action.None
	}
	return id
}

// present gives the keyboard and the pointer to an overlay, or with nil back to the terminal.
func (w *Window) present(modal overlay.Modal) {
	if modal != w.overlays.modal {
		w.surface.EndComposition()
		w.overlays.modal = modal
		w.mouse.link.stale = true
		w.arrange()
	}
}

// dismiss closes an overlay, unless what it did has opened another.
func (w *Window) dismiss(modal overlay.Modal) {
	if w.overlays.modal == modal {
		w.present(nil)
	}
	w.arrange()
}
