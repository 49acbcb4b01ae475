package session

import (
	"time"

	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// askText is ask for work that answers with text.
func (s *Session) askText(work func() string, answer func(string, error)) {
	var text string
	s.ask(func() error {
		text = work()
		return nil
	}, func(err error) { answer(text, err) })
}

// Text answers with the screen, after the scrollback if history is true. Soft-wrapped lines are
// joined, each line ends with a newline, and the empty ones at the bottom are left out.
func (s *Session) Text(history bool, answer func(string, error)) {
	s.askText(func() string { return s.core.term.Contents(history) }, answer)
}

// Command passes a command to the session's view, and answers with its text if it has any.
func (s *Session) Command(command view.Command, answer func(string, error)) {
	s.askText(func() string {
		s.applySize() // the command's coordinates are in the size that was last asked for
		s.display.stale = true
		if command.Op == view.Clear {
			s.textChanged(time.Now())
		}
		return s.view.Do(command)
	}, answer)
}

// Search returns how often query occurs in the screen and history. It waits for the session.
func (s *Session) Search(query string) wire.Matches {
	found := wire.Matches{ID: s.id}
	_ = s.call(func() error { // a closed session has no matches
		found.Count, found.Newest = view.Count(s.core.term, query)
		found.Newest = excerpt(found.Newest, query)
		return nil
	})
	return found
}

// What is saved of a session's scrollback: the newest lines, and fewer if they are this large.
const (
	savedLines = 5000
	savedBytes = 2 << 20
)

// Recent returns a transcript of the newest lines, for Restore. It waits for the session, and fails if that has closed.
func (s *Session) Recent() (transcript []byte, ok bool) {
	err := s.call(func() error {
		s.Unsaved = false
		for lines := savedLines; transcript == nil || len(transcript) > savedBytes; lines /= 2 {
			transcript = s.core.term.AppendTranscript(transcript[:0], lines)
		}
		return nil
	})
	return transcript, err == nil
}

// Restore begins the screen of a session that does not run yet with a transcript from Recent.
func (s *Session) Restore(transcript []byte) error {
	err := errFault
	s.guard(func() { err = s.core.term.LoadTranscript(transcript) })
	return err
}

// Say prints a line of the terminal's own in a session that does not run yet.
func (s *Session) Say(text string) { s.core.say(text) }
