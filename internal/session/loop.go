package session

import (
	"syscall"
	"time"

	"boringterminal/internal/pty"
)

const (
	// flowing is the size of a batch that suggests that more is on its way.
	flowing = 3 << 10

	// KillDelay is how long a closed session's child has to act on SIGHUP before it is killed.
	KillDelay = 2 * time.Second

	// Text is saved once output has been quiet for saveQuiet, and every saveLimit if it never is.
	saveQuiet = 2500 * time.Millisecond
	saveLimit = 30 * time.Second
)

// Run starts the session's goroutine.
func (s *Session) Run() {
	s.CheckChild() // it may have ended before anyone listened
	go func() {
		defer s.end()
		for !s.closed || s.running() {
			s.guard(s.step)
		}
	}()
}

// running reports whether there is a child that has not been reaped.
func (s *Session) running() bool { return s.child != nil && s.ExitCode == nil }

// step does all that there is to do, and then sleeps unless there is more.
func (s *Session) step() {
	s.readMail()
	if s.closed {
		s.awaitChild()
		return
	}
	s.applySize()
	s.writeInput()
	read, more := s.readBatch()
	now := time.Now()
	frameAt := s.sendFrame(now)
	if due(s.summary.lookAt, now) {
		s.look(now)
		frameAt = s.sendFrame(now) // a look may read output
	}
	if due(s.saveAt, now) {
		s.saveAt, s.unsavedSince = time.Time{}, time.Time{}
		s.host.Settled(s.id)
	}
	switch rest := s.restUntil(now); {
	case s.hasMail.Load():
	case read >= flowing && !rest.IsZero():
		s.sleep(pty.Want{}, rest)
	case !more:
		want := pty.Want{Soon: read >= flowing}
		if s.running() && !s.silent {
			want.FD, want.Read, want.Write = s.child.FD(), true, !s.Input.empty()
		}
		s.sleep(want, earliest(frameAt, s.summary.lookBy(), s.saveAt))
	}
}

func (s *Session) sleep(want pty.Want, until time.Time) {
	if s.waiter.Wait(want, until) {
		s.summary.stir(time.Now())
	}
}

// awaitChild is the step of a closed session.
func (s *Session) awaitChild() {
	if !s.running() {
		return
	}
	if due(s.killAt, time.Now()) {
		s.killAt = time.Time{}
		s.child.Signal(syscall.SIGKILL)
	}
	s.waiter.Wait(pty.Want{}, s.killAt)
}

// writeInput gives the program as much of its input as it has room for.
func (s *Session) writeInput() {
	s.Input.addReplies(s.core.term.TakeReplies())
	if s.Input.empty() {
		return
	}
	if !s.running() {
		s.Input = inputQueue{}
		return
	}
	s.Input.flush(s.child.Write)
}

func (s *Session) textChanged(now time.Time) {
	s.Unsaved, s.display.stale = true, true
	if s.unsavedSince.IsZero() {
		s.unsavedSince = now
	}
	s.saveAt = earliest(now.Add(saveQuiet), s.unsavedSince.Add(saveLimit))
	s.summary.stir(now)
}

func due(at, now time.Time) bool { return !at.IsZero() && !now.Before(at) }

// earliest returns the first of the times that are not zero.
func earliest(times ...time.Time) (first time.Time) {
	for _, at := range times {
		if !at.IsZero() && (first.IsZero() || at.Before(first)) {
			first = at
		}
	}
	return first
}
