package layout

import "slices"

// A Group is a named run of rows. Names are unique, and a group ends with its last member.
type Group struct {
	Name      string `json:"name"`
	Members   []ID   `json:"members"`
	Collapsed bool   `json:"collapsed,omitempty"`
}

// Group returns the group of that name, or nil. It is valid until the next change.
func (l *Layout) Group(name string) *Group {
	for i := range l.Groups {
		if l.Groups[i].Name == name {
			return &l.Groups[i]
		}
	}
	return nil
}

// GroupOf returns the group that holds id, or nil. It is valid until the next change.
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

// SetGroup moves id to the end of the named group, which starts where id is
// if it is new. The name "" moves id out, to just below its group.
func (l *Layout) SetGroup(id ID, name string) {
	if name == l.GroupName(id) {
		return
	}
	target := l.Group(name)
	if target == nil {
		target = l.GroupOf(id)
	}
	last := id
	for _, other := range l.order {
		if target != nil && slices.Contains(target.Members, other) {
			last = other
		}
	}
	l.Move(id, l.following(last), name)
}

// RenameGroup renames a group, merging it into another of the new name.
// The name "" dissolves it.
func (l *Layout) RenameGroup(from, to string) {
	g := l.Group(from)
	switch {
	case g == nil || from == to:
	case to != "" && l.Group(to) == nil:
		g.Name = to
	default:
		l.assign(slices.Clone(g.Members), to)
		l.gather()
	}
}

// assign changes membership and leaves the order alone.
func (l *Layout) assign(ids []ID, name string) {
	for i := range l.Groups {
		g := &l.Groups[i]
		g.Members = slices.DeleteFunc(g.Members, func(id ID) bool { return slices.Contains(ids, id) })
	}
	if g := l.Group(name); g != nil {
		g.Members = append(g.Members, ids...)
	} else if name != "" {
		l.Groups = append(l.Groups, Group{Name: name, Members: slices.Clone(ids)})
	}
	l.Groups = slices.DeleteFunc(l.Groups, func(g Group) bool { return len(g.Members) == 0 })
}

// pruneGroups keeps each live session in the first group that claims it or its partner.
func (l *Layout) pruneGroups(live map[ID]bool) {
	groups, taken := l.Groups, map[ID]bool{}
	l.Groups = nil
	for _, g := range groups {
		var members []ID
		for _, id := range g.Members {
			for _, member := range l.unit(id) {
				if live[member] && !taken[member] {
					taken[member] = true
					members = append(members, member)
				}
			}
		}
		if len(members) > 0 && g.Name != "" {
			l.assign(members, g.Name)
			l.Group(g.Name).Collapsed = g.Collapsed
		}
	}
}
