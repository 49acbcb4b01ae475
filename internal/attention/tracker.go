// Package attention decides whether a session needs its user.
//
// The session forwards what its program prints and what its user does to a [Tracker], with
// the time, and reads back a [Summary]. Two things matter: a session that waits always
// shows it, and a dot never appears for nothing.
package attention

import (
	"encoding/json"
	"fmt"
	"time"

	"boringterminal/internal/osc7501"
)

// A Tracker follows one session's events. The zero value is an idle, unfocused session.
// It is not safe for concurrent use.
type Tracker struct {
	// LongCommand is how long a command must run for its success to earn a dot.
	// Zero means never. It is a setting, so it is not saved.
	LongCommand time.Duration
	// Silence is how long a command that never reports must be quiet to earn a dot. Likewise.
	Silence time.Duration

	s       state
	changes uint64
}

// state is all that a Tracker knows. It is saved as JSON, and so read by other
// versions: add fields whose zero value is harmless, and never rename one.
type state struct {
	Version  int     `json:"version"`
	Focused  bool    `json:"focused,omitempty"`
	Exited   bool    `json:"exited,omitempty"`
	ExitCode int     `json:"exit_code,omitempty"`
	Awaiting awaited `json:"awaiting,omitempty"`
	Reasons  reasons `json:"reasons,omitzero"`
	Shell    shell   `json:"shell,omitzero"`
	Status   status  `json:"status,omitzero"`
	Quiet    quiet   `json:"quiet,omitzero"`
}

// stateVersion changes only when an older version would misread the state.
const stateVersion = 1

// MarshalJSON saves the whole state, records included.
func (t Tracker) MarshalJSON() ([]byte, error) {
	t.s.Version = stateVersion
	return json.Marshal(t.s)
}

// UnmarshalJSON restores what MarshalJSON saved. After an error the Tracker is unchanged.
func (t *Tracker) UnmarshalJSON(data []byte) error {
	var s state
	if err := json.Unmarshal(data, &s); err != nil {
		return fmt.Errorf("attention state: %w", err)
	}
	if s.Version != stateVersion {
		return fmt.Errorf("attention state has version %d, and this program reads %d", s.Version, stateVersion)
	}
	t.s = s
	t.changes++
	return nil
}

// Changes returns a number that grows whenever the summary or the records may have changed,
// so that a caller can skip reading them.
func (t *Tracker) Changes() uint64 { return t.changes }

// Bell takes a BEL.
func (t *Tracker) Bell(now time.Time) {
	t.raise(reason{Cause: Bell, Since: now})
}

// Notify takes an OSC 9, 99 or 777 notification. A title and a body are joined by the caller.
func (t *Tracker) Notify(message string, now time.Time) {
	message = shorten(message, maxMessage)
	t.raise(reason{Cause: Notification, Message: message, Since: now})
	t.s.Status.Notified = true
	t.lend(message, now)
}

// Exit takes the end of the session's process, after its last output. A signal counts as
// 128 plus its number.
func (t *Tracker) Exit(code int, now time.Time) {
	t.responded()
	t.s.Exited, t.s.ExitCode = true, code
	t.endProgram()
	// A shell that exits repeats its last command's code.
	afterStop := stopped(code) && code == t.s.Shell.LastCode
	if t.s.Shell.failed(code) && !afterStop {
		t.raise(reason{Cause: Failed, Message: fmt.Sprintf("exit %d", code), Since: now})
	}
	t.s.Shell.Running = false
}

// recalled files a reason from before a restart under an id that no record can have, so that
// nothing which the new shell does withdraws it.
const recalled = "/"

// Recall gives a restored session the reason that was unseen when its service ended.
func (t *Tracker) Recall(r Reason) {
	if r.Source != "" {
		t.raise(reason{Cause: r.Cause, Record: recalled, Message: shorten(r.Message, maxMessage), Since: r.Since})
	}
}

// Restart forgets all about the session's process, which another is taking the place of.
func (t *Tracker) Restart() {
	t.changes++
	t.s = state{Focused: t.s.Focused, Reasons: reasons{clock: t.s.Reasons.clock}}
}

// raise adds a reason, unless the user is looking.
func (t *Tracker) raise(r reason) {
	t.responded()
	if !t.s.Focused {
		t.s.Reasons.add(r, t.s.Status.newestBlock())
	}
}

// responded notes that the program did something that a script may be waiting for.
func (t *Tracker) responded() {
	t.changes++
	t.s.Awaiting = nothing
}

// Records returns the session's OSC 7501 records, sorted by id with apps inherited. The
// list is a copy, and never nil.
func (t *Tracker) Records() []osc7501.Record { return t.s.Status.Records.List() }
