package ui

import (
	"context"
	"errors"
	"slices"

	"boringterminal/internal/ui/pane"
	"boringterminal/internal/ui/roster"
	"boringterminal/internal/ui/typeahead"
	"boringterminal/internal/wire"
)

// An opening is a session that has been asked for, and that the service has yet to list.
type opening struct {
	typed *typeahead.Queue
	id    wire.ID       // zero until the service answers
	place func(wire.ID) // puts it in the layout, if not nil
}

// Launch opens the session that the command line asks for, at the window's size, and waits for the answer.
func (w *Window) Launch(ctx context.Context, open wire.Open) error {
	w.arrange()
	open.Env = w.env
	var id wire.ID
	err := roster.Wait(ctx, func(ctx context.Context) (err error) {
		id, err = w.roster.Open(ctx, open)
		return err
	})
	if id != 0 {
		w.expect(nil).id = id
		w.welcome()
	}
	return err
}

// OpenFolder starts a shell in a folder, and selects it.
func (w *Window) OpenFolder(dir string) { w.start(wire.Open{Cwd: dir}, nil, nil) }

// Reopen gives a window that comes back with nothing to show a shell, as a launch would.
func (w *Window) Reopen() {
	if len(w.roster.Sessions) == 0 && len(w.openings) == 0 {
		w.open(0, false)
	}
}

// open starts a shell in anchor's folder: as its partner, or else last in its group or the list.
func (w *Window) open(anchor wire.ID, paired bool) {
	open := wire.Open{Beside: anchor}
	place := func(id wire.ID) { w.layout.SetGroup(id, w.layout.GroupName(anchor)) }
	if paired {
		open.After = anchor
		open.Cols, open.Rows = pane.Fit(&w.look, w.half(0.5, false), w.cell).Size()
		place = func(id wire.ID) { w.layout.Pair(anchor, id) }
	}
	w.start(open, place, nil)
}

// start opens a session, which has the keyboard from now on. failed may be nil.
func (w *Window) start(open wire.Open, place func(wire.ID), failed func()) {
	open.Env = w.env
	o := w.expect(place)
	var id wire.ID
	w.roster.Request(func(ctx context.Context) (err error) {
		id, err = w.roster.Open(ctx, open)
		return err
	}, func(err error) {
		if err == nil {
			o.id = id
			w.welcome()
			return
		}
		if failed != nil {
			failed()
		}
		if !errors.Is(err, roster.ErrLate) && w.keyboard.ahead.Release(o.typed) { // else it is for expireWaits
			w.report(err)
			w.abandon(o.typed)
		}
	})
}

// expect gives the keyboard to a session that does not exist yet.
func (w *Window) expect(place func(wire.ID)) *opening {
	w.present(nil)
	w.search.Blur()
	w.takeKeyboard()
	w.opened++
	w.keyboard.opening = w.opened
	o := &opening{typed: w.hold(w.dest()), place: place}
	w.openings = append(w.openings, o)
	return o
}

// welcome places the new sessions that have been listed, and gives each what was typed for it.
// It selects one only if the user has gone nowhere else meanwhile.
func (w *Window) welcome() {
	for {
		i := slices.IndexFunc(w.openings, func(o *opening) bool { return w.roster.Sessions[o.id] != nil })
		if i < 0 {
			return
		}
		o := w.openings[i]
		w.openings = slices.Delete(w.openings, i, i+1)
		w.keyboard.ahead.Release(o.typed)
		if o.place != nil {
			o.place(o.id)
			w.reordered()
		}
		if w.keyboard.opening == o.typed.Opening {
			w.choose(o.id)
		}
		session := typeahead.Dest{Session: o.id}
		for name, to := range w.keyboard.down {
			if to == o.typed.Dest {
				w.keyboard.down[name] = session
			}
		}
		w.replay(session, o.typed.Events)
	}
}

// abandon gives up on a new session. What was typed for it goes nowhere, and nor does the rest of that burst.
func (w *Window) abandon(typed *typeahead.Queue) {
	w.openings = slices.DeleteFunc(w.openings, func(o *opening) bool { return o.typed == typed })
	w.discard(typed.Events)
	if w.keyboard.opening == typed.Opening {
		w.keyboard.opening, w.keyboard.mutedUntil = 0, w.now().Add(typingPause)
	}
}
