package session

import "boringterminal/internal/wire"

// These, with attended in summary.go, make a Session its core's observer. Each passes the news to the part that it concerns.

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
