package session

import (
	"time"

	"boringterminal/internal/wire"
)

// syncLimit is how long a program can hold back the picture with synchronized output.
const syncLimit = time.Second

// sendFrames sends those that are due, and returns when to try again with no other cause, or zero.
func (vs *viewers) sendFrames(id wire.ID, running bool, now time.Time) time.Time {
	term := vs.term
	switch {
	case !term.Synchronized():
		vs.syncEnds = time.Time{}
	case vs.syncEnds.IsZero() && running:
		vs.syncEnds = now.Add(syncLimit)
	case !now.Before(vs.syncEnds):
		term.EndSynchronized()
		vs.syncEnds = time.Time{}
	}
	next := vs.syncEnds
	for _, v := range vs.list {
		if due(v.animateAt, now) {
			v.animateAt, v.stale = time.Time{}, true
		}
		// A viewer with no picture at all is better off with half of an update.
		if v.stale && (vs.syncEnds.IsZero() || v.first) {
			v.capture(id, now)
		}
		next = earliest(next, v.animateAt)
	}
	return next
}

// frameDone follows the end of a synchronized update. The picture is taken at once, because the
// next update may begin in the very next byte.
func (vs *viewers) frameDone(id wire.ID, now time.Time) {
	vs.syncEnds = time.Time{}
	for _, v := range vs.list {
		v.capture(id, now)
	}
}

// capture sends the viewer a frame, if it has a credit and there is anything new.
func (v *viewer) capture(id wire.ID, now time.Time) {
	if v.credit == 0 {
		return
	}
	frame := v.view.Capture(now)
	v.stale, v.animateAt = false, frame.Due
	if frame.Data != nil {
		v.to.Frame(wire.Frame{ID: id, First: v.first, Images: frame.Images, Data: frame.Data})
		v.credit, v.first = v.credit-1, false
	}
}
