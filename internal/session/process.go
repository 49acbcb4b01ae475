package session

import (
	"fmt"
	"path/filepath"
	"syscall"
	"time"

	"boringterminal/internal/pty"
	"boringterminal/internal/session/probe"
	"boringterminal/internal/wire"
)

const (
	// KillDelay is how long a child that was hung up on has to end before it is killed.
	KillDelay = 2 * time.Second
	// buryLimit is how long a killed one is waited for. On a dead mount it may never end.
	buryLimit = time.Second
)

// A Launch is the process that a session starts.
type Launch struct {
	pty.Command
	// Shell says that it is the user's shell, and Marks that it will send OSC 133.
	Shell, Marks bool
	// Token is the OSC 7577 token in its environment.
	Token string
}

// A process is a session's child, from its start until it is reaped.
type process struct {
	child    *pty.PTY // nil if it never had one
	exitCode *int

	mayHaveEnded bool      // a SIGCHLD has come
	restarting   bool      // another is being started in its place
	killAt       time.Time // when it is killed, after a hang-up
}

// running reports whether there is a child that has not been reaped.
func (p *process) running() bool { return p.child != nil && p.exitCode == nil }

// hangUp asks the child to end, and gives it KillDelay to do so.
func (p *process) hangUp() {
	if p.running() {
		p.child.Hangup()
		p.killAt = time.Now().Add(KillDelay)
	}
}

// Start starts the session's process.
func (s *Session) Start(launch Launch) error {
	child, err := pty.Start(launch.Command, s.viewers.size.pty())
	if err == nil {
		s.setChild(child, launch)
	}
	return err
}

func (s *Session) setChild(child *pty.PTY, launch Launch) {
	s.process.child, s.process.exitCode, s.activity.shell, s.activity.resume.Token = child, nil, launch.Shell, launch.Token
	pid := child.PID()
	// The name is not asked of the system, which for a moment yet may give the child our own.
	first := probe.Process{PID: pid, Group: pid, Image: pty.ProcessImage(pid), Name: filepath.Base(launch.Path), Dir: launch.Dir, Shell: launch.Marks}
	s.activity.front = foreground{Process: first, Prompter: first}
	if launch.Marks {
		s.core.tracker.ExpectMarks()
	}
}

// codeNotStarted is what a shell returns for a command that it cannot find.
const codeNotStarted = 127

// Fail stands in for Start where no process could be started in dir: the session has exited, and says why.
func (s *Session) Fail(dir string, why error) {
	s.core.say(why.Error())
	s.activity.front.Dir, s.process.exitCode = dir, new(codeNotStarted)
	s.core.tracker.Exit(codeNotStarted, time.Now())
}

// CheckChild has the session see whether its process has ended. Call it on each SIGCHLD.
func (s *Session) CheckChild() { s.post(func() { s.process.mayHaveEnded = true }) }

func (s *Session) reap() {
	s.process.mayHaveEnded = false
	if !s.process.running() {
		return
	}
	code, ended := s.process.child.Reap()
	if !ended {
		return
	}
	s.guard(s.drain)
	s.process.child.Close() // grandchildren that still hold the terminal are hung up on
	now := time.Now()
	s.process.exitCode, s.activity.front.Jobs = &code, nil
	s.typist.queue.discard()
	s.writers.watchExit(0)
	s.core.tracker.Exit(code, now)
	s.memory.noteEnd(code, now)
	s.textChanged(now)
	s.poll(now)
}

// Close hangs up on the session's processes and lets go of its memory. Its goroutine stays to reap
// the child, which it kills after KillDelay.
func (s *Session) Close() {
	s.post(func() {
		s.closed = true
		s.output.stopReading()
		s.process.hangUp()
		s.waits.fail(fmt.Errorf("session %d was closed; 'boringterminal list' shows those that are left", s.id))
		s.poller.answerAll()
		// Whoever still points at the session keeps only this.
		s.typist.queue.discard()
		s.typist.guard, s.viewers, s.summary.published = typingGuard{}, viewers{size: s.viewers.size}, wire.Session{}
		s.renewCore(Size{}.Clamped(), s.core.settings)
	})
}

// bury waits for the end of a child that was hung up on, and kills it if that has not come by killAt.
// Nothing tells a closed session of a SIGCHLD, so it polls.
func bury(child *pty.PTY, killAt time.Time) {
	if reapBy(child, killAt) {
		return
	}
	child.Signal(syscall.SIGKILL)
	if !reapBy(child, time.Now().Add(buryLimit)) {
		go func() {
			for !reapBy(child, time.Now()) {
				time.Sleep(time.Minute)
			}
		}()
	}
}

func reapBy(child *pty.PTY, deadline time.Time) bool {
	for pause := time.Millisecond; ; pause = min(2*pause, 50*time.Millisecond) {
		if _, ended := child.Reap(); ended || time.Now().After(deadline) {
			return ended
		}
		time.Sleep(pause)
	}
}
