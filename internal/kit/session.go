package kit

import (
	"cmp"
	"strconv"
	"strings"

	"boringterminal/internal/safetext"
	"boringterminal/internal/wire"
)

// maxLabel is more columns than any label has room for. Cutting first bounds
// the work that a program's long text can cause.
const maxLabel = 240

// Safe returns a program's text as one harmless line of bounded length.
func Safe(text string) string { return safetext.Cut(safetext.Disarm(text), maxLabel) }

// MarkOf returns the mark that a session shows.
func MarkOf(s *wire.Session) Mark {
	switch {
	case s.Dot():
		return Dot
	case s.Ring():
		return Ring
	}
	return NoMark
}

// Exit says how a session's process ended, or is "" while it runs.
func Exit(s *wire.Session) string {
	if s.ExitCode == nil {
		return ""
	}
	return "exit " + strconv.Itoa(*s.ExitCode)
}

// Why says what a session with a dot or a ring is waiting for, unless Exit says as much.
// It is a program's text, whole: disarm it before showing it.
func Why(s *wire.Session) string {
	switch {
	case s.Dot() && s.Reason.Text() != Exit(s):
		return s.Reason.Text()
	case s.Ring():
		return cmp.Or(s.Question, "Waiting for you")
	}
	return ""
}

// linkState says how the link to a host stands, and why if it is down.
func linkState(l wire.Link) string { return Join(Safe(string(l.State)), Safe(l.Error)) }

// Brief returns a program's text short enough to quote in a sentence.
func Brief(text string) string { return safetext.Cut(safetext.Disarm(text), 32) }

// BriefWhy is Why, disarmed, and without a leading "Topic: " that the session's title has said.
func BriefWhy(s *wire.Session) string {
	why := Why(s)
	if topic, rest, ok := strings.Cut(why, ": "); ok && strings.HasSuffix(s.Title, topic) {
		why = rest
	}
	return Safe(why)
}
