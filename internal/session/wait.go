package session

import (
	"fmt"
	"slices"

	"boringterminal/internal/wire"
)

// A wait is a `wait` that is not over.
type wait struct {
	until  []wire.State
	answer func(wire.Session, error)
}

// Wait calls answer once the session is in one of the states, or can no longer come to be.
// The returned function abandons the wait.
//
// It has no race with Send, because both pass through the mailbox, and a line that Send has
// entered holds every wait until the program has responded to it.
func (s *Session) Wait(until []wire.State, answer func(wire.Session, error)) (cancel func()) {
	w := &wait{until, answer}
	s.ask(func() error {
		if err := checkStates(until); err != nil {
			return err
		}
		if s.waits == nil {
			s.waits = map[*wait]bool{}
		}
		s.waits[w] = true
		s.checkWaits()
		return nil
	}, func(err error) {
		if err != nil {
			answer(wire.Session{}, err)
		}
	})
	return func() { s.post(func() { delete(s.waits, w) }) }
}

func checkStates(until []wire.State) error {
	known := []wire.State{wire.Idle, wire.Working, wire.NeedsYou, wire.Exited, wire.Blocked}
	if len(until) == 0 || slices.ContainsFunc(until, func(state wire.State) bool { return !slices.Contains(known, state) }) {
		return fmt.Errorf("cannot wait until %.40q; name some of %s", until, known)
	}
	return nil
}

func (s *Session) checkWaits() {
	if len(s.waits) == 0 || s.core.tracker.Awaiting() && s.ExitCode == nil {
		return
	}
	now := s.core.tracker.Summary()
	for w := range s.waits {
		if slices.Contains(w.until, now.State) || now.Blocked && slices.Contains(w.until, wire.Blocked) {
			delete(s.waits, w)
			w.answer(s.summarize(), nil)
		}
	}
	if now.State == wire.Exited && s.ExitCode != nil {
		s.failWaits(fmt.Errorf("session %d exited with code %d instead; 'boringterminal get %[1]d' shows its output", s.id, *s.ExitCode))
	}
}

func (s *Session) failWaits(err error) {
	for w := range s.waits {
		w.answer(wire.Session{}, err)
	}
	s.waits = nil
}
