// Package registry is the service's list: each session with its last summary, their layout, and
// whoever wants to hear of changes. It knows nothing of sockets, processes or the disk.
package registry

import (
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
	return &Registry{entries: map[wire.ID]*Entry{}, layout: &layout.Layout{}, nextID: 1, subscribers: map[Subscriber]bool{}}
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
	summary.Group = next.GroupName(summary.ID)
	r.entries[summary.ID] = &Entry{s, summary}
	r.nextID = max(r.nextID, summary.ID+1)
	r.announce(wire.Opened, summary, wire.Session{})
	r.rearrange(next)
	return err
}

// Remove forgets a session, and returns it.
func (r *Registry) Remove(id wire.ID) (Session, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	e := r.entries[id]
	if e == nil {
		return nil, session.Missing(id)
	}
	delete(r.entries, id)
	next := r.layout.Clone()
	next.Remove(id)
	r.announce(wire.Closed, e.Summary, e.Summary)
	r.rearrange(next)
	return e.Session, nil
}

// Update takes a session's new summary.
func (r *Registry) Update(summary wire.Session) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if e := r.entries[summary.ID]; e != nil {
		summary.Group = e.Summary.Group
		r.change(e, summary)
	}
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

// Arrange gives the sessions, in their present order, the groups and splits of a saved layout.
func (r *Registry) Arrange(saved *layout.Layout) {
	r.mu.Lock()
	defer r.mu.Unlock()
	next := saved.Clone()
	next.Sync(r.layout.Order())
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
	r.announce(wire.Changed, summary, old)
}

func (r *Registry) announce(event string, summary, old wire.Session) {
	for s := range r.subscribers {
		s.Changed(wire.Change{Event: event, Session: summary}, old)
	}
}
