package layout

import "slices"

// A Group is a named run of rows. Names are unique, and a group ends with its last member.
type Group struct {
	Name string `json:"name"`
	// Members are in no particular order.
	Members   []ID `json:"members"`
	Collapsed bool `json:"collapsed,omitempty"`
}

// Group returns the group of that name, or nil.
func (l *Layout) Group(name string) *Group {
	for i := range l.Groups {
		if l.Groups[i].Name == name {
			return &l.Groups[i]
		}
	}
	return nil
}

// GroupOf returns the group that holds id, or nil.
func (l *Layout) GroupOf(id ID) *Group {
	for i := range l.Groups {
		if slices.Contains(l.Groups[i].Members, id) {
			return &l.Groups[i]
		}
	}
	return nil
}

// GroupName returns the name of id's group, or "".
func (l *Layout) GroupName(id ID) string {
	if g := l.GroupOf(id); g != nil {
		return g.Name
	}
	return ""
}

// Folded reports whether id is in a collapsed group, and so has no row.
func (l *Layout) Folded(id ID) bool {
	g := l.GroupOf(id)
	return g != nil && g.Collapsed
}

// setGroup moves id to the end of the named group. A new group, or none, is just below the one that id leaves.
func (l *Layout) setGroup(id ID, name string) {
	if name == l.GroupName(id) {
		return
	}
	target := l.Group(name)
	if target == nil {
		target = l.GroupOf(id)
	}
	last := id
	if target != nil {
		rows := among(l.order, target.Members)
		last = rows[len(rows)-1]
	}
	l.move(id, l.following(last), name)
}

// renameGroup merges g into another of the new name, if there is one. The name "" dissolves it.
func (l *Layout) renameGroup(g *Group, name string) {
	switch {
	case g.Name == name:
	case name != "" && l.Group(name) == nil:
		g.Name = name
	default:
		l.assign(slices.Clone(g.Members), name)
		l.gather()
	}
}

// assign changes membership and leaves the order alone.
func (l *Layout) assign(ids []ID, name string) {
	for i, g := range l.Groups {
		l.Groups[i].Members = without(g.Members, ids...)
	}
	if g := l.Group(name); g != nil {
		g.Members = append(g.Members, ids...)
	} else if name != "" {
		l.Groups = append(l.Groups, Group{Name: name, Members: slices.Clone(ids)})
	}
	l.Groups = slices.DeleteFunc(l.Groups, func(g Group) bool { return len(g.Members) == 0 })
}
