// Package session joins a pseudo-terminal to a terminal, its viewers and its attention state.
//
// One goroutine owns all of that. It reads the pty and parses in the same loop, with no lock and,
// except in a flood, no hand-off. Between reads it serves a mailbox of requests. What may block is
// left to other goroutines, whose results come back as requests too. The one exception is an image
// file that a program names, and package localfiles bounds that wait.
//
//	requests ─► mailbox ─┐            ┌─► viewers (frames)
//	     pty ─► output ──┼─► loop ─► core ─► summary ─► Host, waits
//	   probe ─► findings ┘    └─► input queue ─► pty
//
// Read loop.go first. [Replay] runs the same core with no pty.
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
	kept
	core    *core
	files   localfiles.Files
	images  *imagebudget.Account
	child   *pty.PTY // nil if it never had one
	output  output
	viewers viewers
	prober  prober
	summary summarizer
	memory  memory
	waits   map[*wait]bool

	closed     bool
	restarting bool
	checkChild bool      // a SIGCHLD has come
	killAt     time.Time // when a closed session's child is killed
	faultAt    time.Time // when a panic was last reported
}

// kept is the part of a session that an upgrade carries over as it is.
type kept struct {
	Name     string `json:"name,omitempty"`
	Size     Size   `json:"size"`
	KeepSize bool   `json:"keep_size,omitempty"`
	// Shell says that the child is the user's shell, so that there is nothing to lose while it is in front.
	Shell      bool         `json:"shell,omitempty"`
	ExitCode   *int         `json:"exit_code,omitempty"`
	Input      inputQueue   `json:"input,omitzero"`
	Guard      typingGuard  `json:"guard,omitzero"`
	Report     folderReport `json:"folder_report,omitzero"`
	Foreground foreground   `json:"foreground,omitzero"`
	Resume     resumption   `json:"resume,omitzero"`
	// IdleTitle is the terminal's title when the shell last had no command running.
	IdleTitle string `json:"idle_title,omitempty"`
	// FormerTitle is the one that a shell left when another took its place. It counts as none.
	FormerTitle string `json:"former_title,omitempty"`
	// RecalledTitle is the one from before a restart. It stands until a command runs.
	RecalledTitle string `json:"recalled_title,omitempty"`
	// Unsaved says that the text has changed since Recent last returned it.
	Unsaved bool `json:"unsaved,omitempty"`
}

// New returns a session that has no process yet.
func New(options Options) (*Session, error) {
	waiter, err := pty.NewWaiter()
	if err != nil {
		return nil, err
	}
	s := &Session{id: options.ID, host: options.Host, wished: options.Wished, done: make(chan struct{})}
	s.mail.waiter, s.memory.remember = waiter, options.Remember
	s.kept = kept{Name: cleanName(options.Name), Size: options.Size.Clamped(), KeepSize: options.KeepSize}
	budget := options.Images
	if budget == nil {
		budget = imagebudget.New(imagebudget.Limit)
	}
	s.images = budget.Join(func() { s.post(s.shedImages) })
	s.renewCore(s.Size, options.Settings)
	return s, nil
}

// renewCore gives the session a blank core, and lets go of any that it had.
func (s *Session) renewCore(size Size, settings *Settings) {
	s.images.Clear()
	s.core = newCore(size, settings, s, vt.Options{Files: &s.files, Now: time.Now, Images: s.images})
	s.viewers.follow(s.core.term)
}

func (s *Session) shedImages() {
	s.core.term.ShedImages()
	s.viewers.invalidate()
}

func (s *Session) copied(text string, primary bool) {
	s.host.Clipboard(wire.Clipboard{ID: s.id, Text: text, Primary: primary})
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
