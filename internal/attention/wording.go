package attention

import (
	"cmp"
	"time"

	"boringterminal/internal/osc7501"
)

// borrowWindow is how near a notification must be, on either side, to give its text to a report
// that has none. Some agents say what they want in one sequence, and that they wait in the other.
const borrowWindow = 2 * time.Second

// wording is the two halves that may yet be paired.
type wording struct {
	Spare    spare    `json:"spare,omitzero"`
	Wordless wordless `json:"wordless,omitzero"`
}

// spare is the last notification, until a report follows it.
type spare struct {
	Message string    `json:"message"`
	At      time.Time `json:"at"`
}

// wordless is the last report with no message.
type wordless struct {
	ID string `json:"id"`
	// Until is when a notification would be too late, or further off than the one that it has.
	Until time.Time `json:"until"`
}

func wantsWords(r osc7501.Record) bool {
	return r.Msg == "" && (r.State == osc7501.Blocked || r.State.Result())
}

// borrow takes a report that says something new, and gives it the notification before it if it needs one.
func (st *status) borrow(r osc7501.Record, now time.Time) {
	st.setBorrowed(r.ID, "")
	if wantsWords(r) {
		gap := min(now.Sub(st.Spare.At), borrowWindow+1)
		if gap <= borrowWindow {
			st.setBorrowed(r.ID, st.Spare.Message)
		}
		st.Wordless = wordless{r.ID, now.Add(gap)}
	}
	if wantsWords(r) || r.ID == osc7501.Root {
		st.Spare = spare{}
	}
}

// lend gives a notification to the report before it if that needs one, and else keeps it for the next.
func (t *Tracker) lend(message string, now time.Time) {
	st := &t.s.Status
	r := st.Records.Get(st.Wordless.ID)
	if !wantsWords(r) || !now.Before(st.Wordless.Until) {
		st.Spare = spare{message, now}
		return
	}
	st.wording = wording{}
	st.setBorrowed(r.ID, message)
	t.s.Reasons.reword(causeOf(r), r.ID, st.messageOf(r))
}

func (st *status) setBorrowed(id, message string) {
	if n := st.Notes[id]; n.Borrowed != message {
		n.Borrowed = message
		st.Notes[id] = n
	}
}

// messageOf returns the best words that there are for a record, which may be none.
func (st *status) messageOf(r osc7501.Record) string {
	return cmp.Or(r.Msg, st.Notes[r.ID].Borrowed, r.Title, kindInWords(r.Kind))
}

func kindInWords(kind osc7501.Kind) string {
	switch kind {
	case osc7501.Permission:
		return "Needs permission"
	case osc7501.Question:
		return "Has a question"
	case osc7501.Auth:
		return "Needs you to sign in"
	}
	return ""
}
