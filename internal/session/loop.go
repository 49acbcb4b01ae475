package session

import (
	"time"

	"boringterminal/internal/pty"
)

// flowing is the size of a batch that suggests that more is on its way.
const flowing = 3 << 10

// SettleAfterStart is when a session compresses the history that a restore or an upgrade gave it.
const SettleAfterStart = time.Second

// Run starts the session's goroutine.
func (s *Session) Run() {
	s.process.mayHaveEnded = true // it may have ended before anyone listened
	if s.core.term.Top() > s.core.term.First() {
		s.compressAt = time.Now().Add(SettleAfterStart)
	}
	go func() {
		for !s.closed {
			s.guard(s.step)
		}
		s.mail.end()
		s.readMail()
		if s.process.running() {
			bury(s.process.child, s.process.killAt)
		}
		close(s.done)
	}()
}

// step does all that there is to do, and then sleeps unless there is more.
func (s *Session) step() {
	s.files.Renew()
	s.readMail()
	if s.closed {
		return
	}
	if s.process.mayHaveEnded {
		s.reap()
	}
	s.applySize()
	s.typist.flush()
	read, more := s.readBatch()
	now := time.Now()
	wakeAt := s.runTimers(now)
	wakeAt = earliest(wakeAt, s.viewers.sendFrames(s.id, s.process.running(), now))

	switch rest := s.viewers.restUntil(now); {
	case s.mail.waiting.Load():
	case read >= flowing && !rest.IsZero():
		s.sleep(pty.Want{}, rest)
	case !more:
		want := pty.Want{Soon: read >= flowing}
		if s.process.running() && !s.output.ended {
			want.FD, want.Read, want.Write = s.process.child.FD(), true, s.typist.queue.writable()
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
	if due(s.typist.queue.Pause.Due, now) {
		s.drain() // what the program printed during the pause is no answer to what follows
		switch released, entered := s.typist.advancePause(now); {
		case released:
			s.checkWaits()
			s.typist.flush()
		case entered:
			s.publish()
		}
	}
	if s.typist.guard.endIfPaused(now) {
		s.publish()
	}
	if s.viewers.any() {
		s.poller.attendedAt = now
	}
	if pollAt, _ := s.poller.next(); due(pollAt, now) || due(s.core.tracker.Due(), now) {
		s.poll(now)
	}
	if due(s.poller.answerBy, now) {
		s.poller.answerAll()
	}
	if settled := s.memory.runTimers(now); settled {
		s.host.Settled(s.id)
		s.compressAt = now
	}
	if due(s.compressAt, now) && !s.core.term.CompressHistory() {
		s.compressAt = time.Time{}
	}
	return earliest(s.typist.queue.Pause.Due, s.typist.guard.Until, s.poller.wakeAt(), s.core.tracker.Due(), s.memory.wakeAt(), s.compressAt)
}

func (s *Session) sleep(want pty.Want, until time.Time) {
	if s.mail.waiter.Wait(want, until) {
		s.poller.noteActivity(time.Now())
	}
}

// applySize resizes to the newest size asked for. Those before it, in a drag, cost nothing.
func (s *Session) applySize() {
	size, changed := s.viewers.takeWanted()
	if !changed {
		return
	}
	s.drain() // what is waiting was drawn for the old size
	s.viewers.size = size
	if s.process.running() {
		defer func() { _ = s.process.child.Resize(size.pty()) }() // even if the terminal panics
	}
	s.core.term.SetCellSize(size.CellWidth, size.CellHeight)
	s.core.term.Resize(size.Cols, size.Rows)
	s.core.tracker.ExpectRedraw(time.Now())
	s.textChanged(time.Now())
}

func (s *Session) textChanged(now time.Time) {
	s.viewers.invalidate()
	s.memory.textChanged(now)
	s.poller.noteActivity(now)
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
