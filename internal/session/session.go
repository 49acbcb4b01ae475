// Package session joins a pseudo-terminal to a terminal, its viewers and its attention state.
//
// One goroutine owns all of that. It reads the pty and parses in the same loop, with no lock and,
// except in a flood, no hand-off. Between reads it serves a mailbox of requests. What may block is
// left to other goroutines, whose results come back as requests too. The one exception is an image
// file that a program names, and package localfiles bounds that wait.
//
//	requests ─► mailbox ─┐            ┌─► viewers (frames)
//	     pty ─► output ──┼─► loop ─► core ─► summary ─► Host, waits
//	   probe ─► findings ┘    └─► typist ─► pty
//
// Read loop.go first, and then the parts that [Session] lists. [Replay] runs the same core with no pty.
package session

import (
	"fmt"
	"time"

	"boringterminal/internal/imagebudget"
	"boringterminal/internal/localfiles"
	"boringterminal/internal/pty"
	"boringterminal/internal/vt"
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
	// KeepSize has the session ignore Follow until a viewer has sized it.
	KeepSize bool
	Settings *Settings
	// Images, if not nil, is the budget that it shares with other sessions.
	Images *imagebudget.Budget
	// Remember, if not nil, is called like the Host's methods when what a restore needs has changed.
	Remember func(wire.ID, Saved)
	// Wished, if not nil, is called likewise for the keys that mean something once the process has exited.
	Wished func(wire.ID, Wish)
}

// A Session is one terminal and its process.
//
// Make one with [New], give it a process with Start, Fail or Adopt, and then call Run.
// From then on its methods are safe for concurrent use, take effect in order, and do not block
// unless they say so. Their callbacks are called once, and must not block either.
type Session struct {
	id     wire.ID
	host   Host
	wished func(wire.ID, Wish)
	mail   mailbox
	done   chan struct{}

	// The rest belongs to the session's goroutine.
	files  localfiles.Files
	images *imagebudget.Account

	// Each part holds its own state, and may point at those above it, but not at the Session.
	core     *core
	process  process
	output   output
	typist   typist
	viewers  viewers
	activity activity
	writers  writerWatch
	poller   poller
	summary  summarizer
	memory   memory
	waits    waits

	closed     bool
	compressAt time.Time // zero unless settled history is still to be compressed
	faultAt    time.Time // when a panic was last reported
}

// New returns a session that has no process yet.
func New(options Options) (*Session, error) {
	waiter, err := pty.NewWaiter()
	if err != nil {
		return nil, err
	}
	s := &Session{id: options.ID, host: options.Host, wished: options.Wished, done: make(chan struct{})}
	s.mail.waiter, s.viewers.keepSize = waiter, options.KeepSize
	s.viewers.size = options.Size.Clamped()
	budget := options.Images
	if budget == nil {
		budget = imagebudget.New(imagebudget.Limit)
	}
	s.images = budget.Join(func() { s.post(s.shedImages) })
	s.core = newCore(s.viewers.size, options.Settings, s, vt.Options{Files: &s.files, Now: time.Now, Images: s.images})
	s.viewers.follow(s.core.term)
	s.output = output{process: &s.process}
	s.typist = typist{id: s.id, host: s.host, core: s.core, process: &s.process}
	s.activity = activity{core: s.core, process: &s.process}
	s.writers = writerWatch{core: s.core, process: &s.process, mail: &s.mail}
	s.summary = summarizer{
		id: s.id, host: s.host, core: s.core, activity: &s.activity,
		guard: &s.typist.guard, place: &s.poller.place, size: &s.viewers.size, name: cleanName(options.Name),
	}
	s.memory = memory{id: s.id, activity: &s.activity, store: options.Remember}
	s.waits = waits{id: s.id, core: s.core, process: &s.process}
	return s, nil
}

// renewCore blanks the core, and lets go of all that it held.
func (s *Session) renewCore(size Size, settings *Settings) {
	s.images.Clear()
	s.core.renew(size, settings)
	s.viewers.follow(s.core.term)
}

func (s *Session) shedImages() {
	s.core.term.ShedImages()
	s.viewers.invalidate()
}

// Discard frees a session that will never Run.
func (s *Session) Discard() {
	s.mail.end()
	s.images.Clear()
}

// ID returns the session's id.
func (s *Session) ID() wire.ID { return s.id }

// Done is closed once a closed session has reaped its child.
func (s *Session) Done() <-chan struct{} { return s.done }

// Missing returns the error for an id that names no session.
func Missing(id wire.ID) error {
	return &wire.Error{Code: wire.ErrNoSession.Code, Message: fmt.Sprintf("there is no session %d; 'boringterminal list' shows them", id)}
}
