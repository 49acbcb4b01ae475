package osc7577

import (
	"cmp"
	"slices"
	"time"
)

const (
	// maxRecords bounds a session's owners.
	maxRecords = 16
	// Grace is how long a record outlasts its owner. A shutdown ends programs just before their terminal.
	Grace = 2 * time.Second
)

// A Record is an owner's latest report, and what is known of the owner.
type Record struct {
	Report
	// Ancestors are the processes that the owner descended from when it reported.
	Ancestors []int `json:"ancestors,omitempty"`
	// OwnerDir is its real folder when last seen.
	OwnerDir string `json:"owner_dir,omitempty"`
	// Ended is when it was first found gone.
	Ended time.Time `json:"ended,omitzero"`
}

// Dir returns the folder to resume in.
func (r Record) Dir() string { return cmp.Or(r.Cwd, r.OwnerDir) }

// Records is one session's, least recently updated first. An owner that has cleared its command
// keeps a record with none, so that an older report cannot bring the command back.
type Records []Record

// Apply takes a report, with the ancestors and the folder of its owner. The caller has made sure
// that the owner is a live process of the session.
func (rs *Records) Apply(report Report, ancestors []int, dir string) {
	replaced := slices.IndexFunc(*rs, func(r Record) bool { return r.PID == report.PID })
	if replaced >= 0 && report.Time < (*rs)[replaced].Time {
		return
	}
	if replaced < 0 && len(*rs) >= maxRecords {
		// A standing record is never dropped for a new one: it may be the ancestor's, which wins.
		replaced = slices.IndexFunc(*rs, func(r Record) bool { return len(r.Argv) == 0 || !r.Ended.IsZero() })
		if replaced < 0 {
			return
		}
	}
	if replaced >= 0 {
		*rs = slices.Delete(*rs, replaced, replaced+1)
	}
	*rs = append(*rs, Record{Report: report, Ancestors: ancestors, OwnerDir: dir})
}

// Sweep asks after each owner, and drops the records of those that have been gone for Grace.
// It returns when the next is due to be dropped, or zero.
func (rs *Records) Sweep(now time.Time, owner func(pid int) (dir string, alive bool)) (due time.Time) {
	*rs = slices.DeleteFunc(*rs, func(r Record) bool { return !r.Ended.IsZero() && now.Sub(r.Ended) >= Grace })
	for i := range *rs {
		r := &(*rs)[i]
		if r.Ended.IsZero() {
			dir, alive := owner(r.PID)
			if alive {
				r.OwnerDir = cmp.Or(dir, r.OwnerDir)
				continue
			}
			r.Ended = now
		}
		if end := r.Ended.Add(Grace); due.IsZero() || end.Before(due) {
			due = end
		}
	}
	return due
}

// Best returns the record to offer: the newest whose owner has no ancestor with a command.
func (rs Records) Best() (Record, bool) {
	for _, r := range slices.Backward(rs) {
		outranks := func(other Record) bool { return len(other.Argv) > 0 && slices.Contains(r.Ancestors, other.PID) }
		if len(r.Argv) > 0 && !slices.ContainsFunc(rs, outranks) {
			return r, true
		}
	}
	return Record{}, false
}
