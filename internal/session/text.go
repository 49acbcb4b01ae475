package session

import (
	"fmt"
	"slices"
	"strings"

	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// askText is ask for work that answers with text.
func (s *Session) askText(need need, work func() (string, error), answer func(string, error)) {
	var text string
	s.ask(need, func() (err error) {
		text, err = work()
		return err
	}, func(err error) { answer(text, err) })
}

// Read answers with some of the session's text. Soft-wrapped lines are joined, each line ends with
// a newline, and the empty ones at the bottom are left out.
func (s *Session) Read(get wire.Get, answer func(string, error)) {
	s.askText(needNothing, func() (string, error) {
		switch {
		case get.LastOutput:
			return s.core.lastOutput(s.id, get.Lines)
		case get.Lines > 0:
			return s.core.term.NewestLines(get.Lines), nil
		}
		return s.core.term.Contents(get.History), nil
	}, answer)
}

const outputCut = "[The start of this output has scrolled away.]\n"

// lastOutput returns what the last command printed, or if limit is positive at most so many lines of it.
func (c *core) lastOutput(id wire.ID, limit int) (string, error) {
	text, cut := c.term.LastOutput()
	if text == "" && !c.tracker.MarksCommands() {
		return "", fmt.Errorf("no shell marks the commands of session %d, so their output cannot be told apart; use --lines", id)
	}
	if text != "" {
		text += "\n"
	}
	if lines := slices.Collect(strings.Lines(text)); 0 < limit && limit <= len(lines) {
		return strings.Join(lines[len(lines)-limit:], ""), nil
	}
	if cut {
		return outputCut + text, nil
	}
	return text, nil
}

// Search returns how often query occurs in the screen and history. It waits for the session, and
// finds nothing in one that is closed or does not answer.
func (s *Session) Search(query wire.Query) wire.Matches {
	found, _ := call(s, needNothing, func() (wire.Matches, error) {
		if query.Regexp {
			count, newest, at := view.CountRegexp(s.core.term, query.Text)
			return wire.Matches{Count: count, Newest: excerpt(newest, newest[at:])}, nil
		}
		count, newest := view.Count(s.core.term, query.Text)
		return wire.Matches{Count: count, Newest: excerpt(newest, query.Text)}, nil
	})
	found.ID = s.id
	return found
}

// What is saved of a session's scrollback: the newest lines, and fewer if they are this large.
const (
	savedLines = 5000
	savedBytes = 2 << 20
)

// Recent returns a transcript of the newest lines, for Restore. It waits for the session, and
// fails if that is closed or does not answer.
func (s *Session) Recent() (transcript []byte, ok bool) {
	transcript, err := call(s, needNothing, func() (transcript []byte, _ error) {
		s.memory.unsaved = false
		for lines := savedLines; transcript == nil || len(transcript) > savedBytes; lines /= 2 {
			transcript = s.core.term.AppendTranscript(transcript[:0], lines)
		}
		return transcript, nil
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
