package session

import (
	"errors"
	"syscall"
	"time"
	"unicode"

	"boringterminal/internal/attention"
	"boringterminal/internal/input"
	"boringterminal/internal/pty"
	"boringterminal/internal/wire"
)

// Replaceable says which processes a Restart may take the place of.
type Replaceable uint8

// The choices.
const (
	// IdleWithOffer is the idle shell or the exited process of a session that has an Offer.
	IdleWithOffer Replaceable = iota
	ExitedProcess
)

// ErrRunning refuses to replace a process that has not exited, or that is being replaced already.
var ErrRunning = errors.New("the session is running")

func (a *activity) checkReplaceable(id wire.ID, replacing Replaceable) error {
	switch {
	case replacing == IdleWithOffer:
		_, err := a.offer(id)
		return err
	case a.process.restarting, a.process.running():
		return ErrRunning
	}
	return nil
}

// End hangs up on the session's process, and kills it after KillDelay. It waits until that has exited,
// or is stuck in the kernel.
func (s *Session) End() {
	exited := make(chan struct{})
	defer s.Wait([]wire.State{wire.Exited}, func(wire.Session, error) { close(exited) })()
	for _, signal := range []syscall.Signal{syscall.SIGHUP, syscall.SIGKILL} {
		s.post(func() {
			if s.process.running() {
				s.process.child.Signal(signal)
			}
		})
		select {
		case <-exited:
			return
		case <-time.After(KillDelay):
		}
	}
}

// A Wish is what a key asks of a session whose process has exited.
type Wish uint8

// The wishes.
const (
	WishShell Wish = iota // Enter
	WishClose             // Ctrl-D
)

// takeWish passes on a key that is one. A key that is still held from before the exit is not.
func (s *Session) takeWish(key input.Key) {
	switch {
	case s.wished == nil || key.Action != input.Press:
	case keyKind(key) == attention.Enter:
		s.wished(s.id, WishShell)
	case key.Mods&^input.Locks == input.Ctrl && (key.Code == 'd' || key.Code > unicode.MaxASCII && key.Base == 'd'):
		s.wished(s.id, WishClose)
	}
}

// Restart puts launch in the place of the session's process, on the same screen, and withdraws any
// offer. It waits for the session, for the disk, and for the old process to end.
func (s *Session) Restart(launch Launch, replacing Replaceable) error {
	waiter, err := pty.NewWaiter() // one serves a single pty
	if err != nil {
		return err
	}
	size, err := call(s, needOutput, func() (Size, error) {
		err := s.activity.checkReplaceable(s.id, replacing)
		s.process.restarting = s.process.restarting || err == nil
		return s.viewers.size, err
	})
	if err != nil {
		waiter.Close()
		return err
	}

	child, err := pty.Start(launch.Command, size.pty())
	if err != nil {
		waiter.Close()
		s.post(func() { s.process.restarting = false })
		return err
	}
	old, err := call(s, needOutput, func() (*pty.PTY, error) { return s.replaceChild(child, launch, waiter), nil })
	if err != nil && err != errFault { // it was never taken
		waiter.Close()
		s.post(func() { s.process.restarting = false })
		child.Hangup()
		old = child
	}
	if old != nil {
		bury(old, time.Now().Add(KillDelay))
	}
	return err
}

// leaveModes undoes what a line editor leaves on: a sequence half sent, the keyboard's and the
// mouse's modes, focus reports and bracketed paste.
const leaveModes = "\x18\x1b[!p\x1b[=0u\x1b[>4m\x1b[?1000;1002;1003;1004;1006;2004;2031l"

// replaceChild hangs up on the old child and returns it, if it still runs.
func (s *Session) replaceChild(child *pty.PTY, launch Launch, waiter pty.Waiter) (old *pty.PTY) {
	s.output.stopReading()
	if s.process.running() {
		old = s.process.child
		old.Hangup()
	}
	s.mail.replaceWaiter(waiter)
	s.writers.watched, s.process.mayHaveEnded, s.process.restarting = 0, true, false
	s.typist.queue.discard()
	s.activity.resume, s.activity.report = resumption{}, folderReport{Count: s.activity.report.Count}
	s.activity.formerTitle = s.core.term.Title()
	s.core.tracker.Restart()
	s.setChild(child, launch)
	_ = child.Resize(s.viewers.size.pty()) // it may have changed meanwhile

	if s.core.term.AlternateScreen() {
		s.core.write([]byte("\x1b[?1049l"))
	}
	s.core.write([]byte(leaveModes))
	if _, col, _, _ := s.core.term.Cursor(); col > 0 {
		s.core.write([]byte("\r\n"))
	}
	s.textChanged(time.Now())
	s.publish()
	return old
}
