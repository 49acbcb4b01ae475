package attention

import (
	"cmp"
	"time"

	"boringterminal/internal/osc7501"
)

// A State is what a session is doing, in the words of the command line.
type State string

// The states. Exited beats NeedsYou, which beats the rest.
const (
	Idle     State = "idle"
	Working  State = "working"
	NeedsYou State = "needs-you"
	Exited   State = "exited"
)

// A Summary is what the sidebar, the inbox and scripts know of a session. It can be
// compared with ==, and embedded in a session's JSON.
type Summary struct {
	State   State  `json:"state"`
	Blocked bool   `json:"blocked"`         // some record is blocked, seen or not
	Reason  Reason `json:"reason,omitzero"` // the most pressing; zero when there is no dot

	BlockedSince time.Time       `json:"blocked_since,omitzero"` // of the oldest block
	Progress     osc7501.Percent `json:"progress,omitzero"`      // from OSC 9;4

	// Block identifies what is being asked: it changes whenever a block begins, ends or asks
	// something new, so an answer that carries it cannot reach another question. Zero unless Blocked.
	Block uint64 `json:"block,omitempty"`
	// Question is what the newest block asks, in a program's own text where it gave any.
	Question string `json:"question,omitempty"`
	// AwaitsPassword says that the session has stopped at a password prompt, seen or not.
	AwaitsPassword bool `json:"awaits_password,omitempty"`

	// WorkingSince is when the work in progress began, whatever dot hides it. Zero at rest.
	WorkingSince time.Time `json:"working_since,omitzero"`
	// Unreported says that a command runs which has sent no status, progress or notification.
	Unreported bool `json:"unreported,omitempty"`
}

// Dot reports whether the session has an unseen reason. An exited session can.
func (s Summary) Dot() bool { return s.Reason.Source != "" }

// Ring reports whether the session's block or password prompt has been seen but not answered.
func (s Summary) Ring() bool { return (s.Blocked || s.AwaitsPassword) && !s.Dot() }

// Since returns when the session began to wait, or the zero time if it has neither dot nor ring.
func (s Summary) Since() time.Time {
	if s.Dot() {
		return s.Reason.Since
	}
	return s.BlockedSince
}

// ByUrgency orders sessions for a stable sort: unseen blocks, other dots, rings, the rest;
// and among equals the longest wait first.
func ByUrgency(a, b Summary) int {
	return cmp.Or(cmp.Compare(b.urgency(), a.urgency()), a.Since().Compare(b.Since()))
}

func (s Summary) urgency() int {
	switch {
	case s.Reason.Cause == Block, s.Reason.Cause == Password:
		return 3
	case s.Dot():
		return 2
	case s.Ring():
		return 1
	}
	return 0
}

// Summary returns the session's present state.
func (t *Tracker) Summary() Summary {
	st, sh := &t.s.Status, &t.s.Shell
	s := Summary{State: Idle, Reason: t.s.Reasons.shown(), Progress: st.Progress}
	if since := t.s.Quiet.PasswordSince; !since.IsZero() {
		s.AwaitsPassword, s.BlockedSince, s.Question = true, since, Password.words()
	}
	if len(st.Blocks) > 0 {
		newest := st.Blocks[len(st.Blocks)-1]
		s.Blocked, s.BlockedSince, s.Block = true, st.Blocks[0].Since, max(st.Asked, newest.Order)
		s.Question = cmp.Or(st.messageOf(st.Records.Get(newest.ID)), Block.words())
	}
	switch {
	case st.busy():
		s.State, s.WorkingSince = Working, st.BusySince
	case sh.Running && !st.Spoke:
		s.State, s.WorkingSince, s.Unreported = Working, sh.Started, !st.Notified
	}
	switch {
	case t.s.Exited:
		s.State = Exited
	case s.Dot():
		s.State = NeedsYou
	}
	return s
}

// Blocked is the summary's, at less cost.
func (t *Tracker) Blocked() bool { return len(t.s.Status.Blocks) > 0 }

// AskedAt returns when the newest question was put.
func (t *Tracker) AskedAt() time.Time { return t.s.Status.AskedAt }

// Ready reports whether the program in front has reported a status or shown a marked prompt.
func (t *Tracker) Ready() bool { return t.AtPrompt() || t.s.Status.Spoke && !t.s.Status.Left }

// Running reports whether the shell is between an OSC 133 C and the next D or A, whatever
// the records say.
func (t *Tracker) Running() bool { return t.s.Shell.Running }
