package session

import (
	"time"

	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// A Display takes a shown session's frames, on the session's goroutine. It must not block.
type Display interface{ Frame(wire.Frame) }

// syncLimit is how long a program can hold back the picture with synchronized output.
const syncLimit = time.Second

// display is the state of a session's showing. Frames are sent only against credits, so a
// window that is slow sees fewer of them and parsing never waits.
type display struct {
	to      Display // nil while hidden
	credits int
	first   bool // the next frame is the first that the window gets
	stale   bool // the picture may have changed since the last frame

	animateAt time.Time
	syncEnds  time.Time // when the synchronized update in progress is given up on
	size      Size      // the newest that was asked for, or zero if that has been applied
}

func (s *Session) setCore(c *core) {
	s.core, s.view = c, view.New(c.term)
	s.display.first, s.display.stale = true, true
}

// Show sends the session's frames to a display from now on, and sets its size and whether it has the keyboard.
func (s *Session) Show(to Display, size Size, focused bool) {
	s.post(func() {
		d := &s.display
		if d.to != to {
			s.view.Forget()
			d.to, d.credits, d.first, d.stale = to, wire.Credits, true, true
		}
		d.size, s.KeepSize = size, false
		s.setFocused(focused)
	})
}

// Hide ends the frames, and with them the focus.
func (s *Session) Hide() {
	s.post(func() {
		s.view.Forget()
		s.display.to, s.display.animateAt = nil, time.Time{}
		s.setFocused(false)
	})
}

func (s *Session) setFocused(focused bool) {
	if focused != s.core.tracker.Focused() {
		s.core.setFocused(focused)
		s.publish()
	}
}

// Follow resizes the session, unless it is shown or keeps a size of its own.
func (s *Session) Follow(size Size) {
	s.post(func() {
		if s.display.to == nil && !s.KeepSize {
			s.display.size = size
		}
	})
}

// Credit allows one more frame.
func (s *Session) Credit() {
	s.post(func() { s.display.credits = min(s.display.credits+1, wire.Credits) })
}

// Configure changes the settings, which the session does not modify.
func (s *Session) Configure(settings *Settings) {
	s.post(func() {
		if *settings != *s.core.settings {
			s.core.configure(settings)
			s.display.stale = true
		}
	})
}

// applySize resizes to the newest size asked for. Those before it, in a drag, cost nothing.
func (s *Session) applySize() {
	size := s.display.size
	if s.display.size = (Size{}); size == (Size{}) || size == s.Size {
		return
	}
	s.readOutput(bufferSize, false) // what is waiting was drawn for the old size
	s.Size = size
	if s.running() {
		defer func() { _ = s.child.Resize(size.pty()) }() // even if the terminal panics
	}
	s.core.term.SetCellSize(size.CellWidth, size.CellHeight)
	s.core.term.Resize(size.Cols, size.Rows)
	s.textChanged(time.Now())
}

// sendFrame sends a frame if one is due, and returns when to try again with no other cause, or zero.
func (s *Session) sendFrame(now time.Time) time.Time {
	d, term := &s.display, s.core.term
	switch {
	case !term.Synchronized():
		d.syncEnds = time.Time{}
	case d.syncEnds.IsZero() && s.running():
		d.syncEnds = now.Add(syncLimit)
	case !now.Before(d.syncEnds):
		term.EndSynchronized()
		d.syncEnds = time.Time{}
	}
	if due(d.animateAt, now) {
		d.animateAt, d.stale = time.Time{}, true
	}
	// A window with no picture at all is better off with half of an update.
	if d.stale && (d.syncEnds.IsZero() || d.first) {
		s.capture(now)
	}
	return earliest(d.syncEnds, d.animateAt)
}

// frameDone follows the end of a synchronized update. The picture is taken at once, because the
// next update may begin in the very next byte.
func (s *Session) frameDone() {
	s.display.syncEnds = time.Time{}
	if s.display.to != nil && s.display.credits > 0 {
		s.capture(time.Now())
	}
}

func (s *Session) capture(now time.Time) {
	d := &s.display
	if d.to == nil || d.credits == 0 {
		return
	}
	d.stale = false
	frame := s.view.Capture(now)
	if d.animateAt = frame.Due; frame.Data != nil {
		d.to.Frame(wire.Frame{ID: s.id, First: d.first, Images: frame.Images, Data: frame.Data})
		d.credits, d.first = d.credits-1, false
	}
}
