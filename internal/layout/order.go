package layout

import (
	"slices"

	"boringterminal/internal/wire"
)

// following returns the session after id and its split, or zero at the end.
func (l *Layout) following(id ID) ID {
	members := l.Members(id)
	if at := slices.Index(l.order, members[len(members)-1]) + 1; at < len(l.order) {
		return l.order[at]
	}
	return 0
}

// preceding returns the session before id and its split, or zero at the start.
func (l *Layout) preceding(id ID) ID {
	if at := slices.Index(l.order, l.Members(id)[0]); at > 0 {
		return l.order[at-1]
	}
	return 0
}

// move puts id, with its split, above the session before and into the named group.
func (l *Layout) move(id, before ID, group string) {
	members := l.Members(id)
	if slices.Contains(members, before) {
		before = l.following(id)
	}
	l.assign(members, group)
	l.reinsert(members, before)
}

// moveGroup puts a whole group above the session before.
func (l *Layout) moveGroup(g *Group, before ID) {
	if !slices.Contains(g.Members, before) {
		l.reinsert(among(l.order, g.Members), before)
	}
}

// reinsert puts rows above the session before and its split, or last if there is no such session.
func (l *Layout) reinsert(rows []ID, before ID) {
	rest := without(l.order, rows...)
	at := slices.Index(rest, l.Members(before)[0])
	if at < 0 {
		at = len(rest)
	}
	l.order = slices.Insert(rest, at, rows...)
	l.gather()
}

// nudge moves id one step. Crossing the edge of an open group is a step of its own;
// a collapsed group is passed whole.
func (l *Layout) nudge(id ID, to wire.Side) {
	next := l.following
	if to == wire.Above {
		next = l.preceding
	}
	other, group := next(id), l.GroupName(id)
	switch otherGroup := l.GroupName(other); {
	case group != "" && group != otherGroup:
		l.move(id, id, "")
		return
	case other == 0:
		return
	case group != otherGroup && !l.Folded(other):
		l.move(id, id, otherGroup)
		return
	case group != otherGroup:
		for l.GroupName(next(other)) == otherGroup {
			other = next(other)
		}
	}
	if to == wire.Below {
		other = l.following(other)
	}
	l.move(id, other, group)
}
