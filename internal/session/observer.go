package session

import "boringterminal/internal/wire"

// These make a Session its core's observer. Each passes the news to the parts that it concerns.

func (s *Session) prompting()                 { s.activity.prompting() }
func (s *Session) commandStarting()           { s.activity.commandStarting() }
func (s *Session) resumeReported(body []byte) { s.activity.resumeReported(body) }
func (s *Session) frameDone()                 { s.viewers.frameDone(s.id, s.core.now) }

func (s *Session) commandEnded(code int) {
	s.activity.front.EndTitle = s.core.term.Title()
	s.memory.noteEnd(code, s.core.now)
}

func (s *Session) copied(text string, primary bool) {
	s.host.Clipboard(wire.Clipboard{ID: s.id, Text: text, Primary: primary})
}

// attended follows each escape sequence that concerns attention. A change of state is published
// there and then, so that `events` and `wait` see even one that the next bytes undo.
func (s *Session) attended() {
	guarded := s.typist.guard.follow(s.core.tracker.Blocked(), s.core.now)
	if s.summary.takeUrgent(guarded) {
		s.activity.noteFolderReport()
		s.publish()
	}
	s.checkWaits()
}
