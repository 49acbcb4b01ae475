package registry

import (
	"context"
	"time"

	"boringterminal/internal/layout"
	"boringterminal/internal/session"
	"boringterminal/internal/wire"
)

// Find returns a session by its id.
func (r *Registry) Find(id wire.ID) (Session, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if e := r.entries[id]; e != nil {
		return e.Session, nil
	}
	return nil, session.Missing(id)
}

// Summary returns a session's last summary.
func (r *Registry) Summary(id wire.ID) (wire.Session, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if e := r.entries[id]; e != nil {
		return e.Summary, nil
	}
	return wire.Session{}, session.Missing(id)
}

// Layout returns the present layout, which must not be changed.
func (r *Registry) Layout() *layout.Layout {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.layout
}

// Read calls f with the entries in order and their layout, under the rules of a Subscriber.
// So what f takes from a subscriber is of the same moment as they are. It may keep both.
func (r *Registry) Read(f func([]Entry, *layout.Layout)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	entries := make([]Entry, 0, len(r.entries))
	for _, id := range r.layout.Order() {
		entries = append(entries, *r.entries[id])
	}
	f(entries, r.layout)
}

// Entries returns the sessions in order.
func (r *Registry) Entries() (entries []Entry) {
	r.Read(func(all []Entry, _ *layout.Layout) { entries = all })
	return entries
}

// Summaries returns the summaries of entries.
func Summaries(entries []Entry) []wire.Session {
	list := make([]wire.Session, len(entries))
	for i, e := range entries {
		list[i] = e.Summary
	}
	return list
}

// listPatience is how long a busy session can hold up the list, before its last summary stands in.
const listPatience = 1500 * time.Millisecond

// List asks every session afresh, since the summaries that they publish may lag by a moment.
func (r *Registry) List() []wire.Session {
	entries := r.Entries()
	published := make(chan struct{}, len(entries))
	for _, e := range entries {
		e.Publish(func() { published <- struct{}{} })
	}
	patience, cancel := context.WithTimeout(context.Background(), listPatience)
	defer cancel()
	for range entries {
		select {
		case <-published:
		case <-patience.Done():
		}
	}
	return Summaries(r.Entries())
}

// Search goes through one session at a time, which leaves a core for typing.
func (r *Registry) Search(ctx context.Context, query wire.Query) (found []wire.Matches) {
	for _, e := range r.Entries() {
		if ctx.Err() != nil {
			return nil
		}
		if matches := e.Search(query); matches.Count > 0 {
			found = append(found, matches)
		}
	}
	return found
}
