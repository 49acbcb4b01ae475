package session

import (
	"time"

	"boringterminal/internal/view"
)

// syncLimit is how long a program can hold back the picture with synchronized output.
const syncLimit = time.Second

// View sends the session's frames to a viewer from now on, or changes how it views.
//
// Of the windows, the last to type sets the size. The session is focused if any viewer but a passive one is.
func (s *Session) View(to Viewer, how Viewing) {
	s.post(func() {
		s.viewers.show(to, how)
		s.viewersChanged()
	})
}

// Leave ends a viewer's frames, and its part in the focus and the size. Even for nil it drops the
// focus that an adopted session had, unless a viewer has come back with it.
func (s *Session) Leave(to Viewer) {
	s.post(func() {
		s.viewers.remove(to)
		s.viewersChanged()
	})
}

func (s *Session) viewersChanged() {
	s.images.SetShown(s.viewers.any())
	s.KeepSize = s.KeepSize && s.viewers.sizer() == nil
	if focused := s.viewers.focused(); focused != s.core.tracker.Focused() {
		s.core.setFocused(focused)
		s.publish()
	}
}

// Follow resizes the session, unless a viewer sizes it or it keeps a size of its own.
func (s *Session) Follow(size Size) {
	s.post(func() {
		if s.viewers.sizer() == nil && !s.KeepSize {
			s.viewers.wanted = size
		}
	})
}

// CreditFrom allows a viewer one more frame.
func (s *Session) CreditFrom(from Viewer) {
	s.post(func() {
		if v := s.viewers.find(from); v != nil {
			v.credit = min(v.credit+1, v.Credits)
		}
	})
}

// CommandFrom passes a command to a viewer's view, and answers with its text if it has any.
func (s *Session) CommandFrom(from Viewer, command view.Command, answer func(string, error)) {
	// The command's coordinates are in the size that was last asked for.
	s.askText(needSize, func() (string, error) {
		s.viewers.invalidate()
		if command.Op == view.Clear {
			s.textChanged(time.Now())
		}
		return s.viewers.viewOf(from).Do(command), nil
	}, answer)
}

// sendFrames sends those that are due, and returns when to try again with no other cause, or zero.
func (s *Session) sendFrames(now time.Time) time.Time {
	vs, term := &s.viewers, s.core.term
	switch {
	case !term.Synchronized():
		vs.syncEnds = time.Time{}
	case vs.syncEnds.IsZero() && s.running():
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
			v.capture(s.id, now)
		}
		next = earliest(next, v.animateAt)
	}
	return next
}

// frameDone follows the end of a synchronized update. The picture is taken at once, because the
// next update may begin in the very next byte.
func (s *Session) frameDone() {
	s.viewers.syncEnds = time.Time{}
	for _, v := range s.viewers.list {
		v.capture(s.id, s.core.now)
	}
}
