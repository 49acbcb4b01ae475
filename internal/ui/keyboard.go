package ui

import (
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/ui/kit"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/typeahead"
)

// typingPause is the gap that ends a burst of typing.
const typingPause = 700 * time.Millisecond

type keyboard struct {
	mods    input.Mods
	preedit scene.Preedit
	// down has the destination of each key's press, which alone gets its repeats and release.
	down  map[keyName]typeahead.Dest
	ahead typeahead.Queues
	// opening is the session on its way that has the keyboard, or zero.
	opening int
	// mutedUntil is set when that session fails: its user is still typing for it, until they pause.
	mutedUntil time.Time
}

// A keyName is the same for a key's press and release, even if the layout changes in between.
type keyName input.Code

func nameOf(k input.Key) keyName {
	if k.Base != 0 {
		return keyName(k.Base)
	}
	return keyName(k.Code)
}

// SetMods takes the modifiers that are held, as soon as they change.
func (w *Window) SetMods(mods input.Mods) { w.keyboard.mods, w.mouse.stale = mods, true }

// SetPreedit takes what an input method is composing.
func (w *Window) SetPreedit(p scene.Preedit) {
	w.keyboard.preedit = p
	if f := w.field(); f != nil {
		f.Preedit = p
	}
}

// Key takes a key event, or text that an input method has committed.
func (w *Window) Key(k input.Key) {
	kb := &w.keyboard
	if to, down := kb.down[nameOf(k)]; down && k.Action != input.Press {
		if k.Action == input.Release {
			delete(kb.down, nameOf(k))
		}
		if k.Action == input.Release || to == w.dest() {
			w.send(to, k)
		}
		return
	}
	if k.Action == input.Release {
		return
	}
	delete(kb.down, nameOf(k))
	w.sidebar.HideDetails()

	switch id, to := w.shortcut(k), w.dest(); {
	case id != action.None:
		if k.Action == input.Press || repeats(id) {
			w.Do(id)
		}
	case to.Field != nil && kb.ahead.Add(to, typeahead.Event{Key: k}):
	case w.modal != nil:
		// A held Enter must not answer the question that it raised.
		if modal := w.modal; (k.Action == input.Press || !kit.IsEnter(k)) && modal.Key(k) {
			w.dismiss(modal)
		}
	case to.Field != nil:
		w.obeySearch(w.search.Key(w.pane(w.current), k))
	case w.muted():
		kb.mutedUntil = w.now().Add(typingPause)
		w.sayUnsent()
	case k.Action == input.Press:
		if k.Types() {
			w.stay()
		}
		kb.down[nameOf(k)] = to
		w.send(to, k)
	}
}

// dest returns where a key typed now is meant for. It is zero under an overlay without a field.
func (w *Window) dest() typeahead.Dest {
	switch f := w.field(); {
	case f != nil || w.modal != nil:
		return typeahead.Dest{Field: f}
	case w.keyboard.opening != 0:
		return typeahead.Dest{Opening: w.keyboard.opening}
	}
	return typeahead.Dest{Session: w.current}
}

func (w *Window) muted() bool { return w.now().Before(w.keyboard.mutedUntil) }

// send gives a session a key, after whatever it waits for.
func (w *Window) send(to typeahead.Dest, k input.Key) {
	if !w.keyboard.ahead.Add(to, typeahead.Event{Key: k}) && w.roster.Sessions[to.Session] != nil {
		w.roster.Key(to.Session, k)
		w.Credit(false) // the echo must not wait for a picture
	}
}

// shortcut returns the action for a key, leaving those that scroll to full-screen programs.
func (w *Window) shortcut(k input.Key) action.ID {
	id := w.look.Keys.Lookup(k)
	if p := w.pane(w.current); p != nil && p.Modes.AlternateScreen && scrolls(id) {
		return action.None
	}
	return id
}

// field returns the text field that has the keyboard, or nil.
func (w *Window) field() *kit.Field {
	if w.modal != nil {
		return w.modal.Field()
	}
	return w.search.Field()
}

// present gives the keyboard and the pointer to an overlay, or with nil back to the terminal.
func (w *Window) present(modal overlay.Modal) {
	if modal != w.modal {
		w.host.EndComposition()
		w.modal, w.mouse.stale = modal, true
	}
}

// dismiss closes an overlay, unless what it did has opened another.
func (w *Window) dismiss(modal overlay.Modal) {
	if w.modal == modal {
		w.present(nil)
	}
	w.arrange()
}
