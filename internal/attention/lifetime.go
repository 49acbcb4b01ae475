package attention

import (
	"slices"
	"time"

	"boringterminal/internal/osc7501"
)

// unknownWriter marks a record written since the last call of WrittenBy.
const unknownWriter = -1

// Progress takes an OSC 9;4: its state (0 ends it, 3 has no figure) and percentage.
// It is ignored once the session has sent an OSC 7501 report.
func (t *Tracker) Progress(state, percent int, now time.Time) {
	st := &t.s.Status
	if st.Reported || state < 0 || state > 4 {
		return
	}
	t.responded()
	if state != 0 {
		t.spoke(now)
	}
	st.endProgress()
	st.Progressing = state != 0
	if st.Progressing && state != 3 && percent >= 0 {
		st.Progress = osc7501.Percent{Value: min(percent, 100), Known: true}
	}
}

func (st *status) endProgress() {
	st.Progressing, st.Progress = false, osc7501.Percent{}
}

// Reset takes RIS, which drops every record and lets OSC 9;4 count again. A command that
// runs, reset(1) for one, is still running.
func (t *Tracker) Reset() {
	t.changes++
	t.forget(t.s.Status.Records.Apply(osc7501.Record{State: osc7501.Clear}))
	t.s.Status = status{}
}

// WrittenBy names the foreground process group that wrote the reports taken since the last
// call: 0 for the shell itself, or when unknown. One call after a batch of output is enough.
func (t *Tracker) WrittenBy(group int) {
	if t.s.Status.Speaker == unknownWriter {
		t.s.Status.Speaker = group
	}
	for id, n := range t.s.Status.Notes {
		if n.Writer == unknownWriter {
			n.Writer = group
			t.s.Status.Notes[id] = n
		}
	}
}

// Writers returns the process groups whose end would change the summary, in order.
func (t *Tracker) Writers() []int {
	var groups []int
	if group := t.s.Status.Speaker; group > 0 {
		groups = append(groups, group)
	}
	for r := range t.s.Status.Records.All() {
		if group := t.s.Status.Notes[r.ID].Writer; group > 0 && !r.State.Result() {
			groups = append(groups, group)
		}
	}
	slices.Sort(groups)
	return slices.Compact(groups)
}

// WriterEnded takes the end of a process group, after its last output. A shell that sends
// no marks gives no other sign that a killed program is no longer blocked.
func (t *Tracker) WriterEnded(group int) {
	if group <= 0 {
		return
	}
	st := &t.s.Status
	t.dropUnfinished(func(id string) bool { return st.Notes[id].Writer == group })
	if st.Speaker == group {
		// Whatever follows it on the command line works until that reports too, unless a result stands.
		st.endProgress()
		st.selfReport = selfReport{Spoke: st.Records.Len() > 0, Left: true}
	}
}

// endProgram drops what was true only while the program ran.
func (t *Tracker) endProgram() {
	t.s.Status.endProgress()
	t.s.Status.selfReport = selfReport{}
	t.resetQuiet()
	t.endPassword()
	t.dropUnfinished(func(string) bool { return true })
}

func (t *Tracker) dropUnfinished(match func(id string) bool) {
	t.changes++
	st := &t.s.Status
	if st.Records.Len() == st.Records.Results() {
		return
	}
	removed := st.Records.Drop(func(r *osc7501.Record) bool { return !r.State.Result() && match(r.ID) })
	t.forget(removed)
	if !slices.ContainsFunc(removed, func(r osc7501.Record) bool { return r.State.Busy() }) {
		return
	}
	// An error whose program has gone must not surface when the next program rests.
	for id, n := range st.Notes {
		if n.Held && !st.busyAbove(id) {
			st.setHeld(id, false)
		}
	}
}

// dropResults removes the done and error records, and reports whether there were any.
func (st *status) dropResults() bool {
	removed := st.Records.Drop(func(r *osc7501.Record) bool { return r.State.Result() })
	if len(removed) == 0 {
		return false
	}
	if st.Answered == nil || len(st.Answered)+len(removed) > osc7501.MaxRecords {
		st.Answered = map[string]result{}
	}
	for _, r := range removed {
		st.Answered[r.ID] = result{r.State, st.Notes[r.ID].Updated}
		delete(st.Notes, r.ID)
	}
	return true
}
