package osc7501

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"
)

// MaxRecords is how many records a session keeps. A new one evicts the least recently updated.
const MaxRecords = 256

// Records is one session's records, one for each id. The zero value is empty.
// No report makes it look at more records than it changes.
type Records struct {
	entries        []*entry // sorted by id
	oldest, newest *entry   // the same entries, linked in the order of their updates
	busy, results  int
}

type entry struct {
	Record
	older, newer *entry
}

func (rs *Records) find(id string) (int, bool) {
	return slices.BinarySearchFunc(rs.entries, id, func(e *entry, id string) int {
		return strings.Compare(e.ID, id)
	})
}

// Len returns the number of records.
func (rs *Records) Len() int { return len(rs.entries) }

// Get returns the record as it was reported, or a record with an empty State if there is none.
func (rs *Records) Get(id string) Record {
	if i, ok := rs.find(id); ok {
		return rs.entries[i].Record
	}
	return Record{}
}

// Busy returns the number of working and blocked records.
func (rs *Records) Busy() int { return rs.busy }

// Results returns the number of done and error records.
func (rs *Records) Results() int { return rs.results }

// All yields the records as they were reported, the least recently updated first.
func (rs *Records) All() iter.Seq[Record] {
	return func(yield func(Record) bool) {
		for e := rs.oldest; e != nil && yield(e.Record); {
			e = e.newer
		}
	}
}

// List returns the records as they are shown: sorted by id, and each without an app given
// its nearest ancestor's. The list is never nil.
func (rs *Records) List() []Record {
	list := make([]Record, 0, len(rs.entries))
	for _, e := range rs.entries {
		r := e.Record
		for id := r.ID; r.App == "" && id != Root; {
			id = Parent(id)
			r.App = rs.Get(id).App
		}
		list = append(list, r)
	}
	return list
}

// Apply carries out a report, and returns the records that it cleared or evicted.
func (rs *Records) Apply(r Record) (removed []Record) {
	if r.State == Clear {
		return rs.clear(r.ID)
	}
	i, ok := rs.find(r.ID)
	if ok {
		rs.unlink(rs.entries[i])
	} else {
		rs.entries = slices.Insert(rs.entries, i, new(entry))
	}
	rs.entries[i].Record = r
	rs.link(rs.entries[i])
	if len(rs.entries) > MaxRecords {
		i, _ = rs.find(rs.oldest.ID)
		return rs.remove(i, i+1)
	}
	return nil
}

func (rs *Records) clear(id string) []Record {
	if id == Root {
		return rs.remove(0, len(rs.entries))
	}
	first, _ := rs.find(id + "/")
	end, _ := rs.find(id + "0") // the character after the slash
	removed := rs.remove(first, end)
	if i, ok := rs.find(id); ok {
		removed = append(removed, rs.remove(i, i+1)...)
	}
	return removed
}

func (rs *Records) remove(first, end int) (removed []Record) {
	for _, e := range rs.entries[first:end] {
		rs.unlink(e)
		removed = append(removed, e.Record)
	}
	rs.entries = slices.Delete(rs.entries, first, end)
	return removed
}

// Drop removes the records that match, and returns them.
func (rs *Records) Drop(match func(*Record) bool) (removed []Record) {
	rs.entries = slices.DeleteFunc(rs.entries, func(e *entry) bool {
		if !match(&e.Record) {
			return false
		}
		rs.unlink(e)
		removed = append(removed, e.Record)
		return true
	})
	return removed
}

// link makes e the newest, and counts it.
func (rs *Records) link(e *entry) {
	e.older, e.newer = rs.newest, nil
	if rs.newest == nil {
		rs.oldest = e
	} else {
		rs.newest.newer = e
	}
	rs.newest = e
	rs.count(e.State, +1)
}

func (rs *Records) unlink(e *entry) {
	if e.older == nil {
		rs.oldest = e.newer
	} else {
		e.older.newer = e.newer
	}
	if e.newer == nil {
		rs.newest = e.older
	} else {
		e.newer.older = e.older
	}
	rs.count(e.State, -1)
}

func (rs *Records) count(s State, change int) {
	switch {
	case s.Busy():
		rs.busy += change
	case s.Result():
		rs.results += change
	}
}

// MarshalJSON saves the records least recently updated first, so that eviction carries over.
func (rs Records) MarshalJSON() ([]byte, error) {
	return json.Marshal(slices.Collect(rs.All()))
}

// UnmarshalJSON restores what MarshalJSON saved.
func (rs *Records) UnmarshalJSON(data []byte) error {
	var list []Record
	if err := json.Unmarshal(data, &list); err != nil {
		return err
	}
	*rs = Records{}
	for _, r := range list {
		if err := r.check(); err != nil {
			return err
		}
		rs.Apply(r)
	}
	return nil
}
