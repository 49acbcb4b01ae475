package layout

import (
	"math"
	"slices"
)

// A Pair is two sessions shown side by side. They share a group and move as one.
type Pair struct {
	Left  ID `json:"left"`
	Right ID `json:"right"`
	// Split is the left pane's share of the width.
	Split float64 `json:"split"`
	// Zoomed shows only the pane that has the keyboard.
	Zoomed bool `json:"zoomed,omitempty"`
}

// minSplit keeps either pane wide enough to find again.
const minSplit = 0.15

func clampSplit(split float64) float64 {
	if math.IsNaN(split) {
		return 0.5
	}
	return min(max(split, minSplit), 1-minSplit)
}

// SetSplit moves the divider, within limits.
func (p *Pair) SetSplit(split float64) { p.Split = clampSplit(split) }

// PairOf returns the pair that holds id, or nil. It is valid until the next change.
func (l *Layout) PairOf(id ID) *Pair {
	for i := range l.Pairs {
		if p := &l.Pairs[i]; p.Left == id || p.Right == id {
			return p
		}
	}
	return nil
}

// Partner returns the other half of id's pair, or zero.
func (l *Layout) Partner(id ID) ID {
	switch p := l.PairOf(id); {
	case p == nil:
		return 0
	case p.Left == id:
		return p.Right
	default:
		return p.Left
	}
}

// unit returns the sessions that move with id, id included.
func (l *Layout) unit(id ID) []ID {
	if p := l.PairOf(id); p != nil {
		return []ID{p.Left, p.Right}
	}
	return []ID{id}
}

// Pair puts right beside left, taking each out of any pair that it was in.
func (l *Layout) Pair(left, right ID) {
	if left == right || !l.has(left) || !l.has(right) {
		return
	}
	l.Separate(left)
	l.Separate(right)
	l.MoveAfter(right, left)
	l.Pairs = append(l.Pairs, Pair{Left: left, Right: right, Split: 0.5})
}

// Separate turns id's pair back into two sessions.
func (l *Layout) Separate(id ID) {
	l.Pairs = slices.DeleteFunc(l.Pairs, func(p Pair) bool { return p.Left == id || p.Right == id })
}

// Shown returns the sessions on screen, left to right.
func (l *Layout) Shown() []ID {
	switch p := l.PairOf(l.Selected); {
	case l.Selected == 0:
		return nil
	case p == nil || p.Zoomed:
		return []ID{l.Selected}
	default:
		return []ID{p.Left, p.Right}
	}
}

// prunePairs keeps the pairs of two live sessions that no earlier pair claims.
func (l *Layout) prunePairs(live map[ID]bool) {
	taken := map[ID]bool{}
	var kept []Pair
	for _, p := range l.Pairs {
		if p.Left != p.Right && live[p.Left] && live[p.Right] && !taken[p.Left] && !taken[p.Right] {
			taken[p.Left], taken[p.Right] = true, true
			p.SetSplit(p.Split)
			kept = append(kept, p)
		}
	}
	l.Pairs = kept
}
