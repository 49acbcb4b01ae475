// Package layout is how the window arranges sessions: the selection, groups,
// pairs and the sidebar's width. The service owns the sessions and their order,
// and stores a Layout as a blob that it does not read.
package layout

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"boringterminal/internal/wire"
)

// ID names a session. Zero is none.
type ID = wire.ID

// version changes only when a field changes its meaning; added fields are
// ignored by older windows.
const version = 1

// The sidebar's width in points.
const (
	DefaultWidth = 220
	MinWidth     = 140
	MaxWidth     = 480
)

// A Layout arranges sessions. The zero value has none.
type Layout struct {
	// Selected is the session that gets the keyboard.
	Selected ID      `json:"selected,omitempty"`
	Groups   []Group `json:"groups,omitempty"`
	Pairs    []Pair  `json:"pairs,omitempty"`
	// Width is the sidebar's width as the user left it; see SidebarWidth.
	Width  int  `json:"width,omitempty"`
	Hidden bool `json:"hidden,omitempty"`
	// Cols and Rows are the terminal area's last size, which the next window opens with.
	Cols int `json:"cols,omitempty"`
	Rows int `json:"rows,omitempty"`
	// Zoom is added to the configured font size.
	Zoom int `json:"zoom,omitempty"`

	order []ID
}

type blob struct {
	Version int `json:"version"`
	*Layout
}

// ErrNewer means that a blob is in a later format, and should be left as it is.
var ErrNewer = errors.New("the saved layout is from a newer version")

// Decode reads what Encode wrote. An empty blob is the zero Layout.
// Call Sync before using the result.
func Decode(data []byte) (Layout, error) {
	var l Layout
	if len(data) == 0 {
		return l, nil
	}
	b := blob{Layout: &l}
	if err := json.Unmarshal(data, &b); err != nil {
		return Layout{}, fmt.Errorf("the saved layout is damaged: %w", err)
	}
	if b.Version > version {
		return Layout{}, ErrNewer
	}
	return l, nil
}

// Encode returns the blob for the service to keep.
func (l *Layout) Encode() []byte {
	data, _ := json.Marshal(blob{version, l}) // fails only on a NaN, which clampSplit keeps out
	return data
}

// SidebarWidth is the sidebar's width in points when it is shown.
func (l *Layout) SidebarWidth() int {
	if l.Width == 0 {
		return DefaultWidth
	}
	return min(max(l.Width, MinWidth), MaxWidth)
}

// Order lists the sessions from top to bottom: the service's order, except
// that pairs and groups are gathered at their first member. Do not modify it.
func (l *Layout) Order() []ID { return l.order }

// Sync adopts the service's list of sessions. It forgets those that are gone,
// and if the selected one is among them selects its partner or a neighbour.
func (l *Layout) Sync(order []ID) {
	live := make(map[ID]bool, len(order))
	for _, id := range order {
		live[id] = true
	}
	if !live[l.Selected] {
		l.Selected = l.successor(live)
	}
	l.prunePairs(live)
	l.pruneGroups(live)
	l.order = order
	l.gather()
	if l.Selected == 0 && len(l.order) > 0 {
		l.Selected = l.order[0]
	}
}

// successor prefers the partner, then the row below, then the row above.
func (l *Layout) successor(live map[ID]bool) ID {
	if partner := l.Partner(l.Selected); live[partner] {
		return partner
	}
	at := slices.Index(l.order, l.Selected)
	if at < 0 {
		return 0
	}
	above := slices.Clone(l.order[:at])
	slices.Reverse(above)
	for _, id := range slices.Concat(l.order[at:], above) {
		if live[id] {
			return id
		}
	}
	return 0
}

// gather rebuilds the order so that each pair and each group is contiguous.
func (l *Layout) gather() {
	placed := make(map[ID]bool, len(l.order))
	gathered := make([]ID, 0, len(l.order))
	place := func(id ID) {
		for _, member := range l.unit(id) {
			if !placed[member] {
				placed[member] = true
				gathered = append(gathered, member)
			}
		}
	}
	for i, id := range l.order {
		if placed[id] {
			continue
		}
		place(id)
		if g := l.GroupOf(id); g != nil {
			for _, later := range l.order[i:] {
				if slices.Contains(g.Members, later) {
					place(later)
				}
			}
		}
	}
	l.order = gathered
}

// Select gives id the keyboard and opens its group.
func (l *Layout) Select(id ID) {
	l.Selected = id
	if g := l.GroupOf(id); g != nil {
		g.Collapsed = false
	}
}

// Listed returns the sessions that have a row, which are those outside collapsed groups.
func (l *Layout) Listed() []ID {
	return slices.DeleteFunc(slices.Clone(l.order), l.folded)
}

func (l *Layout) folded(id ID) bool {
	g := l.GroupOf(id)
	return g != nil && g.Collapsed
}

// Step returns the listed session after (+1) or before (-1) the selected one,
// wrapping around, or the selected one if there is no other.
func (l *Layout) Step(direction int) ID {
	n, at := len(l.order), slices.Index(l.order, l.Selected)
	for i := 1; i < n; i++ {
		if id := l.order[(at+i*direction+n)%n]; !l.folded(id) {
			return id
		}
	}
	return l.Selected
}
