package attention

import (
	"slices"
	"time"
	"unicode/utf8"
)

const (
	// maxMessage is the most bytes kept of a notification: as many as a record's message has.
	maxMessage = 2048

	// maxResults bounds the done and error reasons, which outlive their records.
	maxResults = 256
)

// A Source says how a reason arrived. Scripts are promised these names.
type Source string

// The sources.
const (
	FromBell         Source = "bell"
	FromNotification Source = "notification"
	FromCommand      Source = "command"
	FromStatus       Source = "status"
	FromUser         Source = "user"
)

// A Cause says what happened.
type Cause string

// The causes, most pressing first.
const (
	Block        Cause = "blocked"      // a record is blocked
	Error        Cause = "error"        // a record reported an error
	Failed       Cause = "failed"       // a command failed; as pressing as Error
	Notification Cause = "notification" // OSC 9, 99 or 777
	Done         Cause = "done"         // a record reported success
	Finished     Cause = "finished"     // a long command succeeded; as pressing as Done
	Bell         Cause = "bell"         // BEL
	Unread       Cause = "unread"       // the user's own mark
)

func (c Cause) describe() (rank int, source Source, words string) {
	switch c {
	case Block:
		return 5, FromStatus, "Waiting for you"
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
	}
	return 0, FromUser, "Marked as unread"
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
	_, _, words := r.Cause.describe()
	return words
}

// A reason is one unseen event.
type reason struct {
	Cause   Cause     `json:"cause"`
	Record  string    `json:"record,omitempty"` // its id, for Block, Error and Done
	Message string    `json:"message,omitempty"`
	Since   time.Time `json:"since"`
	Order   uint64    `json:"order"`
}

// reasons holds the unseen events, oldest first.
type reasons struct {
	List  []reason `json:"list,omitempty"`
	Clock uint64   `json:"clock"` // orders reasons and blocks; times can be equal
}

func (rs *reasons) tick() uint64 {
	rs.Clock++
	return rs.Clock
}

// add puts r in the place of the last reason like it, whose wait it continues. But an alert
// from before the newest block stays, because it must outlast that block and r must not.
// So there are two alerts at most for each block, and two more.
func (rs *reasons) add(r reason, newestBlock uint64) {
	r.Order = rs.tick()
	if i := rs.find(r.Cause, r.Record); i >= 0 && (!r.Cause.alert() || rs.List[i].Order > newestBlock) {
		r.Since = rs.List[i].Since
		rs.List = append(rs.List[:i], rs.List[i+1:]...)
	}
	rs.List = append(rs.List, r)
	if r.Cause.result() && len(rs.List) > maxResults {
		rs.trimResults()
	}
}

// trimResults forgets the oldest done, or failing that the oldest error, if there are too many.
func (rs *reasons) trimResults() {
	count, victim := 0, -1
	for i := range rs.List {
		if cause := rs.List[i].Cause; cause.result() {
			count++
			if victim < 0 || cause == Done && rs.List[victim].Cause == Error {
				victim = i
			}
		}
	}
	if count > maxResults {
		rs.List = slices.Delete(rs.List, victim, victim+1)
	}
}

// find returns the index of the newest such reason, or -1.
func (rs *reasons) find(cause Cause, record string) int {
	for i := len(rs.List) - 1; i >= 0; i-- {
		if r := &rs.List[i]; r.Cause == cause && r.Record == record {
			return i
		}
	}
	return -1
}

func (rs *reasons) withdraw(match func(reason) bool) {
	rs.List = slices.DeleteFunc(rs.List, match)
}

// shown returns the most pressing reason, the newest among equals.
func (rs *reasons) shown() Reason {
	var shown Reason
	best := -1
	for _, r := range rs.List {
		rank, source, _ := r.Cause.describe()
		if rank < best {
			continue
		}
		if rank == best && shown.Since.Before(r.Since) {
			r.Since = shown.Since
		}
		best, shown = rank, Reason{Source: source, Message: r.Message, Cause: r.Cause, Since: r.Since}
	}
	return shown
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
