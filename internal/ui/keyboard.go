package ui

import (
	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/ui/kit"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/wire"
)

// maxHeld bounds the keys that wait for a new session or the clipboard; later ones are dropped.
const maxHeld = 4096

type keyboard struct {
	mods    input.Mods
	preedit scene.Preedit
	// down has the session that got each key's press, which alone gets its repeats and release.
	down map[keyName]wire.ID
	// awaited counts the opens, copies and pastes under way. Keys typed meanwhile are
	// held, so that they land after the paste, or in the new session.
	awaited int
	held    []input.Key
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
	if w.holdsKeys() {
		if len(kb.held) < maxHeld {
			kb.held = append(kb.held, k)
		}
		return
	}
	if id, down := kb.down[nameOf(k)]; down && k.Action != input.Press {
		if k.Action == input.Release {
			delete(kb.down, nameOf(k))
		}
		if w.sessions[id] != nil && (k.Action == input.Release || id == w.current) {
			w.service.Key(id, k)
		}
		return
	}
	if k.Action == input.Release {
		return
	}
	delete(kb.down, nameOf(k))

	switch id := w.shortcut(k); {
	case id != action.None:
		if k.Action == input.Press || repeats(id) {
			w.Do(id)
		}
	case w.modal != nil:
		// A held Enter must not answer the question that it raised.
		if modal := w.modal; (k.Action == input.Press || !kit.IsEnter(k)) && modal.Key(k) {
			w.dismiss(modal)
		}
	case w.field() != nil:
		w.searchKey(k)
	case k.Action == input.Press && w.current != 0:
		kb.down[nameOf(k)] = w.current
		w.service.Key(w.current, k)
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

func (w *Window) holdsKeys() bool { return w.keyboard.awaited > 0 || len(w.arrivals) > 0 }

func (w *Window) releaseKeys() {
	for kb := &w.keyboard; len(kb.held) > 0 && !w.holdsKeys(); {
		k := kb.held[0]
		kb.held = kb.held[1:]
		w.Key(k)
	}
}

// field returns the text field that has the keyboard, or nil.
func (w *Window) field() *kit.Field {
	switch {
	case w.modal != nil:
		return w.modal.Field()
	case w.search != nil && w.search.HasKeyboard:
		return &w.search.Query
	}
	return nil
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
