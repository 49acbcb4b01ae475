package ui

import (
	"slices"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/ui/inbox"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/ui/typeahead"
)

const (
	// typingPause is the gap that ends a burst of typing, and afterAnswers the one that ends the last answer in the inbox.
	typingPause  = 700 * time.Millisecond
	afterAnswers = inbox.ReadingTime
	// focusWait is how long a new window may take to get the keyboard from the system.
	focusWait = time.Second
)

type keyboard struct {
	mods    input.Mods
	preedit scene.Preedit
	// down has the destination of each key's press, which alone gets its repeats and release.
	down  map[keyName]typeahead.Dest
	ahead typeahead.Queues
	// opening is the session on its way that has the keyboard, or zero.
	opening  int
	openings int // numbers them
	// mutedUntil is set when what the user is typing for has gone, and moves on until they pause.
	mutedUntil time.Time
	pause      time.Duration
	// heir is a window that has just been opened from this one. What is typed before it has the keyboard is for it.
	heir      *Window
	heirUntil time.Time
}

// mute drops keys until the user has paused for that long.
func (kb *keyboard) mute(pause time.Duration) { kb.mutedUntil, kb.pause = time.Now().Add(pause), pause }

func (kb *keyboard) muted() bool { return time.Now().Before(kb.mutedUntil) }

func (kb *keyboard) handOver(to *Window) { kb.heir, kb.heirUntil = to, time.Now().Add(focusWait) }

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
	if kb.heir != nil && time.Now().Before(kb.heirUntil) && slices.Contains(w.all.list, kb.heir) {
		kb.heir.Key(k)
		return
	}
	if k.Action == input.Release {
		return
	}
	delete(kb.down, nameOf(k))
	w.sidebar.HideDetails()

	switch id, to := w.shortcut(k), w.dest(); {
	case id != action.None:
		own, _ := w.all.settings.Shortcut(id)
		if k.Action == input.Press || repeats(id) || own.Text != "" && !to.InInbox {
			w.Do(id)
		}
	case to.Field != nil && kb.ahead.Add(to, typeahead.Event{Key: k}):
	case to.InInbox:
		if k.Action == input.Press && (!k.Types() || w.inbox().Admit(time.Now())) {
			kb.down[nameOf(k)] = to
			w.send(to, k)
		}
	case w.modal != nil:
		// A held Enter must not answer the question that it raised.
		if modal := w.modal; (k.Action == input.Press || !kit.IsEnter(k)) && modal.Key(k) {
			w.dismiss(modal)
		}
	case w.forCopyMode(k):
		w.copyKey(k)
	case to.Field != nil:
		w.obeySearch(w.search.Key(w.stage.Get(w.selection.current), k))
	case kb.muted() && k.Types():
		kb.mute(kb.pause)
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
	case f == nil && w.inbox() != nil:
		id, block := w.inbox().Answering()
		return typeahead.Dest{Session: id, InInbox: true, Block: block}
	case f != nil || w.modal != nil:
		return typeahead.Dest{Field: f}
	case w.keyboard.opening != 0:
		return typeahead.Dest{Opening: w.keyboard.opening}
	}
	return typeahead.Dest{Session: w.selection.current}
}

// panesFor returns the viewer through which a destination is reached.
func (w *Window) panesFor(to typeahead.Dest) *pane.Set {
	if to.InInbox {
		return &w.preview
	}
	return &w.stage.Set
}

// send gives a session a key, after whatever it waits for.
func (w *Window) send(to typeahead.Dest, k input.Key) {
	if q := w.keyboard.ahead.Of(to); q != nil && q.Cancel != nil && k.Interrupts() {
		w.breakOff(q, "the upload was cancelled")
		return
	}
	if !w.keyboard.ahead.Add(to, typeahead.Event{Key: k}) && w.reachable(to.Session, k.Types()) {
		if k.Action == input.Release {
			to.Block = 0 // its press may have answered that
		}
		w.panesFor(to).Answer(to.Session, to.Block, k)
		w.Credit(false) // the echo must not wait for a picture
	}
}

// shortcut returns the action for a key, leaving to the program those that would do nothing:
// scrolling on the alternate screen, the find bar's while it is closed, and choosing a pane by arrow in no split.
func (w *Window) shortcut(k input.Key) action.ID {
	id := w.look.Keys.Lookup(k)
	to := w.dest()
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
		w.surface.EndComposition()
		w.modal, w.mouse.stale = modal, true
		w.arrange()
	}
}

// dismiss closes an overlay, unless what it did has opened another.
func (w *Window) dismiss(modal overlay.Modal) {
	if w.modal == modal {
		w.present(nil)
	}
	w.arrange()
}
