package typeahead

import (
	"context"
	"errors"
	"slices"
	"time"

	"boringterminal/internal/ui/roster"
	"boringterminal/internal/wire"
)

// An opening is a session that has been asked for, and that the service has yet to list.
type opening struct {
	typed   *queue
	id      wire.ID       // zero until the service answers
	arrived func(wire.ID) // may be nil
}

// Obtain makes a request that answers with a session, which has the keyboard from now on. arrived and failed may be nil.
func (r *Router) Obtain(patience time.Duration, call func(context.Context) (wire.ID, error), arrived func(wire.ID), failed func()) {
	o := r.expect(patience, arrived)
	var id wire.ID
	r.roster.RequestWithin(patience, func(ctx context.Context) (err error) {
		id, err = call(ctx)
		return err
	}, func(err error) {
		if err == nil {
			o.id = id
			r.Welcome()
			return
		}
		if failed != nil {
			failed()
		}
		if !errors.Is(err, roster.ErrLate) && r.ahead.Release(o.typed) { // else it is for Expire
			r.roster.Notices.Report(err)
			r.abandon(o.typed)
		}
	})
}

// expect gives the keyboard to a session that does not exist yet.
func (r *Router) expect(patience time.Duration, arrived func(wire.ID)) *opening {
	r.Take()
	r.opened++
	r.opening = r.opened
	o := &opening{typed: r.ahead.Hold(Dest{Opening: r.opening}, time.Now(), patience), arrived: arrived}
	r.openings = append(r.openings, o)
	r.window.Leave()
	return o
}

// Welcome gives each new session that has been listed what was typed for it.
// It selects one only if the user has gone nowhere else meanwhile.
func (r *Router) Welcome() {
	for {
		i := slices.IndexFunc(r.openings, func(o *opening) bool { return r.roster.Sessions[o.id] != nil })
		if i < 0 {
			return
		}
		o := r.openings[i]
		r.openings = slices.Delete(r.openings, i, i+1)
		r.ahead.Release(o.typed)
		if r.opening == o.typed.Opening {
			r.window.Choose(o.id)
		}
		if o.arrived != nil {
			o.arrived(o.id)
		}
		session := Dest{Session: o.id}
		for name, to := range r.down {
			if to == o.typed.Dest {
				r.down[name] = session
			}
		}
		r.replay(session, o.typed.Events)
	}
}

// abandon gives up on a new session. What was typed for it goes nowhere, and nor does the rest of that burst.
func (r *Router) abandon(typed *queue) {
	r.openings = slices.DeleteFunc(r.openings, func(o *opening) bool { return o.typed == typed })
	r.discard(typed.Events)
	if r.opening == typed.Opening {
		r.opening = 0
		r.Mute(Pause)
		r.window.Return()
	}
}

// Await gives the keyboard to a session that has been opened, and selects it once it is listed.
func (r *Router) Await(id wire.ID, arrived func(wire.ID)) {
	r.expect(roster.Patience, arrived).id = id
	r.Welcome()
}

// Opening reports whether a session that is on its way has the keyboard.
func (r *Router) Opening() bool { return r.opening != 0 }

// Awaits reports whether any session is on its way.
func (r *Router) Awaits() bool { return len(r.openings) > 0 }
