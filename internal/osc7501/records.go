package osc7501

import (
	"cmp"
	"encoding/json"
	"iter"
	"slices"
	"strings"
)

// MaxRecords is how many records a session keeps. A new one evicts the least recently updated.
const MaxRecords = 256

// Records is one session's records, one for each id. The zero value is empty.
type Records struct {
	entries []*entry // sorted by id
	clock   uint64   // counts updates
}

type entry struct {
	Record
	updated uint64
}

func byAge(a, b *entry) int { return cmp.Compare(a.updated, b.updated) }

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

// CompareAge orders two ids as a sort needs, the less recently updated first.
func (rs *Records) CompareAge(a, b string) int {
	i, foundA := rs.find(a)
	j, foundB := rs.find(b)
	if !foundA || !foundB {
		return 0
	}
	return byAge(rs.entries[i], rs.entries[j])
}

// All yields the records as they were reported, sorted by id.
func (rs *Records) All() iter.Seq[Record] {
	return func(yield func(Record) bool) {
		for _, e := range rs.entries {
			if !yield(e.Record) {
				return
			}
		}
	}
}

// List returns the records as they are shown: sorted by id, and each without an app given
// its nearest ancestor's. The list is never nil.
func (rs *Records) List() []Record {
	list := make([]Record, 0, len(rs.entries))
	for r := range rs.All() {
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
		return rs.Drop(func(old Record) bool { return old.ID == r.ID || Beneath(old.ID, r.ID) })
	}
	rs.clock++
	i, ok := rs.find(r.ID)
	if ok {
		*rs.entries[i] = entry{r, rs.clock}
		return nil
	}
	rs.entries = slices.Insert(rs.entries, i, &entry{r, rs.clock})
	if len(rs.entries) <= MaxRecords {
		return nil
	}
	oldest := slices.MinFunc(rs.entries, byAge)
	i, _ = rs.find(oldest.ID)
	rs.entries = slices.Delete(rs.entries, i, i+1)
	return []Record{oldest.Record}
}

// Drop removes the records that match, and returns them.
func (rs *Records) Drop(match func(Record) bool) (removed []Record) {
	rs.entries = slices.DeleteFunc(rs.entries, func(e *entry) bool {
		if !match(e.Record) {
			return false
		}
		removed = append(removed, e.Record)
		return true
	})
	return removed
}

// MarshalJSON saves the records least recently updated first, so that eviction carries over.
func (rs Records) MarshalJSON() ([]byte, error) {
	var list []Record
	for _, e := range slices.SortedFunc(slices.Values(rs.entries), byAge) {
		list = append(list, e.Record)
	}
	return json.Marshal(list)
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
