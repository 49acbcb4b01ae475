package session

import (
	"time"

	"boringterminal/internal/view"
)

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
	s.viewers.keepSize = s.viewers.keepSize && s.viewers.sizer() == nil
	if focused := s.viewers.focused(); focused != s.core.tracker.Focused() {
		s.core.setFocused(focused)
		s.publish()
	}
}

// Follow resizes the session, unless a viewer sizes it or it keeps a size of its own.
func (s *Session) Follow(size Size) {
	s.post(func() {
		if s.viewers.sizer() == nil && !s.viewers.keepSize {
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
