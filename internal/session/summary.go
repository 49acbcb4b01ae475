package session

import (
	"cmp"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"boringterminal/internal/attention"
	"boringterminal/internal/gitinfo"
	"boringterminal/internal/paths"
	"boringterminal/internal/pty"
	"boringterminal/internal/wire"
)

// A look asks the system what the terminal cannot say: the foreground program, its folder, whether
// it reads a password. Nothing announces changes to those, but they come with input or output,
// so looks follow activity and stop with it.
const (
	// lookDelay keeps a look off the path from key to echo.
	lookDelay = 10 * time.Millisecond
	// lookSlack is how long a look waits for output to wake the session, before a timer must.
	// Waking costs several times what looking does.
	lookSlack = 40 * time.Millisecond
	// lookInterval is the least time between looks, and so between changes of title or progress.
	lookInterval = 200 * time.Millisecond
	// lastLook catches a command that started late and prints nothing.
	lastLook = time.Second
	// branchInterval is the least time between readings of the git branch, but for a new prompt or folder.
	branchInterval = 2 * time.Second
	// maxUrgent is how many changes of state are published at once between two looks. More wait for the next.
	maxUrgent = 32
)

// A summarizer keeps what a session's summary is made of.
type summarizer struct {
	published wire.Session
	changes   uint64 // the tracker's count when it was last read
	urgent    int

	stirred, looked, lookAt time.Time

	// What the last look found.
	program  string // in the foreground
	job      bool   // that is not the child itself
	dir      string
	password bool
	watched  int // the process group given to WatchExit

	branch, branchDir string
	branchAt          time.Time
	branchBusy        bool
	branchStale       bool
}

// stir notes activity, which a look will follow.
func (m *summarizer) stir(now time.Time) {
	m.stirred, m.branchStale = now, true
	next := now.Add(lookDelay)
	if rested := m.looked.Add(lookInterval); rested.After(next) {
		next = rested
	}
	m.lookAt = earliest(m.lookAt, next)
}

// lookBy returns the latest time for the next look, or zero if none is needed.
func (m *summarizer) lookBy() time.Time {
	if m.lookAt.IsZero() {
		return m.lookAt
	}
	return m.lookAt.Add(lookSlack)
}

func (s *Session) look(now time.Time) {
	m := &s.summary
	m.looked, m.urgent, m.lookAt = now, 0, time.Time{}
	switch quiet := now.Sub(m.stirred); {
	case quiet < lookInterval:
		m.lookAt = now.Add(lookInterval)
	case quiet < lastLook:
		m.lookAt = m.stirred.Add(lastLook)
	}
	s.checkWriters()
	s.inspect()
	s.readBranch(now)
	s.publish()
}

func (s *Session) inspect() {
	m := &s.summary
	if !s.running() {
		m.job, m.password = false, false
		return
	}
	pid := s.child.PID()
	group := cmp.Or(s.child.Foreground(), pid)
	front, name := group, pty.ProcessName(group)
	if name == "" && group != pid { // the first command of a pipeline has ended
		if front = pty.GroupMember(group, pid); front != 0 {
			name = pty.ProcessName(front)
		}
	}
	if name != "" || group == pid {
		m.program, _, _ = strings.Cut(name, ": ") // what follows is its role, as in "tmux: client"
	} else if !m.job {
		m.program = "command"
	}
	m.job, m.password = group != pid, s.child.ReadsPassword()
	if s.Shell && !m.job && !s.core.tracker.Running() {
		s.IdleTitle = s.core.term.Title()
	}
	dir := pty.ProcessDir(front)
	if dir == "" { // as for sudo, which is another user's
		dir = pty.ProcessDir(pid)
	}
	m.dir = cmp.Or(dir, m.dir)
	s.followShell()
}

// readBranch starts a reading on another goroutine, since a network mount can block it for ever.
func (s *Session) readBranch(now time.Time) {
	m, dir := &s.summary, s.cwd()
	quiet := now.Sub(m.stirred) >= lookInterval
	if m.branchBusy || dir == m.branchDir && (!m.branchStale || !quiet && now.Sub(m.branchAt) < branchInterval) {
		return
	}
	m.branchBusy, m.branchStale, m.branchDir, m.branchAt = true, false, dir, now
	go func() {
		branch := gitinfo.Branch(dir)
		s.post(func() {
			m.branch, m.branchBusy = branch, false
			s.readBranch(time.Now()) // the folder may have changed meanwhile
			s.publish()
		})
	}()
}

func (s *Session) summarize() wire.Session {
	m, tracker := &s.summary, &s.core.tracker
	summary := wire.Session{
		ID: s.id, Name: s.Name, Cwd: s.cwd(), Branch: m.branch, Focused: tracker.Focused(),
		Summary: tracker.Summary(), Records: tracker.Records(),
		ExitCode: s.ExitCode, Password: m.password, Cols: s.Size.Cols, Rows: s.Size.Rows,
	}
	if s.child != nil {
		summary.PID = s.child.PID()
	}
	program := ""
	if m.job || !s.Shell || s.running() && tracker.Running() {
		program = m.program
	}
	if s.running() {
		summary.Command = program
	}
	title := s.core.term.Title()
	summary.Title = cmp.Or(s.Name, title, program, folderName(summary.Cwd))
	summary.PromptTitle = summary.Command != "" && s.Name == "" && title != "" && title == s.IdleTitle
	return summary
}

func folderName(dir string) string {
	if dir == paths.Home() {
		return "~"
	}
	return filepath.Base(dir)
}

// First returns the summary of a session that does not run yet.
func (s *Session) First() wire.Session {
	s.summary.published = s.summarize()
	s.summary.stir(time.Now())
	return s.summary.published
}

// publish tells the host of any change, and then answers the waits that are over.
func (s *Session) publish() {
	if s.closed {
		return
	}
	if summary := s.summarize(); !reflect.DeepEqual(summary, s.summary.published) {
		s.summary.published = summary
		s.host.Changed(summary)
	}
	s.checkWaits()
}

// attended follows each escape sequence that concerns attention. A change of state is published
// there and then, so that `events` and `wait` see even one that the next bytes undo.
func (s *Session) attended() {
	m, tracker := &s.summary, &s.core.tracker
	if changes := tracker.Changes(); changes != m.changes && m.urgent < maxUrgent {
		m.changes = changes
		if differs(tracker.Summary(), m.published.Summary) {
			m.urgent++
			s.publish()
		}
	}
	s.checkWaits()
}

func differs(a, b attention.Summary) bool {
	return a.State != b.State || a.Blocked != b.Blocked || a.Reason.Cause != b.Reason.Cause
}

// Publish looks at the session afresh, tells the host of any change, and then calls done.
func (s *Session) Publish(done func()) {
	s.ask(func() error {
		s.applySize()
		s.look(time.Now())
		return nil
	}, func(error) { done() })
}

// maxName bounds a name given by the user, in bytes.
const maxName = 1024

func cleanName(name string) string {
	return strings.TrimSpace(strings.ToValidUTF8(name[:min(len(name), maxName)], ""))
}

// CheckName returns an error if name is too long to give to a session.
func CheckName(name string) error {
	if len(name) > maxName {
		return &wire.Error{Message: "the name is over the limit of 1024 bytes; use a shorter one"}
	}
	return nil
}

// Rename sets the name that beats the session's titles. An empty one removes it.
func (s *Session) Rename(name string, done func(error)) {
	s.ask(func() error {
		if err := CheckName(name); err != nil {
			return err
		}
		s.Name = cleanName(name)
		s.publish()
		return nil
	}, done)
}

// MarkUnread gives the session a dot.
func (s *Session) MarkUnread(done func(error)) {
	s.ask(func() error {
		s.core.tracker.MarkUnread(time.Now())
		s.publish()
		return nil
	}, done)
}
