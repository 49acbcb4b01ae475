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
		s.waits.add(w)
		s.checkWaits()
		return nil
	}, func(err error) {
		if err != nil {
			answer(wire.Session{}, err)
		}
	})
	return func() { s.post(func() { s.waits.remove(w) }) }
}

var knownStates = []wire.State{wire.Idle, wire.Working, wire.NeedsYou, wire.Exited, wire.Blocked, wire.Ready}

func checkStates(until []wire.State) error {
	if len(until) == 0 || slices.ContainsFunc(until, func(state wire.State) bool { return !slices.Contains(knownStates, state) }) {
		return fmt.Errorf("cannot wait until %.40q; name some of %s", until, knownStates)
	}
	return nil
}

func (s *Session) checkWaits() {
	if len(s.waits.open) > 0 && !s.typist.answering() {
		s.waits.check(s.summary.current)
	}
}

// waits are those of one session that are not over.
type waits struct {
	id      wire.ID
	core    *core
	process *process

	open map[*wait]bool
}

func (ws *waits) add(w *wait) {
	if ws.open == nil {
		ws.open = map[*wait]bool{}
	}
	ws.open[w] = true
}

func (ws *waits) remove(w *wait) { delete(ws.open, w) }

// check answers with a summary those whose state has come, and fails the rest if the process has exited.
func (ws *waits) check(summarize func() wire.Session) {
	for w := range ws.open {
		if slices.ContainsFunc(w.until, ws.core.holds) {
			ws.remove(w)
			w.answer(summarize(), nil)
		}
	}
	if code := ws.process.exitCode; code != nil && ws.core.holds(wire.Exited) {
		ws.fail(fmt.Errorf("session %d exited with code %d instead; 'boringterminal get %[1]d' shows its output", ws.id, *code))
	}
}

func (ws *waits) fail(err error) {
	for w := range ws.open {
		w.answer(wire.Session{}, err)
	}
	ws.open = nil
}
