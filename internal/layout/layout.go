// Package layout is how sessions are arranged: their order, their groups, and the splits
// that show several at once. The service owns the one Layout; clients read copies of it and
// ask for changes with a wire.Edit. Selection and geometry are each window's own.
//
//	order    1   2   3   4   5   6
//	groups       └── api ────┘           a group is one run of rows
//	splits           └ 3|4 ──┘           so is a split, which lies in one group or none
package layout

import (
	"slices"

	"boringterminal/internal/wire"
)

// ID names a session. Zero is none.
type ID = wire.ID

// A Layout arranges sessions. The zero value has none. What its fields and methods
// give is for reading, and is valid until the next change.
type Layout struct {
	Groups []Group
	Splits []Split

	order []ID
}

// Order lists the sessions from top to bottom.
func (l *Layout) Order() []ID { return l.order }

// Has reports whether id is in the layout.
func (l *Layout) Has(id ID) bool { return slices.Contains(l.order, id) }

// Clone returns a copy that shares nothing with l.
func (l *Layout) Clone() *Layout {
	c := &Layout{Groups: slices.Clone(l.Groups), Splits: slices.Clone(l.Splits), order: slices.Clone(l.order)}
	for i, g := range l.Groups {
		c.Groups[i].Members = slices.Clone(g.Members)
	}
	for i, s := range l.Splits {
		c.Splits[i].Root = s.Root.clone()
	}
	return c
}

// Remove forgets a session. The other panes of its split share out its room.
func (l *Layout) Remove(id ID) {
	l.leaveSplit(id)
	l.assign([]ID{id}, "")
	l.order = without(l.order, id)
}

// Sync makes the layout hold exactly these sessions, in this order except that
// each split and each group is gathered at its first member.
func (l *Layout) Sync(order []ID) {
	for _, id := range without(l.order, order...) {
		l.Remove(id)
	}
	l.order = order
	l.gather()
}

// gather rebuilds the order so that each split and each group is one run, with no id twice.
func (l *Layout) gather() {
	placed := map[ID]bool{0: true}
	gathered := make([]ID, 0, len(l.order))
	place := func(id ID) {
		if placed[id] {
			return
		}
		for _, member := range l.Members(id) {
			placed[member] = true
			gathered = append(gathered, member)
		}
	}
	for i, id := range l.order {
		if placed[id] {
			continue
		}
		place(id)
		if g := l.GroupOf(id); g != nil {
			for _, later := range among(l.order[i:], g.Members) {
				place(later)
			}
		}
	}
	l.order = gathered
}

// without returns a copy of ids that lacks those unwanted.
func without(ids []ID, unwanted ...ID) []ID {
	return slices.DeleteFunc(slices.Clone(ids), func(id ID) bool { return slices.Contains(unwanted, id) })
}

// among returns a copy of ids that keeps only those wanted.
func among(ids, wanted []ID) []ID {
	return slices.DeleteFunc(slices.Clone(ids), func(id ID) bool { return !slices.Contains(wanted, id) })
}
