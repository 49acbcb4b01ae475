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

// kept is what the parts of a session hold that an upgrade carries over as it is.
type kept struct {
	Name          string       `json:"name,omitempty"`
	Size          Size         `json:"size"`
	KeepSize      bool         `json:"keep_size,omitempty"`
	Shell         bool         `json:"shell,omitempty"`
	ExitCode      *int         `json:"exit_code,omitempty"`
	Input         inputQueue   `json:"input,omitzero"`
	Guard         typingGuard  `json:"guard,omitzero"`
	Report        folderReport `json:"folder_report,omitzero"`
	Foreground    foreground   `json:"foreground,omitzero"`
	Resume        resumption   `json:"resume,omitzero"`
	IdleTitle     string       `json:"idle_title,omitempty"`
	FormerTitle   string       `json:"former_title,omitempty"`
	RecalledTitle string       `json:"recalled_title,omitempty"`
	Unsaved       bool         `json:"unsaved,omitempty"`
}

func (s *Session) kept() kept {
	a := &s.activity
	return kept{
		Name: s.summary.name, Size: s.viewers.size, KeepSize: s.viewers.keepSize, ExitCode: s.process.exitCode, Unsaved: s.memory.unsaved,
		Input: s.typist.queue, Guard: s.typist.guard,
		Shell: a.shell, Report: a.report, Foreground: a.front, Resume: a.resume,
		IdleTitle: a.idleTitle, FormerTitle: a.formerTitle, RecalledTitle: a.recalledTitle,
	}
}

func (s *Session) takeKept(k kept) {
	a := &s.activity
	s.summary.name, s.viewers.size, s.viewers.keepSize = k.Name, k.Size.Clamped(), k.KeepSize
	s.process.exitCode, s.memory.unsaved = k.ExitCode, k.Unsaved
	s.typist.queue, s.typist.guard = k.Input, k.Guard
	a.shell, a.report, a.front, a.resume = k.Shell, k.Report, k.Foreground, k.Resume
	a.idleTitle, a.formerTitle, a.recalledTitle = k.IdleTitle, k.FormerTitle, k.RecalledTitle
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
		s.poller.answerAll()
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
	if s.process.child != nil {
		frozen.FD, frozen.PID = s.process.child.FD(), s.process.child.PID()
	}
	text, err := json.Marshal(header{
		kept: s.kept(), Tracker: s.core.tracker, Offset: s.viewers.home.Offset(),
		Program: s.activity.front.Name, Dir: []byte(s.activity.front.Dir), Branch: s.poller.place.branch, Published: &s.summary.published,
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
		s.process.child = pty.Adopt(fd, pid)
		s.activity.front.Group = pid
	}
	err := errFault
	s.guard(func() { err = s.thaw(state) })
	if err != nil {
		s.activity.report.Count = 0
		s.core.term.Resize(s.viewers.size.Cols, s.viewers.size.Rows)
		s.core.say("The screen was lost in an upgrade.")
		if s.process.running() {
			_ = s.process.child.Resize(s.viewers.size.pty())
		}
	}
	if s.memory.unsaved {
		s.textChanged(time.Now())
	}
	s.poller.outputAt = time.Now()
	return err
}

func (s *Session) thaw(state []byte) error {
	h, snapshot, err := readHeader(state)
	if err != nil {
		return err
	}
	s.takeKept(h.kept)
	s.activity.front.Name, s.activity.front.Dir, s.poller.place.branch = h.Program, string(h.Dir), h.Branch
	s.activity.front.Prompter.Dir = s.activity.front.Dir
	s.typist.queue.restartPause()
	s.core.setTracker(h.Tracker)

	term, err := vt.Restore(snapshot, s.core.options())
	if err != nil {
		return err
	}
	s.core.term = term
	s.viewers.size.Cols, s.viewers.size.Rows = term.Size()
	s.viewers.follow(term)
	s.viewers.home.Do(view.Command{Op: view.Scroll, Count: -h.Offset})
	if h.Published == nil {
		s.typist.guard.Blocked = s.core.tracker.Blocked()
		s.activity.migrate()
	} else if h.Published.ID == s.id {
		s.summary.published = *h.Published
	}
	return nil
}

// migrate fills in what the first release did not keep.
func (a *activity) migrate() {
	f, r := &a.front, &a.report
	f.Commands = 1 // so that no job is taken for a helper
	r.Path, r.Count = a.core.term.Cwd(), a.core.term.CwdReport().Count
	r.Fresh = r.Path != "" && (r.ReporterDir == "" || r.ReporterDir == f.Dir)
	if !a.process.running() {
		return
	}
	pid := a.process.child.PID()
	f.Group = cmp.Or(a.process.child.Foreground(), pid)
	f.Prompter = probe.Process{PID: pid, Group: pid, Image: pty.ProcessImage(pid), Shell: a.shell}
	r.Reporter = pid
	if r.ReporterDir == "" { // a command made the report
		r.Reporter = f.Group
	}
}
