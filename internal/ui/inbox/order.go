package inbox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sahilm/fuzzy"

	"boringterminal/internal/attention"
	"boringterminal/internal/kit"
	"boringterminal/internal/osc7501"
	"boringterminal/internal/wire"
)

// ByUrgency returns the sessions with those that need their user first, and the rest as they were.
func ByUrgency(sessions []*wire.Session) []*wire.Session {
	return slices.SortedStableFunc(slices.Values(sessions), func(a, b *wire.Session) int {
		return attention.ByUrgency(a.Summary, b.Summary)
	})
}

// filter keeps the sessions in which every word of the query matches some one
// field, best first. A word found whole beats one that is scattered, and one in
// the title beats one elsewhere; equals keep their order.
func filter(sessions []*wire.Session, query string, names *kit.Names) []*wire.Session {
	words := strings.Fields(strings.ToLower(query))
	ranks := make(map[wire.ID]int, len(sessions))
	var kept []*wire.Session
next:
	for _, s := range sessions {
		fields := []string{s.Title, s.Command, names.Folder(s), s.Branch, s.Reason.Text()}
		for _, r := range s.Records {
			fields = append(fields, r.Title, r.Msg)
		}
		for _, word := range words {
			rank, ok := match(word, fields)
			if !ok {
				continue next
			}
			ranks[s.ID] += rank
		}
		kept = append(kept, s)
	}
	slices.SortStableFunc(kept, func(a, b *wire.Session) int { return cmp.Compare(ranks[a.ID], ranks[b.ID]) })
	return kept
}

// match ranks a word against fields, of which the first is the title. Lower is better.
func match(word string, fields []string) (rank int, ok bool) {
	if i := slices.IndexFunc(fields, func(f string) bool { return strings.Contains(strings.ToLower(f), word) }); i >= 0 {
		return min(i, 1), true
	}
	if found := fuzzy.FindNoSort(word, fields); len(found) > 0 {
		return 2 + min(found[0].Index, 1), true
	}
	return 0, false
}

// A branch is a record and how many of its ancestors exist.
type branch struct {
	*osc7501.Record
	depth int
}

// tree orders records so that each is followed by those beneath it.
func tree(records []osc7501.Record) []branch {
	branches := make([]branch, len(records))
	for i := range records {
		branches[i].Record = &records[i]
	}
	// Plain order would put "a-b" between "a" and "a/b".
	slices.SortFunc(branches, func(a, b branch) int {
		return slices.Compare(strings.Split(a.ID, "/"), strings.Split(b.ID, "/"))
	})
	var ancestors []string
	for i := range branches {
		for len(ancestors) > 0 && !osc7501.Beneath(branches[i].ID, ancestors[len(ancestors)-1]) {
			ancestors = ancestors[:len(ancestors)-1]
		}
		branches[i].depth = len(ancestors)
		ancestors = append(ancestors, branches[i].ID)
	}
	return branches
}

// age says how long a wait has lasted, and how soon those words change.
func age(wait time.Duration) (text string, changes time.Duration) {
	wait = max(wait, 0)
	unit, suffix := 24*time.Hour, "d"
	switch {
	case wait < time.Minute:
		unit, suffix = time.Second, "s"
	case wait < time.Hour:
		unit, suffix = time.Minute, "m"
	case wait < 24*time.Hour:
		unit, suffix = time.Hour, "h"
	}
	return fmt.Sprintf("%d%s", wait/unit, suffix), unit - wait%unit
}
