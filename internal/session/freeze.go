package session

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"sync/atomic"
	"time"

	"boringterminal/internal/attention"
	"boringterminal/internal/pty"
	"boringterminal/internal/session/probe"
	"boringterminal/internal/view"
	"boringterminal/internal/vt"
	"boringterminal/internal/wire"
)

// Frozen is what an exec must keep of a session.
type Frozen struct {
	// FD is the pty's descriptor or -1, and PID the child's id or 0.
	FD, PID int
	// State is for Adopt, once its pieces are put end to end. They are the session's own memory,
	// and so are valid only until it thaws.
	State [][]byte
}

// A session's state is the length of this JSON in 4 bytes, the JSON, and the terminal's own snapshot.
type header struct {
	kept
	Tracker attention.Tracker `json:"tracker"`
	Offset  int               `json:"offset,omitempty"` // how far the view is scrolled back
	Program string            `json:"program,omitempty"`
	Dir     []byte            `json:"dir,omitempty"`
	Branch  string            `json:"branch,omitempty"`
	// Published is missing from the first release's, as is the foreground.
	Published *wire.Session `json:"published,omitempty"`
}

// Suspend stops the session between two reads, and returns its state. The session then parses,
// publishes and reaps nothing until thaw is closed. If ctx ends first, the session carries on.
func (s *Session) Suspend(ctx context.Context, thaw <-chan struct{}) (Frozen, error) {
	var frozen Frozen
	var claimed atomic.Bool // by whichever of the two comes first
	result := make(chan error, 1)
	s.ask(needOutput, func() (err error) {
		if claimed.Swap(true) {
			return ctx.Err()
		}
		s.publish()
		s.prober.answerAll()
		frozen, err = s.freeze()
		return err
	}, func(err error) {
		result <- err
		if err == nil {
			<-thaw
		}
	})

	select {
	case err := <-result:
		return frozen, err
	case <-ctx.Done():
	}
	if !claimed.Swap(true) {
		return Frozen{}, s.busy()
	}
	err := <-result // freezing has begun, and never blocks
	return frozen, err
}

func (s *Session) freeze() (Frozen, error) {
	frozen := Frozen{FD: -1}
	if s.child != nil {
		frozen.FD, frozen.PID = s.child.FD(), s.child.PID()
	}
	text, err := json.Marshal(header{
		kept: s.kept, Tracker: s.core.tracker, Offset: s.viewers.home.Offset(),
		Program: s.Foreground.Name, Dir: []byte(s.Foreground.Dir), Branch: s.prober.place.branch, Published: &s.summary.published,
	})
	if err != nil {
		return Frozen{}, err
	}
	frozen.State = s.core.term.Snapshot(append(binary.BigEndian.AppendUint32(nil, uint32(len(text))), text...))
	return frozen, nil
}

// readHeader returns the start of a session's state, and the terminal's snapshot.
func readHeader(state []byte) (h header, snapshot []byte, err error) {
	if len(state) < 4 || uint64(binary.BigEndian.Uint32(state)) > uint64(len(state)-4) {
		return h, nil, errors.New("its state is missing or cut short")
	}
	end := 4 + int(binary.BigEndian.Uint32(state))
	if err := json.Unmarshal(state[4:end], &h); err != nil {
		return header{}, nil, err
	}
	return h, state[end:], nil
}

// Check reports whether this build can read a frozen session, as Adopt would.
// It checks every line of history, but keeps none, and touches no pixel.
func Check(state []byte) error {
	_, snapshot, err := readHeader(state)
	if err != nil {
		return err
	}
	return vt.CheckSnapshot(snapshot)
}

// Adopt stands in for Start: the session carries on from one frozen before an exec. If state
// cannot be read, the session still takes over the process, with a blank screen, and says why.
// It does not keep state.
func (s *Session) Adopt(fd, pid int, state []byte) error {
	if pid > 0 {
		s.child = pty.Adopt(fd, pid)
		s.Foreground.Group = pid
	}
	err := errFault
	s.guard(func() { err = s.thaw(state) })
	if err != nil {
		s.Report.Count = 0
		s.core.term.Resize(s.Size.Cols, s.Size.Rows)
		s.core.say("The screen was lost in an upgrade.")
		if s.running() {
			_ = s.child.Resize(s.Size.pty())
		}
	}
	if s.Unsaved {
		s.textChanged(time.Now())
	}
	s.prober.outputAt = time.Now()
	return err
}

func (s *Session) thaw(state []byte) error {
	h, snapshot, err := readHeader(state)
	if err != nil {
		return err
	}
	s.kept = h.kept
	s.Size = h.Size.Clamped()
	s.Foreground.Name, s.Foreground.Dir, s.prober.place.branch = h.Program, string(h.Dir), h.Branch
	s.Foreground.Prompter.Dir = s.Foreground.Dir
	s.Input.restartPause()
	s.core.setTracker(h.Tracker)

	term, err := vt.Restore(snapshot, s.core.options())
	if err != nil {
		return err
	}
	s.core.term = term
	s.Size.Cols, s.Size.Rows = term.Size()
	s.viewers.follow(term)
	s.viewers.home.Do(view.Command{Op: view.Scroll, Count: -h.Offset})
	if h.Published == nil {
		s.migrate()
	} else if h.Published.ID == s.id {
		s.summary.published = *h.Published
	}
	return nil
}

// migrate fills in what the first release did not keep.
func (s *Session) migrate() {
	f, r := &s.Foreground, &s.Report
	s.Guard.Blocked = s.core.tracker.Blocked()
	f.Commands = 1 // so that no job is taken for a helper
	r.Path, r.Count = s.core.term.Cwd(), s.core.term.CwdReport().Count
	r.Fresh = r.Path != "" && (r.ReporterDir == "" || r.ReporterDir == f.Dir)
	if !s.running() {
		return
	}
	pid := s.child.PID()
	f.Group = cmp.Or(s.child.Foreground(), pid)
	f.Prompter = probe.Process{PID: pid, Group: pid, Image: pty.ProcessImage(pid), Shell: s.Shell}
	r.Reporter = pid
	if r.ReporterDir == "" { // a command made the report
		r.Reporter = f.Group
	}
}
