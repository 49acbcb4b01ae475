package session

import (
	"time"

	"boringterminal/internal/pty"
)

// flowing is the size of a batch that suggests that more is on its way.
const flowing = 3 << 10

// Run starts the session's goroutine.
func (s *Session) Run() {
	s.checkChild = true // it may have ended before anyone listened
	go func() {
		for !s.closed {
			s.guard(s.step)
		}
		s.mail.end()
		s.readMail()
		if s.running() {
			bury(s.child, s.killAt)
		}
		close(s.done)
	}()
}

// running reports whether there is a child that has not been reaped.
func (s *Session) running() bool { return s.child != nil && s.ExitCode == nil }

// step does all that there is to do, and then sleeps unless there is more.
func (s *Session) step() {
	s.files.Renew()
	s.readMail()
	if s.closed {
		return
	}
	if s.checkChild {
		s.reap()
	}
	s.applySize()
	s.writeInput()
	read, more := s.readBatch()
	now := time.Now()
	wakeAt := s.runTimers(now)
	wakeAt = earliest(wakeAt, s.sendFrames(now))

	switch rest := s.restUntil(now); {
	case s.mail.waiting.Load():
	case read >= flowing && !rest.IsZero():
		s.sleep(pty.Want{}, rest)
	case !more:
		want := pty.Want{Soon: read >= flowing}
		if s.running() && !s.output.ended {
			want.FD, want.Read, want.Write = s.child.FD(), true, s.Input.writable()
		}
		s.sleep(want, wakeAt)
	}
}

// readMail serves the requests that have come.
func (s *Session) readMail() {
	for _, r := range s.mail.take() {
		if r.need != needNothing && !s.closed {
			s.guard(func() { s.prepare(r.need) })
		}
		s.guard(r.run)
	}
}

func (s *Session) prepare(need need) {
	s.applySize()
	if need == needOutput {
		s.drain()
		s.reap() // its SIGCHLD may still be on the way
	}
}

// runTimers does what is due, and returns when more will be, or zero.
func (s *Session) runTimers(now time.Time) time.Time {
	if due(s.Input.Pause.Due, now) {
		s.drain() // what the program printed during the pause is no answer to what follows
		s.advancePause(now)
	}
	if s.Guard.endIfPaused(now) {
		s.publish()
	}
	if due(s.prober.lookAt, now) || due(s.core.tracker.Due(), now) {
		s.look(now)
	}
	if due(s.prober.answerBy, now) {
		s.prober.answerAll()
	}
	if due(s.memory.textAt, now) {
		s.memory.textAt, s.memory.unsavedSince = time.Time{}, time.Time{}
		s.remember(now)
		s.host.Settled(s.id)
	}
	if due(s.memory.rememberAt, now) {
		s.remember(now)
	}
	return earliest(s.Input.Pause.Due, s.Guard.Until, s.prober.wakeAt(), s.core.tracker.Due(), s.memory.textAt, s.memory.rememberAt)
}

func (s *Session) sleep(want pty.Want, until time.Time) {
	if s.mail.waiter.Wait(want, until) {
		s.prober.noteActivity(time.Now())
	}
}

// applySize resizes to the newest size asked for. Those before it, in a drag, cost nothing.
func (s *Session) applySize() {
	size := s.viewers.wanted
	s.viewers.wanted = Size{}
	if size == (Size{}) || size == s.Size {
		return
	}
	s.drain() // what is waiting was drawn for the old size
	s.Size = size
	if s.running() {
		defer func() { _ = s.child.Resize(size.pty()) }() // even if the terminal panics
	}
	s.core.term.SetCellSize(size.CellWidth, size.CellHeight)
	s.core.term.Resize(size.Cols, size.Rows)
	s.core.tracker.ExpectRedraw(time.Now())
	s.textChanged(time.Now())
}

// writeInput gives the program as much of its input as it has room for.
func (s *Session) writeInput() {
	s.Input.addReplies(s.core.term.TakeReplies())
	if s.Input.empty() {
		return
	}
	if !s.running() {
		s.Input.discard()
		return
	}
	s.Input.flush(s.child.Write)
	s.Input.beginPause()
}

func (s *Session) textChanged(now time.Time) {
	s.Unsaved = true
	s.viewers.invalidate()
	s.memory.textChanged(now)
	s.prober.noteActivity(now)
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

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
