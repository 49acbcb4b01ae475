package session

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"boringterminal/internal/pty"
)

// patience is how long a caller waits for a session. Only a bug or a stopped machine takes longer.
const patience = 5 * time.Second

// A need is what the loop must do before it serves a request.
type need uint8

const (
	needNothing need = iota
	// needSize has it resize the terminal to the size that was last asked for.
	needSize
	// needOutput has it also parse the output that is waiting, and see whether the child has ended.
	needOutput
)

type request struct {
	need need
	run  func()
}

// A mailbox brings requests to the session's goroutine, in order.
type mailbox struct {
	waiting atomic.Bool

	mu       sync.Mutex
	requests []request
	ended    bool
	// waiter is replaced only by the session's goroutine, which may therefore read it with no lock.
	waiter pty.Waiter
}

// put reports false if the session's goroutine has ended.
func (m *mailbox) put(r request) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.ended {
		return false
	}
	m.requests = append(m.requests, r)
	if !m.waiting.Swap(true) {
		m.waiter.Wake()
	}
	return true
}

func (m *mailbox) take() []request {
	if !m.waiting.Load() {
		return nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	requests := m.requests
	m.requests = nil
	m.waiting.Store(false)
	return requests
}

func (m *mailbox) replaceWaiter(waiter pty.Waiter) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.waiter.Close()
	m.waiter = waiter
}

// end refuses further requests. Those that have come can still be taken.
func (m *mailbox) end() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.ended = true
	m.waiter.Close()
}

// post has the session's goroutine call f, unless the session is closed by then.
func (s *Session) post(f func()) { s.postAfter(needNothing, f) }

func (s *Session) postAfter(need need, f func()) {
	s.mail.put(request{need, func() {
		if !s.closed {
			f()
		}
	}})
}

// ask posts work and passes its result to answer, even if the session closes or work panics.
func (s *Session) ask(need need, work func() error, answer func(error)) {
	posted := s.mail.put(request{need, func() {
		err := errFault
		defer func() { answer(err) }()
		if s.closed {
			err = Missing(s.id)
		} else {
			err = work()
		}
	}})
	if !posted {
		answer(Missing(s.id))
	}
}

// call is ask that waits for a result. If the session has not begun work by the time that patience
// runs out, it never will.
func call[T any](s *Session, need need, work func() (T, error)) (T, error) {
	var value, none T
	var claimed atomic.Bool // by whichever of the two comes first
	result := make(chan error, 1)
	s.ask(need, func() (err error) {
		if !claimed.Swap(true) {
			value, err = work()
		}
		return err
	}, func(err error) { result <- err })

	select {
	case err := <-result:
		return value, err
	case <-time.After(patience):
	}
	if !claimed.Swap(true) {
		return none, s.busy()
	}
	err := <-result // work has begun, and never blocks
	return value, err
}

func (s *Session) busy() error {
	return fmt.Errorf("session %d is too busy to answer; try again, or close it", s.id)
}
