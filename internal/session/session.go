// Package session joins a pseudo-terminal to a terminal, its view and its attention state.
//
// One goroutine owns all of that. It reads the pty and parses in the same loop, with no lock and,
// except in a flood, no hand-off. Between reads it serves a mailbox of requests. It never blocks on
// anything but having nothing to do, so neither a child nor a client can hold it up.
//
// [Replay] runs the same terminal and attention with no pty.
package session

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"boringterminal/internal/pty"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// A Host hears from a session, on the session's goroutine. Its methods must not wait for a session.
type Host interface {
	// Changed is called when the summary differs from the last.
	Changed(wire.Session)
	// Settled is called when there is new text that is worth saving by now. See [Session.Recent].
	Settled(wire.ID)
	Notice(wire.Notice)
	Clipboard(wire.Clipboard)
}

// Options describe a session before it has a process.
type Options struct {
	ID   wire.ID
	Host Host
	Name string
	Size Size
	// KeepSize has the session ignore Follow until it is first shown.
	KeepSize bool
	Settings *Settings
}

// A Session is one terminal and its process.
//
// Make one with [New], give it a process with Start, Fail or Adopt, and then call Run.
// From then on its methods are safe for concurrent use, take effect in order, and do not block
// unless they say so. Their callbacks are called once, and must not block either.
type Session struct {
	id     wire.ID
	host   Host
	waiter pty.Waiter
	done   chan struct{}

	mu      sync.Mutex
	mail    []func()
	ended   bool
	hasMail atomic.Bool

	// The rest belongs to the session's goroutine.
	kept
	core     *core
	view     *view.View
	child    *pty.PTY // nil if it never had one
	silent   bool     // the pty has no more output
	flooding bool     // the last batch of it was a flood, which another core can read ahead
	ahead    *reader  // nil unless one does
	closed   bool
	display  display
	waits    map[*wait]bool
	summary  summarizer
	faults   faults

	// When there is next something to do without being asked. Zero means never.
	saveAt, killAt time.Time
	unsavedSince   time.Time
}

// kept is the part of a session that an upgrade carries over as it is.
type kept struct {
	Name     string `json:"name,omitempty"`
	Size     Size   `json:"size"`
	KeepSize bool   `json:"keep_size,omitempty"`
	// Shell says that the child is the user's shell, so that there is nothing to lose while it is in front.
	Shell    bool         `json:"shell,omitempty"`
	ExitCode *int         `json:"exit_code,omitempty"`
	Input    inputQueue   `json:"input,omitzero"`
	Report   folderReport `json:"folder_report,omitzero"`
	// IdleTitle is the terminal's title when the shell last had no command running.
	IdleTitle string `json:"idle_title,omitempty"`
	// Unsaved says that the text has changed since Recent last returned it.
	Unsaved bool `json:"unsaved,omitempty"`
}

// New returns a session that has no process yet.
func New(options Options) (*Session, error) {
	waiter, err := pty.NewWaiter()
	if err != nil {
		return nil, err
	}
	s := &Session{id: options.ID, host: options.Host, waiter: waiter, done: make(chan struct{})}
	s.kept = kept{Name: cleanName(options.Name), Size: options.Size.Clamped(), KeepSize: options.KeepSize}
	s.setCore(newCore(s.Size, options.Settings, s))
	return s, nil
}

// Discard frees a session that will never Run.
func (s *Session) Discard() { s.waiter.Close() }

// ID returns the session's id.
func (s *Session) ID() wire.ID { return s.id }

// Done is closed once a closed session has reaped its child.
func (s *Session) Done() <-chan struct{} { return s.done }

// Missing returns the error for an id that names no session.
func Missing(id wire.ID) error {
	return &wire.Error{Code: wire.ErrNoSession.Code, Message: fmt.Sprintf("there is no session %d; 'boringterminal list' shows them", id)}
}

// post has the session's goroutine call f. It reports false if that goroutine has ended.
func (s *Session) post(f func()) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ended {
		return false
	}
	s.mail = append(s.mail, f)
	if !s.hasMail.Swap(true) {
		s.waiter.Wake()
	}
	return true
}

// ask posts work and passes its result to answer, even if the session closes or work panics.
func (s *Session) ask(work func() error, answer func(error)) {
	posted := s.post(func() {
		err := errFault
		defer func() { answer(err) }()
		if s.closed {
			err = Missing(s.id)
		} else {
			err = work()
		}
	})
	if !posted {
		answer(Missing(s.id))
	}
}

// call is ask that waits.
func (s *Session) call(work func() error) error {
	result := make(chan error, 1)
	s.ask(work, func(err error) { result <- err })
	return <-result
}

// readMail serves the requests that have come.
func (s *Session) readMail() {
	if !s.hasMail.Load() {
		return
	}
	s.mu.Lock()
	mail := s.mail
	s.mail = nil
	s.hasMail.Store(false)
	s.mu.Unlock()
	for _, f := range mail {
		s.guard(f)
	}
}

// end refuses further requests, answers those that have come, and frees the session.
func (s *Session) end() {
	s.mu.Lock()
	s.ended = true
	s.mu.Unlock()
	s.readMail()
	s.waiter.Close()
	close(s.done)
}
