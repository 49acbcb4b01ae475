package attention

import "time"

const (
	// passwordQuiet is how long a password prompt must stand. A script that merely turns echo off prints on.
	passwordQuiet = time.Second
	// minPrinting is how long output must go on for its end to mean something. An echo or a redraw is shorter.
	minPrinting = time.Second
	// redrawTime is how long a program takes to answer a change of size or focus.
	redrawTime = 500 * time.Millisecond
)

// quiet follows programs that wait without saying so.
type quiet struct {
	// PrintedAt is zero from an Enter until the next output.
	PrintedAt time.Time `json:"printed_at,omitzero"`
	// Until RedrawEnds, output is taken for a redraw. LastOutput is the last that was not.
	RedrawEnds time.Time `json:"redraw_ends,omitzero"`
	LastOutput time.Time `json:"last_output,omitzero"`
	// FirstOutput began the run of output that the user has yet to see the end of, or is zero.
	FirstOutput   time.Time `json:"first_output,omitzero"`
	Silent        bool      `json:"silent,omitempty"` // that run's end has been raised
	PasswordSince time.Time `json:"password_since,omitzero"`
}

// A Scene is what only the session can tell of the program in front.
type Scene struct {
	// Command says that it is not the user's shell at a prompt.
	Command bool
	// PasswordPrompt says that lines are read without echo, and that the cursor stands after text.
	PasswordPrompt bool
}

// ExpectRedraw says that the program has been told of a change that it may draw, with nothing new to say.
func (t *Tracker) ExpectRedraw(now time.Time) { t.s.Quiet.RedrawEnds = now.Add(redrawTime) }

// Output says that the program has printed something.
func (t *Tracker) Output(now time.Time) {
	q := &t.s.Quiet
	q.PrintedAt = now
	if now.Before(q.RedrawEnds) {
		return
	}
	unseen := q.Silent && t.withdraw(Silence)
	if q.FirstOutput.IsZero() || !unseen && (q.Silent || now.Sub(q.LastOutput) >= t.Silence) {
		q.FirstOutput = now
	}
	q.LastOutput, q.Silent = now, false
}

// Watch raises and withdraws the reasons that come of a program's saying nothing. Call it a second
// after output ends, when [Tracker.Due] says, and now and then while the summary awaits a password.
func (t *Tracker) Watch(scene Scene, now time.Time) {
	q := &t.s.Quiet
	switch {
	case !scene.PasswordPrompt || t.s.Exited:
		t.endPassword()
	case q.PasswordSince.IsZero() && !q.PrintedAt.IsZero() && now.Sub(q.PrintedAt) >= passwordQuiet:
		q.PasswordSince = now
		t.raise(reason{Cause: Password, Since: now})
	}
	switch at := t.Due(); {
	case at.IsZero() || now.Before(at):
	case scene.Command:
		q.Silent = true
		t.raise(reason{Cause: Silence, Since: now})
	default:
		q.FirstOutput = time.Time{}
	}
}

// Due returns when silence will have lasted long enough for a dot, or zero if it cannot earn one.
func (t *Tracker) Due() time.Time {
	q, st := &t.s.Quiet, &t.s.Status
	printed := !q.FirstOutput.IsZero() && q.LastOutput.Sub(q.FirstOutput) >= minPrinting
	if t.Silence <= 0 || !printed || q.Silent || st.Spoke && !st.Left || st.Notified || t.s.Exited {
		return time.Time{}
	}
	return q.LastOutput.Add(t.Silence)
}

// resetQuiet forgets the output so far, whose end is no longer news.
func (t *Tracker) resetQuiet() {
	q := &t.s.Quiet
	if q.Silent {
		t.withdraw(Silence)
	}
	q.FirstOutput, q.Silent = time.Time{}, false
}

// entered takes what a key has entered. A line answers a password prompt, and only new output makes another.
func (t *Tracker) entered(line awaited) {
	if line != nothing {
		t.s.Quiet.PrintedAt = time.Time{}
		t.endPassword()
	}
}

func (t *Tracker) endPassword() {
	if q := &t.s.Quiet; !q.PasswordSince.IsZero() {
		q.PasswordSince = time.Time{}
		t.withdraw(Password)
	}
}

// withdraw removes a reason that has no record, and reports whether it stood.
func (t *Tracker) withdraw(cause Cause) bool {
	t.changes++
	return t.s.Reasons.withdraw(cause, "")
}
