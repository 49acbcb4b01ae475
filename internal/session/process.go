package session

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"boringterminal/internal/pty"
)

// A Launch is the process that a session starts.
type Launch struct {
	pty.Command
	// Shell says that it is the user's shell, and Marks that it will send OSC 133.
	Shell, Marks bool
}

// Start starts the session's process.
func (s *Session) Start(launch Launch) error {
	child, err := pty.Start(launch.Command, s.Size.pty())
	if err != nil {
		return err
	}
	s.child, s.Shell = child, launch.Shell
	// Not asked of the system, which for a moment yet may give the child our own name.
	s.summary.program, s.summary.dir = filepath.Base(launch.Path), launch.Dir
	if launch.Marks {
		s.core.tracker.ExpectMarks()
	}
	return nil
}

// codeNotStarted is what a shell returns for a command that it cannot find.
const codeNotStarted = 127

// Fail stands in for Start where no process could be started in dir: the session has exited, and says why.
func (s *Session) Fail(dir string, why error) {
	s.core.say(why.Error())
	s.summary.dir, s.ExitCode = dir, new(codeNotStarted)
	s.core.tracker.Exit(codeNotStarted, time.Now())
}

// CheckChild has the session see whether its process has ended. Call it on each SIGCHLD.
func (s *Session) CheckChild() { s.post(s.reap) }

func (s *Session) reap() {
	if !s.running() {
		return
	}
	code, ended := s.child.Reap()
	if !ended {
		return
	}
	if !s.closed {
		s.guard(func() { s.readOutput(drainSize, false) })
	}
	s.child.Close() // grandchildren that still hold the terminal are hung up on
	s.ExitCode = &code
	if s.closed {
		return
	}
	now := time.Now()
	s.waiter.WatchExit(0)
	s.core.tracker.Exit(code, now)
	s.textChanged(now)
	s.look(now)
}

// Close hangs up on the session's processes, kills its child after KillDelay, and ends its goroutine.
func (s *Session) Close() {
	s.post(func() {
		if s.closed {
			return
		}
		s.catchUp()
		s.closed = true
		s.failWaits(fmt.Errorf("session %d was closed; 'boringterminal list' shows those that are left", s.id))
		if s.running() {
			s.child.Hangup()
			s.killAt = time.Now().Add(KillDelay)
		}
	})
}

// attributeReports tells the tracker which process group wrote the reports just parsed.
// One ioctl for a batch is as near to the moment as a terminal can get.
func (s *Session) attributeReports() {
	s.core.reported = false
	group := s.child.Foreground()
	if group == s.child.PID() {
		group = 0
	}
	s.core.tracker.WrittenBy(group)
	if group != 0 && group != s.summary.watched {
		s.summary.watched = group
		s.waiter.WatchExit(group)
	}
}

// checkWriters drops the records of process groups that have ended, after their last output.
func (s *Session) checkWriters() {
	ended := slices.DeleteFunc(s.core.tracker.Writers(), pty.GroupExists)
	if len(ended) == 0 {
		return
	}
	s.readOutput(drainSize, false)
	for _, group := range ended {
		s.core.tracker.WriterEnded(group)
	}
	s.summary.watched = 0
	if writers := s.core.tracker.Writers(); len(writers) > 0 {
		s.summary.watched = writers[len(writers)-1]
	}
	s.waiter.WatchExit(s.summary.watched)
}
