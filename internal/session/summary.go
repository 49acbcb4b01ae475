package session

import (
	"reflect"
	"strings"
	"time"
	"unicode/utf8"

	"boringterminal/internal/attention"
	"boringterminal/internal/wire"
)

// maxUrgent is how many changes of state are published at once between two polls. More wait for the next.
const maxUrgent = 32

// A summarizer puts a session's summary together, and tells the host when it changes.
type summarizer struct {
	id       wire.ID
	host     Host
	core     *core
	activity *activity
	guard    *typingGuard
	place    *placeReader
	size     *Size

	name      string // the user's
	published wire.Session
	changes   uint64 // the tracker's count when it was last read
	urgent    int
}

func (m *summarizer) current() wire.Session {
	tracker := &m.core.tracker
	summary := wire.Session{
		ID: m.id, Name: m.name, Focused: tracker.Focused(), Summary: tracker.Summary(), Records: tracker.Records(),
		Guarding: m.guard.active(), Held: utf8.RuneCountInString(m.guard.Held), Cols: m.size.Cols, Rows: m.size.Rows,
	}
	m.activity.describe(&summary, m.place.branch)
	return summary
}

func (m *summarizer) publish() {
	if summary := m.current(); !reflect.DeepEqual(summary, m.published) {
		m.published = summary
		m.host.Changed(summary)
	}
}

// takeUrgent reports whether the tracker has a change that cannot wait for a poll.
// guarded says that the typing guard has just gone up.
func (m *summarizer) takeUrgent(guarded bool) bool {
	tracker := &m.core.tracker
	changes := tracker.Changes()
	if changes == m.changes || m.urgent >= maxUrgent {
		return false
	}
	m.changes = changes
	if !guarded && !differs(tracker.Summary(), m.published.Summary) {
		return false
	}
	m.urgent++
	return true
}

func differs(a, b attention.Summary) bool {
	return a.State != b.State || a.Block != b.Block || a.Reason.Cause != b.Reason.Cause
}

// First returns the summary of a session that does not run yet. For an adopted one it is the last
// that was published before the upgrade.
func (s *Session) First() wire.Session {
	if s.summary.published.ID == 0 {
		s.summary.published = s.summary.current()
	}
	s.poller.noteInput(time.Now())
	return s.summary.published
}

// publish tells the host of any change, and then answers the waits that are over.
func (s *Session) publish() {
	if s.closed {
		return
	}
	s.summary.publish()
	s.memory.planRemembering(time.Now())
	s.checkWaits()
}

// Publish polls the session afresh, tells the host of any change, and then calls done.
func (s *Session) Publish(done func()) {
	s.afterPoll(func(open bool) {
		if open {
			s.memory.remember(time.Now())
		}
		done()
	})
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
	s.ask(needNothing, func() error {
		if err := CheckName(name); err != nil {
			return err
		}
		s.summary.name = cleanName(name)
		s.publish()
		return nil
	}, done)
}

// MarkUnread gives the session a dot.
func (s *Session) MarkUnread(done func(error)) {
	s.ask(needNothing, func() error {
		s.core.tracker.MarkUnread(time.Now())
		s.publish()
		return nil
	}, done)
}
