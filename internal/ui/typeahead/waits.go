package typeahead

import (
	"slices"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/kit"
)

// Promptly is the wait that a user does not notice, and types on through.
const Promptly = 500 * time.Millisecond

// replay delivers what was typed for a destination during a wait.
func (r *Router) replay(to Dest, events []Event) {
	for i, e := range events {
		switch rest := events[i:]; {
		case r.ahead.Add(to, rest...): // an earlier one was another paste
			return
		case e.Action == action.None && to.Field == nil:
			r.send(to, e.Key)
		case Pastes(e.Action):
			r.pasteInto(to, e.Action)
		case to == r.Dest():
			r.retype(rest)
			return
		default:
			r.discard(rest)
			return
		}
	}
}

// retype takes events as if they were typed now. That is right for what follows a
// shortcut, which may move the keyboard, as long as the user has not moved it since.
func (r *Router) retype(events []Event) {
	for _, e := range events {
		if e.Action != action.None {
			r.window.Do(e.Action)
		} else {
			r.window.Key(e.Key)
		}
	}
}

func (r *Router) discard(events []Event) {
	if slices.ContainsFunc(events, Event.Types) {
		r.sayUnsent()
	}
}

func (r *Router) sayUnsent() {
	r.roster.Notices.Notify("What you typed meanwhile was not sent anywhere")
}

// Expire gives up on what is overdue, and returns when to call it again.
func (r *Router) Expire(now time.Time) time.Time {
	ahead := &r.ahead
	for q := ahead.Overdue(now); q != nil; q = ahead.Overdue(now) {
		switch {
		case q.Opening != 0:
			r.roster.Notices.Notify("The new session did not start in time")
			r.abandon(q)
		case q.Cancel != nil:
			r.breakOff(q, "the upload has stalled")
		default:
			r.roster.Notices.Notify("Nothing was pasted: the clipboard did not answer")
			r.replay(q.Dest, q.Events)
		}
	}
	next := ahead.Deadline()
	if q := ahead.Of(r.Dest()); q != nil && now.Sub(q.Since) < Promptly {
		next = kit.Sooner(next, q.Since.Add(Promptly)) // for Caption
	}
	return next
}

// breakOff ends an upload, and drops what was typed to follow it.
func (r *Router) breakOff(q *queue, why string) {
	r.ahead.Release(q)
	q.Cancel()
	r.roster.Notices.Notify("Nothing was pasted: " + why)
	r.discard(q.Events)
}

// Forget drops whatever is held, and whatever it was held for.
func (r *Router) Forget() {
	r.openings, r.ahead, r.opening = nil, queues{}, 0
}

// Caption says why typing shows nothing, once that has lasted long enough to notice.
func (r *Router) Caption() string {
	switch q := r.ahead.Of(r.Dest()); {
	case q == nil || time.Since(q.Since) < Promptly:
		return ""
	case q.Cancel != nil:
		return q.Doing + " · Ctrl+C cancels"
	case q.Opening != 0:
		return "Starting a session · what you type waits for it"
	}
	return "Waiting for the clipboard · what you type follows the paste"
}
