package layout

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// version changes only when a field changes its meaning; readers ignore fields that they do not know.
// Version 1 had pairs in place of splits, and no order.
const version = 2

// These bound the work of decoding. They are far above what a service holds.
const (
	maxSize = 4 << 20
	maxRows = 4096
)

// errNewer means that a layout is in a later format.
var errNewer = errors.New("the layout is from a newer version; use that version to keep its groups and splits")

type encoded struct {
	Version int     `json:"version"`
	Order   []ID    `json:"order,omitempty"`
	Groups  []Group `json:"groups,omitempty"`
	Splits  []Split `json:"splits,omitempty"`
	Pairs   []pair  `json:"pairs,omitempty"`
}

// A pair is version 1's two sessions side by side.
type pair struct {
	Left   ID      `json:"left"`
	Right  ID      `json:"right"`
	Ratio  float64 `json:"split"`
	Zoomed bool    `json:"zoomed"`
}

// Encode returns l as JSON.
func (l *Layout) Encode() []byte {
	// Marshal fails only on a NaN, which Apply refuses.
	data, _ := json.Marshal(encoded{Version: version, Order: l.order, Groups: l.Groups, Splits: l.Splits})
	return data
}

// Decode reads what any version's Encode wrote. Where that contradicts itself, the first claim
// on a session stands. No data, or an error, gives an empty layout, never nil. Version 1 names
// only the sessions in groups and pairs, so Sync must follow.
func Decode(data []byte) (*Layout, error) {
	l := &Layout{}
	if len(data) == 0 {
		return l, nil
	}
	if len(data) > maxSize {
		return l, fmt.Errorf("the layout is damaged: it has %d bytes, and the limit is %d", len(data), maxSize)
	}
	var e encoded
	err := json.Unmarshal(data, &e)
	switch {
	case e.Version > version:
		return l, errNewer
	case err != nil:
		return l, fmt.Errorf("the layout is damaged: %w", err)
	}
	for _, p := range e.Pairs {
		root := &Node{Axis: Across, Ratio: p.Ratio, First: &Node{ID: p.Left}, Second: &Node{ID: p.Right}}
		e.Splits = append(e.Splits, Split{Root: root, Zoomed: p.Zoomed})
	}
	l.order = e.Order
	l.adoptSplits(e.Splits)
	for _, g := range e.Groups {
		l.order = append(l.order, g.Members...)
	}
	if len(l.order) > 3*maxRows { // a session is named in the order, a split and a group
		return &Layout{}, fmt.Errorf("the layout is damaged: it has more than %d sessions", maxRows)
	}
	l.adoptGroups(e.Groups)
	l.gather()
	return l, nil
}

func (l *Layout) adoptSplits(splits []Split) {
	taken := map[ID]bool{}
	for _, s := range splits {
		room := MaxPanes
		claim := func(id ID) bool {
			if taken[id] || room == 0 {
				return false
			}
			taken[id] = true
			room--
			l.order = append(l.order, id)
			return true
		}
		s.Root = s.Root.repaired(claim)
		if s.Root != nil && s.Root.ID == 0 {
			l.Splits = append(l.Splits, s)
		}
	}
}

// repaired returns a well-formed tree of the panes that claim accepts, or nil if there are none.
func (n *Node) repaired(claim func(ID) bool) *Node {
	switch {
	case n == nil, n.ID != 0 && !claim(n.ID):
		return nil
	case n.ID != 0:
		return &Node{ID: n.ID}
	}
	n.First = n.First.repaired(claim)
	n.Second = n.Second.repaired(claim)
	switch {
	case n.First == nil:
		return n.Second
	case n.Second == nil:
		return n.First
	case n.Axis != Down:
		n.Axis = Across
	}
	n.setRatio(n.Ratio)
	return n
}

// adoptGroups puts each session in the first group that claims it or another pane of its split.
func (l *Layout) adoptGroups(groups []Group) {
	taken := map[ID]bool{0: true}
	for _, g := range slices.DeleteFunc(groups, func(g Group) bool { return g.Name == "" }) {
		var members []ID
		for _, id := range slices.Concat(g.Members, l.panesWith(g.Members)) {
			if !taken[id] {
				taken[id] = true
				members = append(members, id)
			}
		}
		if len(members) == 0 {
			continue
		}
		g.Members = members
		if earlier := l.Group(g.Name); earlier != nil {
			earlier.Members = append(earlier.Members, members...)
		} else {
			l.Groups = append(l.Groups, g)
		}
	}
}

func (l *Layout) panesWith(ids []ID) (panes []ID) {
	for _, id := range ids {
		panes = append(panes, l.Members(id)...)
	}
	return panes
}
