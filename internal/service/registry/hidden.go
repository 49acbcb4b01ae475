package registry

import (
	"slices"

	"boringterminal/internal/layout"
	"boringterminal/internal/session"
	"boringterminal/internal/wire"
)

// A hiddenEntry is a session that looks closed to everyone, and may yet come back.
type hiddenEntry struct {
	*Entry
	// before and after are the layouts on either side of its going.
	before, after *layout.Layout
}

// Hide takes a session off the list as Remove does, but keeps it and its summary.
func (r *Registry) Hide(id wire.ID) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	e, before := r.entries[id], r.layout
	if e == nil {
		return session.Missing(id)
	}
	r.unlist(e)
	r.hidden[id] = hiddenEntry{e, before, r.layout}
	return nil
}

// Unhide lists a hidden session again, as near to where it was as the layout now allows.
func (r *Registry) Unhide(id wire.ID) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	h, ok := r.hidden[id]
	if !ok {
		return session.Missing(id)
	}
	delete(r.hidden, id)
	next := h.before
	if r.layout != h.after {
		next = r.layout.Clone()
		if next.Add(id, h.placement(next)) != nil {
			_ = next.Add(id, wire.Placement{}) // which cannot fail
		}
	}
	r.list(h.Entry, next)
	return nil
}

// placement is beside a pane that it shared a split with, or else below the nearest row that was above it.
func (h hiddenEntry) placement(now *layout.Layout) wire.Placement {
	id, order := h.Summary.ID, h.before.Order()
	for _, sides := range [][2]wire.Side{{wire.Left, wire.Right}, {wire.Right, wire.Left}, {wire.Above, wire.Below}, {wire.Below, wire.Above}} {
		if neighbour := h.before.Neighbour(id, sides[0]); neighbour != id && now.Has(neighbour) {
			return wire.Placement{Split: neighbour, Side: sides[1]}
		}
	}
	at := wire.Placement{Group: h.Summary.Group}
	for _, above := range order[:slices.Index(order, id)] {
		if now.Has(above) && now.GroupName(above) == at.Group {
			at = wire.Placement{After: above, Group: at.Group}
		}
	}
	if at.After != 0 {
		at.Group = "" // it shares that row's
	}
	return at
}

// FindAny is Find that also finds a hidden session. It returns nil if there is none.
func (r *Registry) FindAny(id wire.ID) Session {
	r.mu.Lock()
	defer r.mu.Unlock()
	if e := r.entry(id); e != nil {
		return e.Session
	}
	return nil
}

func (r *Registry) entry(id wire.ID) *Entry {
	if e := r.entries[id]; e != nil {
		return e
	}
	return r.hidden[id].Entry
}

// All returns the listed sessions in order, and then the hidden ones.
func (r *Registry) All() (entries []Entry) {
	r.Read(func(listed []Entry, _ *layout.Layout) {
		entries = listed
		for _, h := range r.hidden {
			entries = append(entries, *h.Entry)
		}
	})
	return entries
}
