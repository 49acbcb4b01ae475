package layout

import (
	"slices"

	"boringterminal/internal/wire"
)

// MaxPanes is how many sessions one split holds.
const MaxPanes = 9

// A Split is two or more sessions shown together. They share a group and move as one,
// and their rows are in the order of Root's leaves.
type Split struct {
	Root *Node `json:"root"`
	// Zoomed has a window show only the pane that it has selected.
	Zoomed bool `json:"zoomed,omitempty"`
}

// SplitOf returns the split that holds id, or nil.
func (l *Layout) SplitOf(id ID) *Split {
	for i := range l.Splits {
		if l.Splits[i].Root.has(id) {
			return &l.Splits[i]
		}
	}
	return nil
}

// Members returns the sessions of id's split, or id alone.
func (l *Layout) Members(id ID) []ID {
	if s := l.SplitOf(id); s != nil {
		return s.Root.Leaves()
	}
	return []ID{id}
}

// split makes id a pane beside target, and zooms out so that both can be seen.
func (l *Layout) split(id, target ID, side wire.Side) {
	l.separate(id)
	l.move(id, l.following(target), l.GroupName(target))
	if l.SplitOf(target) == nil {
		l.Splits = append(l.Splits, Split{Root: &Node{ID: target}})
	}
	s := l.SplitOf(target)
	s.Root.insert(id, target, side)
	s.Zoomed = false
	l.gather()
}

// separate takes id out of its split. Its row goes just below, unless it was the first.
func (l *Layout) separate(id ID) {
	l.leaveSplit(id)
	l.gather()
}

// leaveSplit leaves the order alone. It zooms out, since the pane that was zoomed may be the one to go.
func (l *Layout) leaveSplit(id ID) {
	s := l.SplitOf(id)
	if s == nil {
		return
	}
	s.Root.remove(id)
	s.Zoomed = false
	l.Splits = slices.DeleteFunc(l.Splits, func(s Split) bool { return s.Root.ID != 0 })
}
