package attention

import (
	"strings"
	"time"
	"unicode/utf8"
)

// maxMessage is the most bytes kept of a notification: as many as a record's message has.
const maxMessage = 2048

// A Source says how a reason arrived. Scripts are promised these names.
type Source string

// The sources.
const (
	FromBell         Source = "bell"
	FromNotification Source = "notification"
	FromCommand      Source = "command"
	FromStatus       Source = "status"
	FromUser         Source = "user"
	FromPassword     Source = "password"
	FromSilence      Source = "silence"
)

// A Cause says what happened.
type Cause string

// The causes, most pressing first.
const (
	Block        Cause = "blocked"      // a record is blocked
	Password     Cause = "password"     // a password prompt waits; as pressing as Block
	Error        Cause = "error"        // a record reported an error
	Failed       Cause = "failed"       // a command failed; as pressing as Error
	Notification Cause = "notification" // OSC 9, 99 or 777
	Done         Cause = "done"         // a record reported success
	Finished     Cause = "finished"     // a long command succeeded; as pressing as Done
	Bell         Cause = "bell"         // BEL
	Silence      Cause = "silence"      // a command that never reports has gone quiet; as pressing as Bell
	Unread       Cause = "unread"       // the user's own mark
)

func (c Cause) describe() (rank int, source Source, words string) {
	switch c {
	case Block:
		return 5, FromStatus, "Waiting for you"
	case Password:
		return 5, FromPassword, "Waiting for a password"
	case Error:
		return 4, FromStatus, "Error"
	case Failed:
		return 4, FromCommand, "Failed"
	case Notification:
		return 3, FromNotification, "Notification"
	case Done:
		return 2, FromStatus, "Done"
	case Finished:
		return 2, FromCommand, "Finished"
	case Bell:
		return 1, FromBell, "Bell"
	case Silence:
		return 1, FromSilence, "Has gone quiet"
	}
	return 0, FromUser, "Marked as unread"
}

func (c Cause) words() string {
	_, _, words := c.describe()
	return words
}

func (c Cause) alert() bool  { return c == Bell || c == Notification }
func (c Cause) result() bool { return c == Done || c == Error }

// A Reason is why a session has a dot. Its Message is a program's text: disarm it before
// showing it.
type Reason struct {
	Source  Source    `json:"source"`
	Message string    `json:"message"`
	Cause   Cause     `json:"cause"`
	Since   time.Time `json:"since,omitzero"` // since when a reason this pressing has stood
}

// Text returns the message, or a word or two for a reason that came without one. It is
// empty for the zero Reason.
func (r Reason) Text() string {
	if r.Message != "" || r.Source == "" {
		return r.Message
	}
	return r.Cause.words()
}

// Outcome splits a command's reason, such as "make test: exit 2" or "make: done in 5m0s".
func (r Reason) Outcome() (command, outcome string, ok bool) {
	at := strings.LastIndex(r.Message, ": ")
	if at <= 0 || r.Source != FromCommand {
		return "", "", false
	}
	return r.Message[:at], r.Message[at+len(": "):], true
}

// shorten cuts text to limit bytes between characters, and marks the cut.
func shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit] + "…"
}
