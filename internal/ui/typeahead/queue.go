package typeahead

import (
	"slices"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/wire"
)

// maxEvents bounds a queue; later ones are dropped.
const maxEvents = 4096

// A Dest is where keys are typed: a session, one that is on its way, or a text field.
type Dest struct {
	Session wire.ID
	// InInbox says that Session is answered from the inbox, and Block which of its questions.
	InInbox bool
	Block   uint64
	// Opening numbers a session that has been asked for, and has no id yet.
	Opening int
	Field   *kit.Field
	// Overlay says that one which takes no text has the keyboard.
	Overlay bool
}

// Plain reports whether d is a session in its own pane, or one on its way there.
func (d Dest) Plain() bool { return d.Field == nil && !d.InInbox && !d.Overlay }

// An Event is a key or, if Action is set, a shortcut.
type Event struct {
	Key    input.Key
	Action action.ID
}

// Types reports whether losing e would lose something that the user meant.
func (e Event) Types() bool { return e.Action != action.None || e.Key.Types() }

// A queue is what has been typed for one destination during one wait.
type queue struct {
	Dest
	Events []Event
	Since  time.Time

	// Doing describes, and Cancel ends, a wait that the user may break off. Both are set or neither.
	Doing  string
	Cancel func()

	until time.Time
}

// Extend moves the deadline of a wait that is making progress.
func (q *queue) Extend(until time.Time) { q.until = until }

// queues are the waits under way. The zero value has none.
type queues struct{ open []*queue }

// Hold starts a wait for a destination that has none.
func (qs *queues) Hold(to Dest, now time.Time, patience time.Duration) *queue {
	q := &queue{Dest: to, Since: now, until: now.Add(patience)}
	qs.open = append(qs.open, q)
	return q
}

// Of returns a destination's queue, or nil if it waits for nothing.
func (qs *queues) Of(to Dest) *queue {
	if i := slices.IndexFunc(qs.open, func(q *queue) bool { return q.Dest == to }); i >= 0 {
		return qs.open[i]
	}
	return nil
}

// Add queues events if their destination waits, and reports whether it does.
func (qs *queues) Add(to Dest, events ...Event) bool {
	q := qs.Of(to)
	if q == nil {
		return false
	}
	q.Events = append(q.Events, events[:min(len(events), maxEvents-len(q.Events))]...)
	return true
}

// Release ends a wait. It reports false if that is over already, and so the answer is too late.
func (qs *queues) Release(q *queue) bool {
	i := slices.Index(qs.open, q)
	if i < 0 {
		return false
	}
	qs.open = slices.Delete(qs.open, i, i+1)
	return true
}

// Overdue releases and returns a queue whose deadline has passed, or nil.
func (qs *queues) Overdue(now time.Time) *queue {
	for _, q := range qs.open {
		if !now.Before(q.until) {
			qs.Release(q)
			return q
		}
	}
	return nil
}

// Deadline returns the earliest, or the zero time if nothing waits.
func (qs *queues) Deadline() (next time.Time) {
	for _, q := range qs.open {
		next = kit.Sooner(next, q.until)
	}
	return next
}
