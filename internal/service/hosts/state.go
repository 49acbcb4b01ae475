package hosts

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync"
	"time"

	"boringterminal/internal/attention"
	"boringterminal/internal/osc7501"
	"boringterminal/internal/remote"
	"boringterminal/internal/wire"
)

// State is what an upgrade or a restart keeps of a host.
type State struct {
	wire.Host
	Row wire.ID `json:"row"`
	// Token names this machine's link there, so that a new connection replaces a stale one.
	Token string `json:"token"`
	// Trial says that it has never connected, and goes if its attempt fails.
	Trial     bool          `json:"trial,omitempty"`
	Link      wire.Link     `json:"link,omitzero"`
	RoundTrip time.Duration `json:"round_trip,omitempty"`
	Far       *remote.Host  `json:"far,omitempty"`
	Sessions  []ProxyState  `json:"sessions,omitempty"`
}

// ProxyState is one of its sessions.
type ProxyState struct {
	ID wire.ID `json:"id"`
	// Far is the summary as the host last gave it, with its id there.
	Far wire.Session `json:"far"`
}

// States returns every host's state.
func (s *Set) States() (states []State) {
	for _, h := range s.all() {
		states = append(states, h.state())
	}
	return states
}

func (h *host) state() State {
	h.mu.Lock()
	defer h.mu.Unlock()
	state := State{Host: h.wanted, Row: h.row, Token: h.token, Trial: h.trial, Link: h.status, RoundTrip: h.roundTrip, Far: h.login.Host}
	for _, p := range h.proxies {
		state.Sessions = append(state.Sessions, ProxyState{p.id, p.far})
	}
	slices.SortFunc(state.Sessions, func(a, b ProxyState) int { return int(a.ID) - int(b.ID) })
	return state
}

// ForDisk leaves out the environment, the link, and what is only true of the moment.
// Without withText it also leaves out what programs printed.
func ForDisk(states []State, withText bool) (kept []State) {
	for _, state := range states {
		if state.Trial {
			continue
		}
		state.Env, state.Link, state.RoundTrip, state.Far = nil, wire.Link{}, 0, nil
		for i, p := range state.Sessions {
			far := wire.Session{ID: p.Far.ID, Name: p.Far.Name, Title: p.Far.Name, Cwd: p.Far.Cwd, CwdHost: p.Far.CwdHost, Branch: p.Far.Branch,
				Summary: attention.Summary{State: wire.Idle}, Records: []osc7501.Record{}, Cols: p.Far.Cols, Rows: p.Far.Rows}
			if withText {
				far.Title, far.Summary, far.ExitCode = p.Far.Title, p.Far.Summary, p.Far.ExitCode
			}
			state.Sessions[i].Far = far
		}
		kept = append(kept, state)
	}
	return kept
}

// Restore lists hosts and their sessions as they were. No link is tried until Start.
// A host that was connected takes requests meanwhile, since its relay still is.
func (s *Set) Restore(states []State) {
	for _, state := range states[:min(len(states), wire.MaxHosts)] {
		if _, err := s.find(state.Name); err == nil || state.Row == 0 || remote.CheckName(state.Name) != nil {
			continue
		}
		if _, err := s.service.StartRelay(state.Row, state.Host, false); err != nil { // its loop tries again
			s.service.Notice(wire.Notice{Text: err.Error()})
		}
		s.adopt(state)
	}
}

// Start sets going the hosts that Restore has listed.
func (s *Set) Start() {
	for _, h := range s.all() {
		h.start()
	}
}

func (s *Set) adopt(state State) *host {
	h := &host{
		set: s, name: state.Name, row: state.Row, token: state.Token, wanted: state.Host, trial: state.Trial,
		status: state.Link, roundTrip: state.RoundTrip, relay: s.service.Relay(state.Name), wake: make(chan struct{}, 1),
		proxies: map[wire.ID]*proxy{}, viewings: map[wire.ViewerID]*viewing{}, waits: map[*wait]bool{}, awaiting: map[*func(error)]bool{},
	}
	h.ctx, h.cancel = context.WithCancel(context.Background())
	h.login.Host = state.Far
	if h.token == "" {
		h.token = rand.Text()
	}
	switch h.status.State {
	case wire.Connected:
		h.link = h.newLink()
	case "":
		h.status = wire.Link{Name: h.name, State: wire.Connecting}
	}
	s.registry.SetLink(h.row, h.status)
	for _, saved := range state.Sessions {
		if _, err := s.registry.Find(saved.ID); err != nil && saved.ID != 0 && h.proxies[saved.Far.ID] == nil {
			h.list(&proxy{host: h, id: saved.ID, farID: saved.Far.ID, far: saved.Far})
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hosts, s.refused = append(s.hosts, h), nil
	return h
}

// flushPatience is how long an upgrade waits for a host's answers, and for the last keys to reach it.
const flushPatience = time.Second

// Hurry comes before an upgrade, which holds up every client until all requests are answered. It
// gives hosts a moment for those that they owe, and fails the rest. Until relax is called new ones
// fail as soon, and at once on a host that was silent.
func (s *Set) Hurry() (relax func()) {
	var links []*link
	var settled sync.WaitGroup
	deadline := time.Now().Add(flushPatience)
	for _, h := range s.all() {
		l := h.current()
		if l == nil {
			continue
		}
		links = append(links, l)
		l.hurry(flushPatience)
		settled.Go(func() {
			if _, err := l.ask(wire.Request{Op: wire.OpCancel}, flushPatience); errors.Is(err, errNoAnswer) {
				l.hurry(time.Nanosecond)
			}
			for l.owed() && time.Now().Before(deadline) {
				time.Sleep(5 * time.Millisecond)
			}
		})
	}
	settled.Wait()
	return func() {
		for _, l := range links {
			l.hurry(0)
		}
	}
}

// Pause lets what was sent arrive, and then keeps the list as it is until resume is called.
func (s *Set) Pause() (resume func()) {
	s.changing.Lock()
	hosts := s.all()
	var flushed sync.WaitGroup
	for _, h := range hosts {
		if l := h.current(); l != nil {
			flushed.Go(func() { _, _ = l.ask(wire.Request{Op: wire.OpCancel}, flushPatience) })
		}
	}
	flushed.Wait()
	for _, h := range hosts {
		h.listing.Lock()
	}
	return func() {
		for _, h := range hosts {
			h.listing.Unlock()
		}
		s.changing.Unlock()
	}
}
