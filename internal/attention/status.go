package attention

import (
	"maps"
	"slices"
	"time"

	"boringterminal/internal/osc7501"
)

// repeatWindow is how long a repeated result only updates its message:
// agents report done a second time, with a summary, about two seconds later.
const repeatWindow = 10 * time.Second

// status is the OSC 7501 records, and what the rules must remember of each.
type status struct {
	Records osc7501.Records `json:"records"`
	Notes   map[string]note `json:"notes,omitempty"`  // by id, one for each record
	Blocks  []block         `json:"blocks,omitempty"` // one for each blocked record, oldest first

	// Answered holds the results that typing dropped, so that their repeats are known.
	Answered map[string]result `json:"answered,omitempty"`

	// Asked is when, on the reasons' clock, the blocks or their questions last changed.
	Asked uint64 `json:"asked,omitempty"`
	// AskedAt is when the newest question was put.
	AskedAt time.Time `json:"asked_at,omitzero"`
	// BusySince is when the records or progress last went from rest to work.
	BusySince time.Time `json:"busy_since,omitzero"`

	selfReport
	wording
	Reported bool `json:"reported,omitempty"` // since RIS; it silences OSC 9;4

	Progressing bool            `json:"progressing,omitempty"` // OSC 9;4
	Progress    osc7501.Percent `json:"progress,omitzero"`
}

// selfReport is what the running command has said of itself, since the last OSC 133 C or A.
type selfReport struct {
	Spoke    bool `json:"root_is_current,omitempty"` // it has reported a status or shown progress
	Speaker  int  `json:"speaker,omitempty"`         // the process group that last did: see WrittenBy
	Left     bool `json:"left,omitempty"`            // that group has ended
	Worked   bool `json:"worked,omitempty"`          // it has reported working
	Notified bool `json:"notified,omitempty"`
}

type note struct {
	Updated  time.Time `json:"updated"`
	Writer   int       `json:"writer,omitempty"`   // see WrittenBy
	Held     bool      `json:"held,omitempty"`     // an error that waits for a busy ancestor
	Borrowed string    `json:"borrowed,omitempty"` // a notification's text, for a record with none
}

type block struct {
	ID    string    `json:"id"`
	Since time.Time `json:"since"`
	Order uint64    `json:"order"` // on the reasons' clock
}

type result struct {
	State osc7501.State `json:"state"`
	At    time.Time     `json:"at"`
}

// Report takes the body of an OSC 7501 sequence, and reports whether it was valid.
// It keeps no reference to body.
func (t *Tracker) Report(body []byte, now time.Time) bool {
	r, ok := osc7501.Parse(body)
	if !ok {
		return false
	}
	st := &t.s.Status
	old := st.Records.Get(r.ID)
	repeated := r.State.Result() && st.repeats(old, r, now)
	// A program that says when it works has not answered a line by repeating its last result.
	t.changes++
	if !repeated || !st.Worked {
		t.responded()
	}
	t.spoke(now)
	st.Reported, st.Worked = true, st.Worked || r.State == osc7501.Working
	st.endProgress()

	t.forget(st.Records.Apply(r))
	if r.State == osc7501.Clear {
		maps.DeleteFunc(st.Answered, func(id string, _ result) bool { return id == r.ID || osc7501.Beneath(id, r.ID) })
		return true
	}
	st.note(r, repeated, now)
	if !repeated && !sameQuestion(old, r) {
		st.borrow(r, now)
	}

	if old.State == osc7501.Blocked && r.State != osc7501.Blocked {
		t.endBlock(r.ID)
	}
	switch {
	case r.State == osc7501.Blocked:
		t.block(old, r, now)
	case repeated:
		t.s.Reasons.reword(causeOf(r), r.ID, st.messageOf(r))
	case r.State.Result():
		t.finish(r, now)
	case r.State == old.State:
	case r.State == osc7501.Working:
		t.resume(r.ID)
	case old.State != "":
		t.releaseErrors(r.ID, now)
	}
	return true
}

// spoke comes before a report or progress takes effect.
func (t *Tracker) spoke(now time.Time) {
	st := &t.s.Status
	if !st.busy() {
		st.BusySince = now
	}
	st.Spoke, st.Speaker, st.Left = true, unknownWriter, false
	t.resetQuiet()
}

// repeats reports whether the result r says nothing new.
func (st *status) repeats(old, r osc7501.Record, now time.Time) bool {
	last := result{old.State, st.Notes[r.ID].Updated}
	if old.State == "" {
		last = st.Answered[r.ID]
	}
	return old == r || last.State == r.State && now.Sub(last.At) <= repeatWindow
}

// note remembers that r was written now.
func (st *status) note(r osc7501.Record, repeated bool, now time.Time) {
	if st.Notes == nil {
		st.Notes = map[string]note{}
	}
	old := st.Notes[r.ID]
	st.Notes[r.ID] = note{Updated: now, Writer: unknownWriter, Held: repeated && old.Held, Borrowed: old.Borrowed}
	delete(st.Answered, r.ID)
}

func (t *Tracker) block(old, r osc7501.Record, now time.Time) {
	if sameQuestion(old, r) {
		return
	}
	st := &t.s.Status
	st.Asked, st.AskedAt = t.s.Reasons.tick(), now
	if old.State != osc7501.Blocked {
		st.Blocks = append(st.Blocks, block{r.ID, now, st.Asked})
	}
	t.raiseRecord(r, now)
}

func sameQuestion(old, r osc7501.Record) bool {
	return old.State == osc7501.Blocked && r.State == osc7501.Blocked && old.Kind == r.Kind && old.Msg == r.Msg
}

// endBlock withdraws a block, and the bells and notifications that announced it.
func (t *Tracker) endBlock(id string) {
	st := &t.s.Status
	i := slices.IndexFunc(st.Blocks, func(b block) bool { return b.ID == id })
	if i < 0 {
		return
	}
	began := st.Blocks[i].Order
	st.Blocks = slices.Delete(st.Blocks, i, i+1)
	st.Asked = t.s.Reasons.tick()
	t.s.Reasons.withdraw(Block, id)
	t.s.Reasons.withdrawAlerts(began)
}

// finish raises a result, unless it is only a step in an ancestor's work.
func (t *Tracker) finish(r osc7501.Record, now time.Time) {
	st := &t.s.Status
	if !st.busyAbove(r.ID) {
		t.raiseRecord(r, now)
	} else if r.State == osc7501.Error {
		st.setHeld(r.ID, true)
	}
}

// releaseErrors raises the errors held beneath a record that has gone idle.
func (t *Tracker) releaseErrors(ancestor string, now time.Time) {
	st := &t.s.Status
	if st.Records.Results() == 0 {
		return
	}
	for r := range st.Records.All() {
		if r.State == osc7501.Error && osc7501.Beneath(r.ID, ancestor) && st.Notes[r.ID].Held && !st.busyAbove(r.ID) {
			st.setHeld(r.ID, false)
			t.raiseRecord(r, now)
		}
	}
}

// resume withdraws what a record makes untrue by going back to work. When that is the root
// the program has moved on, which leaves only other blocks and the user's own mark.
func (t *Tracker) resume(id string) {
	if id == osc7501.Root {
		t.s.Reasons.withdrawAllBut(Block, Password, Unread)
		return
	}
	t.s.Reasons.withdraw(Done, id)
	t.s.Reasons.withdraw(Error, id)
}

// forget lets go of removed records. Their results stay as reasons: agents clear on exit.
func (t *Tracker) forget(removed []osc7501.Record) {
	for _, r := range removed {
		delete(t.s.Status.Notes, r.ID)
		if r.State == osc7501.Blocked {
			t.endBlock(r.ID)
		}
	}
}

func (t *Tracker) raiseRecord(r osc7501.Record, now time.Time) {
	t.raise(reason{Cause: causeOf(r), Record: r.ID, Message: t.s.Status.messageOf(r), Since: now})
}

// causeOf relies on Block, Done and Error being spelled as the records' states are.
func causeOf(r osc7501.Record) Cause { return Cause(r.State) }

func (st *status) setHeld(id string, held bool) {
	if n, ok := st.Notes[id]; ok {
		n.Held = held
		st.Notes[id] = n
	}
}

func (st *status) busyAbove(id string) bool {
	for id != osc7501.Root {
		id = osc7501.Parent(id)
		if st.Records.Get(id).State.Busy() {
			return true
		}
	}
	return false
}

func (st *status) busy() bool { return st.Records.Busy() > 0 || st.Progressing }

func (st *status) newestBlock() uint64 {
	if len(st.Blocks) == 0 {
		return 0
	}
	return st.Blocks[len(st.Blocks)-1].Order
}
