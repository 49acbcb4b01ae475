package ui

import (
	"slices"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/kit"
	"boringterminal/internal/ui/typeahead"
)

// promptly is the wait that a user does not notice, and types on through.
const promptly = 500 * time.Millisecond

// replay delivers what was typed for a destination during a wait.
func (w *Window) replay(to typeahead.Dest, events []typeahead.Event) {
	for i, e := range events {
		switch rest := events[i:]; {
		case w.keyboard.ahead.Add(to, rest...): // an earlier one was another paste
			return
		case e.Action == action.None && to.Field == nil:
			w.send(to, e.Key)
		case pastes(e.Action):
			w.pasteInto(to, e.Action)
		case to == w.dest():
			w.retype(rest)
			return
		default:
			w.discard(rest)
			return
		}
	}
}

// retype takes events as if they were typed now. That is right for what follows a
// shortcut, which may move the keyboard, as long as the user has not moved it since.
func (w *Window) retype(events []typeahead.Event) {
	for _, e := range events {
		if e.Action != action.None {
			w.Do(e.Action)
		} else {
			w.Key(e.Key)
		}
	}
}

func (w *Window) discard(events []typeahead.Event) {
	if slices.ContainsFunc(events, typeahead.Event.Types) {
		w.sayUnsent()
	}
}

func (w *Window) sayUnsent() { w.all.Notify("What you typed meanwhile was not sent anywhere") }

// expireWaits gives up on what is overdue, and returns when to call it again.
func (w *Window) expireWaits(now time.Time) time.Time {
	ahead := &w.keyboard.ahead
	for q := ahead.Overdue(now); q != nil; q = ahead.Overdue(now) {
		switch {
		case q.Opening != 0:
			w.all.Notify("The new session did not start in time")
			w.abandon(q)
		case q.Cancel != nil:
			w.breakOff(q, "the upload has stalled")
		default:
			w.all.Notify("Nothing was pasted: the clipboard did not answer")
			w.replay(q.Dest, q.Events)
		}
	}
	next := ahead.Deadline()
	if q := ahead.Of(w.dest()); q != nil && now.Sub(q.Since) < promptly {
		next = kit.Sooner(next, q.Since.Add(promptly)) // for waitCaption
	}
	return next
}

// breakOff ends an upload, and drops what was typed to follow it.
func (w *Window) breakOff(q *typeahead.Queue, why string) {
	w.keyboard.ahead.Release(q)
	q.Cancel()
	w.all.Notify("Nothing was pasted: " + why)
	w.discard(q.Events)
}

// forgetWaits drops whatever is held, and whatever it was held for.
func (w *Window) forgetWaits() {
	w.openings, w.keyboard.ahead, w.keyboard.opening = nil, typeahead.Queues{}, 0
}

// waitCaption says why typing shows nothing, once that has lasted long enough to notice.
func (w *Window) waitCaption() string {
	switch q := w.keyboard.ahead.Of(w.dest()); {
	case q == nil || time.Now().Sub(q.Since) < promptly:
		return ""
	case q.Cancel != nil:
		return q.Doing + " · Ctrl+C cancels"
	case q.Opening != 0:
		return "Starting a session · what you type waits for it"
	}
	return "Waiting for the clipboard · what you type follows the paste"
}
