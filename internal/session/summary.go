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

// A summarizer keeps what the host was last told.
type summarizer struct {
	published wire.Session
	changes   uint64 // the tracker's count when it was last read
	urgent    int
}

func (s *Session) summarize() wire.Session {
	tracker, guard := &s.core.tracker, &s.typist.guard
	summary := wire.Session{
		ID: s.id, Name: s.name, Focused: tracker.Focused(), Summary: tracker.Summary(), Records: tracker.Records(),
		Guarding: guard.active(), Held: utf8.RuneCountInString(guard.Held), Cols: s.size.Cols, Rows: s.size.Rows,
	}
	s.activity.describe(&summary, s.poller.place.branch)
	return summary
}

// First returns the summary of a session that does not run yet. For an adopted one it is the last
// that was published before the upgrade.
func (s *Session) First() wire.Session {
	if s.summary.published.ID == 0 {
		s.summary.published = s.summarize()
	}
	s.poller.noteActivity(time.Now())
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
	s.memory.planRemembering(time.Now())
	s.checkWaits()
}

// attended follows each escape sequence that concerns attention. A change of state is published
// there and then, so that `events` and `wait` see even one that the next bytes undo.
func (s *Session) attended() {
	m, tracker := &s.summary, &s.core.tracker
	guarded := s.typist.guard.follow(tracker.Blocked(), s.core.now)
	if changes := tracker.Changes(); changes != m.changes && m.urgent < maxUrgent {
		m.changes = changes
		if guarded || differs(tracker.Summary(), m.published.Summary) {
			m.urgent++
			s.activity.noteFolderReport()
			s.publish()
		}
	}
	s.checkWaits()
}

func differs(a, b attention.Summary) bool {
	return a.State != b.State || a.Block != b.Block || a.Reason.Cause != b.Reason.Cause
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
		s.name = cleanName(name)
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
