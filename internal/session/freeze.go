package session

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"time"

	"boringterminal/internal/attention"
	"boringterminal/internal/pty"
	"boringterminal/internal/view"
	"boringterminal/internal/vt"
)

// A frozen session is the length of this JSON in 4 bytes, the JSON, and the terminal's own snapshot.
type frozen struct {
	kept
	Tracker attention.Tracker `json:"tracker"`
	Offset  int               `json:"offset,omitempty"` // how far the view is scrolled back
	Program string            `json:"program,omitempty"`
	Dir     []byte            `json:"dir,omitempty"`
	Branch  string            `json:"branch,omitempty"`
}

// Freeze stops the session between two reads and puts its state in *state, reusing that memory.
// It returns what an exec must keep: the pty's descriptor or -1, and the child's id. The session
// then does nothing, and reaps nothing, until thaw is closed.
func (s *Session) Freeze(state *[]byte, thaw <-chan struct{}) (fd, pid int, err error) {
	result := make(chan error, 1)
	s.ask(func() error {
		if fd = -1; s.child != nil {
			fd, pid = s.child.FD(), s.child.PID()
		}
		s.catchUp()
		s.applySize()
		s.publish()
		var err error
		*state, err = s.appendState((*state)[:0])
		return err
	}, func(err error) {
		if result <- err; err == nil {
			<-thaw
		}
	})
	err = <-result
	return fd, pid, err
}

func (s *Session) appendState(dst []byte) ([]byte, error) {
	m := &s.summary
	header, err := json.Marshal(frozen{s.kept, s.core.tracker, s.view.Offset(), m.program, []byte(m.dir), m.branch})
	if err != nil {
		return dst, err
	}
	dst = append(binary.BigEndian.AppendUint32(dst, uint32(len(header))), header...)
	return s.core.term.AppendSnapshot(dst), nil
}

// thaw makes c the core that state describes, and returns the rest of it.
func (c *core) thaw(state []byte) (frozen, error) {
	var f frozen
	if len(state) < 4 || uint64(binary.BigEndian.Uint32(state)) > uint64(len(state)-4) {
		return f, errors.New("its state is missing or cut short")
	}
	end := 4 + int(binary.BigEndian.Uint32(state))
	if err := json.Unmarshal(state[4:end], &f); err != nil {
		return frozen{}, err
	}
	term, err := vt.Restore(state[end:], c.options())
	if err != nil {
		return f, err
	}
	f.Size.Cols, f.Size.Rows = term.Size()
	c.term = term
	return f, nil
}

// Check reports whether this build can read a frozen session, as Adopt would.
// It checks every line of history, but keeps none.
func Check(state []byte) error {
	_, err := (&core{settings: &Settings{}}).thaw(state)
	return err
}

// Adopt stands in for Start: the session carries on from one frozen before an exec. If state
// cannot be read, the session still takes over the process, with a blank screen, and says why.
func (s *Session) Adopt(fd, pid int, state []byte) (err error) {
	if pid > 0 {
		s.child = pty.Adopt(fd, pid)
	}
	err = errFault
	s.guard(func() {
		var f frozen
		f, err = s.core.thaw(state)
		if f.Size != (Size{}) { // all but the terminal could be read
			s.kept, s.core.tracker, s.Size = f.kept, f.Tracker, f.Size.Clamped()
			s.summary.program, s.summary.dir, s.summary.branch = f.Program, string(f.Dir), f.Branch
		}
		s.core.tracker.LongCommand = s.core.settings.LongCommand
		s.setCore(s.core)
		s.view.Do(view.Command{Op: view.Scroll, Count: -f.Offset})
	})
	if err != nil {
		s.core.term.Resize(s.Size.Cols, s.Size.Rows)
		s.core.say("The screen was lost in an upgrade.")
		if s.running() {
			_ = s.child.Resize(s.Size.pty())
		}
	}
	s.inspect()
	if s.Unsaved {
		s.textChanged(time.Now())
	}
	return err
}
