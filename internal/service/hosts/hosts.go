// Package hosts lists the sessions of other machines among this one's.
//
// Each host has a row of its own, whose process is the relay that runs ssh. Through that, one loop
// keeps a link to the service there, and lists each of its sessions as a proxy with a local id:
//
//	registry ◄─► proxies ─► link ─► relay ═ ssh ═ far service
//	                 ▲                │
//	                 └───── gate ◄────┘
//
// The far side is untrusted: see gate.go. Nothing here makes a caller wait for it, unless it says so.
//
// Locks are taken in this order: Set.changing, host.listing, the server's, the registry's, host.mu, a link's.
package hosts

import (
	"context"
	"fmt"
	"net"
	"slices"
	"sync"

	"boringterminal/internal/remote"
	"boringterminal/internal/service/registry"
	"boringterminal/internal/wire"
)

// A Service is what hosts need of this machine.
type Service interface {
	// StartRelay makes sure that a host's row is listed and its relay runs, and returns the row's id.
	// With a row of zero it makes a new one, and with replace it starts even a running relay afresh.
	StartRelay(row wire.ID, host wire.Host, replace bool) (wire.ID, error)
	CloseRelay(row wire.ID)
	Relay(name string) Relay
	// NewIDs returns the first of so many unused session ids.
	NewIDs(count int) wire.ID

	Theme() *wire.Theme
	Notice(wire.Notice)
	Clipboard(wire.Clipboard)
	// HostsChanged says that State returns something new.
	HostsChanged()
}

// A Relay is the way to a host's relay: a remote.Link.
type Relay interface {
	Watch(context.Context, func(remote.Status)) error
	Dial(context.Context) (net.Conn, error)
	Retry(context.Context) error
}

// A Set is the hosts of one service. It is safe for concurrent use.
type Set struct {
	service  Service
	registry *registry.Registry

	// changing makes one addition or removal at a time.
	changing sync.Mutex

	mu    sync.Mutex
	hosts []*host
	// refused is the last host whose first attempt failed, for whoever asks just after it has gone.
	refused *host
}

// New returns an empty set.
func New(service Service, sessions *registry.Registry) *Set {
	return &Set{service: service, registry: sessions}
}

func (s *Set) all() []*host {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.hosts)
}

func (s *Set) find(name string) (*host, error) {
	for _, h := range s.all() {
		if h.name == name {
			return h, nil
		}
	}
	return nil, fmt.Errorf("there is no host %.140q; 'boringterminal host list' shows them", name)
}

// Add starts to follow a host, and returns its row. It waits for the relay to start, and no longer.
// Adding one again as it is connects it.
func (s *Set) Add(wanted wire.Host) (wire.ID, error) {
	if err := remote.CheckName(wanted.Name); err != nil {
		return 0, err
	}
	s.changing.Lock()
	defer s.changing.Unlock()
	if h, err := s.find(wanted.Name); err == nil {
		if len(wanted.Command) > 0 && !slices.Equal(wanted.Command, h.state().Command) {
			return 0, fmt.Errorf("%s is a host already, with another command; remove it first, or choose another name", h.name)
		}
		h.connect(wanted)
		return h.row, nil
	}
	if len(s.all()) >= wire.MaxHosts {
		return 0, fmt.Errorf("there are %d hosts, which is the limit; remove some", wire.MaxHosts)
	}
	row, err := s.service.StartRelay(0, wanted, false)
	if err != nil {
		return 0, err
	}
	h := s.adopt(State{Host: wanted, Row: row, Trial: true})
	s.service.HostsChanged()
	h.start()
	return row, nil
}

// Connect has a host that is not connected tried at once.
func (s *Set) Connect(wanted wire.Host) error {
	h, err := s.find(wanted.Name)
	if err == nil {
		h.connect(wanted)
	}
	return err
}

// Await calls done once a host is connected and its sessions are listed, or with why its attempt failed.
func (s *Set) Await(name string, done func(error)) (cancel func()) {
	h, err := s.find(name)
	s.mu.Lock()
	if err != nil && s.refused != nil && s.refused.name == name {
		h, err = s.refused, nil
	}
	s.mu.Unlock()
	if err != nil {
		done(err)
		return func() {}
	}
	return h.await(done)
}

// Remove forgets a host and its sessions, which go on running there.
func (s *Set) Remove(name string) error {
	h, err := s.find(name)
	if err == nil {
		s.remove(h, fmt.Errorf("%s was removed", name))
	}
	return err
}

func (s *Set) remove(h *host, why error) {
	s.changing.Lock()
	defer s.changing.Unlock()
	s.mu.Lock()
	s.hosts = slices.DeleteFunc(s.hosts, func(other *host) bool { return other == h })
	s.mu.Unlock()
	h.stop(why)
	s.service.HostsChanged()
}

// refuse removes a host whose first attempt has failed.
func (s *Set) refuse(h *host, why error) {
	s.mu.Lock()
	s.refused = h
	s.mu.Unlock()
	s.remove(h, why)
}

// keepRelay starts a host's relay if need be, but not once the host has been removed.
func (s *Set) keepRelay(h *host, wanted wire.Host, replace bool) error {
	h.listing.Lock()
	defer h.listing.Unlock()
	if err := h.ctx.Err(); err != nil {
		return err
	}
	_, err := s.service.StartRelay(h.row, wanted, replace)
	return err
}

// Stop ends every link and takes every row off the list. The hosts themselves are kept, for the next service.
func (s *Set) Stop() {
	for _, h := range s.all() {
		h.stop(unreachable(h.name, "since the service has stopped"))
	}
}

// ThemeChanged passes the windows' colours on.
func (s *Set) ThemeChanged() {
	for _, h := range s.all() {
		if l, theme := h.current(), s.service.Theme(); l != nil && theme != nil {
			_ = l.post(wire.Request{Op: wire.OpTheme, Theme: theme}) // the next link is told afresh
		}
	}
}

// Where returns the name of the host that a request would open a session on, or "" for this machine.
func (s *Set) Where(open wire.Open) string {
	beside, err := s.registry.Summary(open.Beside)
	switch {
	case open.Host != "" || open.Cwd != "" || err != nil:
		return open.Host
	case beside.Host != "":
		return beside.Host
	}
	return beside.Link.Name
}

// Open starts a session on a host, and lists it. It waits for the host.
func (s *Set) Open(name string, open wire.Open) (Opened, error) {
	h, err := s.find(name)
	if err != nil {
		return Opened{}, err
	}
	return h.open(open)
}
