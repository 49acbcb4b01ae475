package hosts

import (
	"sync"
	"time"

	"boringterminal/internal/wire"
)

const (
	// searchPatience is how long a host can hold up a search of all sessions.
	searchPatience = 2 * time.Second
	// searchLife lets one question to the host serve all its sessions in turn.
	searchLife = 300 * time.Millisecond
)

// A search is the last that the host was asked for.
type search struct {
	query   wire.Query
	usedAt  time.Time
	served  map[wire.ID]bool
	matches func() []wire.Matches
}

// Search implements registry.Session.
func (p *proxy) Search(query wire.Query) wire.Matches {
	h := p.host
	h.mu.Lock()
	s, l := &h.search, h.link
	if s.query != query || s.served[p.id] || time.Since(s.usedAt) > searchLife {
		*s = search{query: query, served: map[wire.ID]bool{}, matches: sync.OnceValue(func() []wire.Matches {
			if l == nil {
				return nil
			}
			reply, _ := l.ask(wire.Request{Op: wire.OpSearch, Text: query.Text, Regexp: query.Regexp}, searchPatience) // no answer, no matches
			return reply.Matches
		})}
	}
	s.served[p.id] = true
	matches := s.matches
	h.mu.Unlock()

	found := wire.Matches{ID: p.id}
	for _, m := range matches() {
		if m.ID == p.farID {
			found.Count, found.Newest = m.Count, m.Newest
		}
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	s.usedAt = time.Now()
	return found
}
