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
// It has no race with Type, because both pass through the mailbox, and an Enter that Type has
// taken holds every wait until the program has read it and responded.
func (s *Session) Wait(until []wire.State, answer func(wire.Session, error)) (cancel func()) {
	w := &wait{until, answer}
	s.ask(needNothing, func() error {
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

var knownStates = []wire.State{wire.Idle, wire.Working, wire.NeedsYou, wire.Exited, wire.Blocked, wire.Ready}

func checkStates(until []wire.State) error {
	if len(until) == 0 || slices.ContainsFunc(until, func(state wire.State) bool { return !slices.Contains(knownStates, state) }) {
		return fmt.Errorf("cannot wait until %.40q; name some of %s", until, knownStates)
	}
	return nil
}

// holds reports whether the session is in a state, or is Blocked or Ready.
func (s *Session) holds(state wire.State) bool {
	switch state {
	case wire.Blocked:
		return s.core.tracker.Blocked()
	case wire.Ready:
		return s.core.tracker.Ready()
	}
	return s.core.tracker.Summary().State == state
}

// answering reports whether the summary still describes the time before a script's Enter.
func (s *Session) answering() bool {
	return s.running() && (s.Input.answering() || s.core.tracker.Awaiting())
}

func (s *Session) checkWaits() {
	if len(s.waits) == 0 || s.answering() {
		return
	}
	for w := range s.waits {
		if slices.ContainsFunc(w.until, s.holds) {
			delete(s.waits, w)
			w.answer(s.summarize(), nil)
		}
	}
	if s.holds(wire.Exited) && s.ExitCode != nil {
		s.failWaits(fmt.Errorf("session %d exited with code %d instead; 'boringterminal get %[1]d' shows its output", s.id, *s.ExitCode))
	}
}

func (s *Session) failWaits(err error) {
	for w := range s.waits {
		w.answer(wire.Session{}, err)
	}
	s.waits = nil
}
