// Package registry is the service's list: each session with its last summary, their layout, and
// whoever wants to hear of changes. It knows nothing of sockets, processes or the disk.
package registry

import (
	"slices"
	"sync"

	"boringterminal/internal/layout"
	"boringterminal/internal/session"
	"boringterminal/internal/wire"
)

// A Subscriber hears of every change, in order. It is called with the registry locked, so it must
// not block, call the registry, or take a lock that is held while the registry is called.
type Subscriber interface {
	// Changed is told of one session. old is its summary before, which is zero if it is new.
	Changed(change wire.Change, old wire.Session)
	// Rearranged follows any change to the order, the groups or the splits.
	Rearranged()
}

// A Registry is safe for concurrent use.
type Registry struct {
	mu          sync.Mutex
	entries     map[wire.ID]*Entry
	hidden      map[wire.ID]hiddenEntry
	layout      *layout.Layout // replaced, never changed, so that readers can keep it
	nextID      wire.ID
	subscribers map[Subscriber]bool
}

// An Entry is a session and the summary that it last published.
type Entry struct {
	Session
	Summary wire.Session
}

// New returns an empty registry.
func New() *Registry {
	return &Registry{entries: map[wire.ID]*Entry{}, hidden: map[wire.ID]hiddenEntry{},
		layout: &layout.Layout{}, nextID: 1, subscribers: map[Subscriber]bool{}}
}

// Subscribe tells s of every change until cancel is called.
func (r *Registry) Subscribe(s Subscriber) (cancel func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.subscribers[s] = true
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.subscribers, s)
	}
}

// NextID returns the lowest id that no session has had.
func (r *Registry) NextID() wire.ID {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.nextID
}

// Reserve notes that every id below next has been used.
func (r *Registry) Reserve(next wire.ID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.nextID = max(r.nextID, next)
}

// Add lists a session. If it cannot go where it was meant to, it goes last, and the error says why.
func (r *Registry) Add(s Session, summary wire.Session, at wire.Placement) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	next := r.layout.Clone()
	err := next.Add(summary.ID, at)
	if err != nil {
		_ = next.Add(summary.ID, wire.Placement{}) // which cannot fail
	}
	r.nextID = max(r.nextID, summary.ID+1)
	r.list(&Entry{s, summary}, next)
	return err
}

func (r *Registry) list(e *Entry, next *layout.Layout) {
	e.Summary.Group = next.GroupName(e.Summary.ID)
	r.entries[e.Summary.ID] = e
	r.announce(wire.Opened, e.Summary, wire.Session{})
	r.rearrange(next)
}

// Remove forgets a session, even a hidden one.
func (r *Registry) Remove(id wire.ID) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.entry(id) == nil {
		return session.Missing(id)
	}
	delete(r.hidden, id)
	if e := r.entries[id]; e != nil {
		r.unlist(e)
	}
	return nil
}

func (r *Registry) unlist(e *Entry) {
	delete(r.entries, e.Summary.ID)
	next := r.layout.Clone()
	next.Remove(e.Summary.ID)
	r.announce(wire.Closed, e.Summary, e.Summary)
	r.rearrange(next)
}

// Update takes a session's new summary.
func (r *Registry) Update(summary wire.Session) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if e := r.entry(summary.ID); e != nil {
		summary.Group, summary.Link = e.Summary.Group, e.Summary.Link
		r.change(e, summary)
	}
}

// SetLink makes a session a host's own row, or says how that host's link now stands.
func (r *Registry) SetLink(id wire.ID, link wire.Link) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if e := r.entries[id]; e != nil && e.Summary.Link != link {
		summary := e.Summary
		summary.Link = link
		r.change(e, summary)
	}
}

// Place moves a session to where a new one would go, or after an error nowhere.
func (r *Registry) Place(id wire.ID, at wire.Placement) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.entries[id] == nil {
		return session.Missing(id)
	}
	next := r.layout.Clone()
	next.Remove(id)
	if err := next.Add(id, at); err != nil {
		return err
	}
	r.rearrange(next)
	return nil
}

// Edit changes the layout, or after an error nothing.
func (r *Registry) Edit(edit wire.Edit) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	next := r.layout.Clone()
	if err := next.Apply(edit); err != nil {
		return err
	}
	r.rearrange(next)
	return nil
}

// Arrange gives the sessions, first those in order and then the rest as they are, the groups and
// splits of a saved layout.
func (r *Registry) Arrange(saved *layout.Layout, order []wire.ID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	next := saved.Clone()
	next.Sync(slices.DeleteFunc(slices.Concat(order, r.layout.Order()), func(id wire.ID) bool { return r.entries[id] == nil }))
	r.rearrange(next)
}

func (r *Registry) rearrange(next *layout.Layout) {
	r.layout = next
	for _, id := range next.Order() {
		e, group := r.entries[id], next.GroupName(id)
		if summary := e.Summary; summary.Group != group {
			summary.Group = group
			r.change(e, summary)
		}
	}
	for s := range r.subscribers {
		s.Rearranged()
	}
}

func (r *Registry) change(e *Entry, summary wire.Session) {
	old := e.Summary
	e.Summary = summary
	if r.entries[summary.ID] == e { // and not hidden
		r.announce(wire.Changed, summary, old)
	}
}

func (r *Registry) announce(event string, summary, old wire.Session) {
	for s := range r.subscribers {
		s.Changed(wire.Change{Event: event, Session: summary}, old)
	}
}
