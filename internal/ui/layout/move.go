package layout

import "slices"

func (l *Layout) has(id ID) bool { return slices.Contains(l.order, id) }

// following returns the session after id and its partner, or zero at the end.
func (l *Layout) following(id ID) ID {
	unit := l.unit(id)
	if at := slices.Index(l.order, unit[len(unit)-1]) + 1; at < len(l.order) {
		return l.order[at]
	}
	return 0
}

// preceding returns the session before id and its partner, or zero at the start.
func (l *Layout) preceding(id ID) ID {
	if at := slices.Index(l.order, l.unit(id)[0]); at > 0 {
		return l.order[at-1]
	}
	return 0
}

// Move puts id, with its partner, above the session before (zero for the end)
// and into the named group ("" for none).
func (l *Layout) Move(id, before ID, group string) {
	if !l.has(id) {
		return
	}
	unit := l.unit(id)
	if slices.Contains(unit, before) {
		before = l.following(id)
	}
	rest := slices.DeleteFunc(slices.Clone(l.order), func(other ID) bool { return slices.Contains(unit, other) })
	at := slices.Index(rest, l.unit(before)[0])
	if at < 0 {
		at = len(rest)
	}
	l.order = slices.Insert(rest, at, unit...)
	l.assign(unit, group)
	l.gather()
}

// MoveAfter puts id just below anchor, in its group.
func (l *Layout) MoveAfter(id, anchor ID) {
	l.Move(id, l.following(anchor), l.GroupName(anchor))
}

// MoveGroup puts a whole group above the session before (zero for the end).
func (l *Layout) MoveGroup(name string, before ID) {
	if l.Group(name) == nil || l.GroupName(before) == name {
		return
	}
	var members, rest []ID
	for _, id := range l.order {
		if l.GroupName(id) == name {
			members = append(members, id)
		} else {
			rest = append(rest, id)
		}
	}
	at := slices.Index(rest, before)
	if at < 0 {
		at = len(rest)
	}
	l.order = slices.Insert(rest, at, members...)
	l.gather()
}

// Nudge moves id one step down (+1) or up (-1). Crossing the edge of an open
// group is a step of its own; a collapsed group is passed whole.
func (l *Layout) Nudge(id ID, direction int) {
	next := l.following
	if direction < 0 {
		next = l.preceding
	}
	other, group := next(id), l.GroupName(id)
	switch otherGroup := l.GroupName(other); {
	case group != "" && group != otherGroup:
		l.Move(id, id, "")
		return
	case other == 0:
		return
	case group != otherGroup && !l.folded(other):
		l.Move(id, id, otherGroup)
		return
	case group != otherGroup:
		for l.GroupName(next(other)) == otherGroup {
			other = next(other)
		}
	}
	if direction > 0 {
		other = l.following(other)
	}
	l.Move(id, other, group)
}
