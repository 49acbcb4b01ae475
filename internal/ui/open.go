package ui

import (
	"context"
	"errors"
	"slices"
	"time"

	"boringterminal/internal/ui/roster"
	"boringterminal/internal/ui/typeahead"
	"boringterminal/internal/wire"
)

// An opening is a session that has been asked for, and that the service has yet to list.
type opening struct {
	typed   *typeahead.Queue
	id      wire.ID       // zero until the service answers
	arrived func(wire.ID) // may be nil
}

// await selects a session that another process has opened, once it is listed. Zero is none.
func (w *Window) await(id wire.ID, own bool) {
	if id != 0 {
		w.expect(roster.Patience, w.madeForIf(own)).id = id
		w.welcome()
	}
}

// OpenFolder starts a shell in a folder, and selects it.
func (w *Window) OpenFolder(dir string) {
	w.surface.Raise()
	w.start(wire.Open{Cwd: dir}, nil, nil)
}

// Reopen brings back a window that may be hidden. With nothing to show it starts a shell, as a launch would.
func (w *Window) Reopen() {
	w.surface.Raise()
	if len(w.roster.Sessions) == 0 && len(w.openings) == 0 {
		w.open(0)
	}
}

// open starts a shell in anchor's folder, last in its group or the list.
func (w *Window) open(anchor wire.ID) { w.start(w.near(anchor), nil, nil) }

func (w *Window) near(anchor wire.ID) wire.Open {
	return wire.Open{Beside: anchor, Placement: wire.Placement{Group: w.roster.Layout.GroupName(anchor)}}
}

// nearHere is near the selected session, but on this machine even if that is not.
func (w *Window) nearHere() wire.Open {
	open := w.near(w.selection.current)
	if s := w.roster.Sessions[open.Beside]; s != nil && s.Host+s.Link.Name != "" {
		open.Beside = 0
	}
	return open
}

// start opens a session, which has the keyboard from now on. arrived and failed may be nil.
func (w *Window) start(open wire.Open, arrived func(wire.ID), failed func()) {
	open = w.all.asCaller(open)
	if open.Cols == 0 { // the service would take the size of whichever window it last heard from
		w.arrange()
		open.Cols, open.Rows = w.stage.Size()
	}
	patience := roster.Patience
	if open.Worktree != "" {
		patience = gitPatience
	}
	w.obtain(patience, func(ctx context.Context) (wire.ID, error) { return w.roster.Open(ctx, open) }, arrived, failed)
}

// obtain is start for any request that answers with a session.
func (w *Window) obtain(patience time.Duration, call func(context.Context) (wire.ID, error), arrived func(wire.ID), failed func()) {
	o := w.expect(patience, arrived)
	var id wire.ID
	w.roster.RequestWithin(patience, func(ctx context.Context) (err error) {
		id, err = call(ctx)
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
			w.all.report(err)
			w.abandon(o.typed)
		}
	})
}

// expect gives the keyboard to a session that does not exist yet.
func (w *Window) expect(patience time.Duration, arrived func(wire.ID)) *opening {
	w.present(nil)
	w.search.Blur()
	w.takeKeyboard()
	w.keyboard.openings++
	w.keyboard.opening = w.keyboard.openings
	o := &opening{typed: w.keyboard.ahead.Hold(w.dest(), time.Now(), patience), arrived: arrived}
	w.openings = append(w.openings, o)
	w.arrange()
	return o
}

// welcome gives each new session that has been listed what was typed for it.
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
		if w.keyboard.opening == o.typed.Opening {
			w.choose(o.id)
		}
		if o.arrived != nil {
			o.arrived(o.id)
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
		w.keyboard.opening = 0
		w.keyboard.mute(typingPause)
		w.selectSession(w.roster.Layout.Successor(w.selection.current, w.roster.Layout)) // a new window has none yet
	}
}
