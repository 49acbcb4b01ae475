// Package server is the service's side of every connection: it reads requests, passes them to the
// sessions, and tells clients of changes, at whatever pace each can take.
//
// Locks are taken in this order: Server.intake, Server.mu, the registry's, and then one of a follower
// or a connection, and an outbox's. None is held while waiting for a session, a client or the disk.
package server

import (
	"maps"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"boringterminal/internal/service/registry"
	"boringterminal/internal/session"
	"boringterminal/internal/wire"
)

// A Service does what takes more than the list: processes, files and the life cycle.
// Methods that return an error may block, with a deadline; the others do not.
type Service interface {
	// Open answers with the id, and as text what the opener should be told.
	Open(wire.Open) (wire.Reply, error)
	Resume(wire.ID) error
	RemoveWorktree(wire.ID) error
	Close(id wire.ID, canUndo bool, done func(error))
	Reopen() (wire.ID, error)
	Hosts() Hosts
	Stop(force bool, done func(error))
	// Upgrade returns only if it fails.
	Upgrade(executable string) error
	// Describe fills in what the server does not know.
	Describe(*wire.Status)

	// Visited follows each hello, and Left each connection's end.
	Visited()
	Left()
	// ThemeChanged and WindowsChanged say that Theme and Windows return something new.
	ThemeChanged()
	WindowsChanged()
}

// Hosts are the other machines that a service follows. Only Await does not block.
type Hosts interface {
	Add(wire.Host) (row wire.ID, err error)
	Connect(wire.Host) error
	Await(name string, done func(error)) (cancel func())
	Remove(name string) error
}

// A Server serves the connections that it is given. It is safe for concurrent use.
type Server struct {
	service  Service
	registry *registry.Registry
	owner    int // the one user who may connect

	// intake is held for reading while anything is read from a client or acted on, and for writing by Suspend.
	intake sync.RWMutex
	// working counts the requests that run on goroutines of their own.
	working atomic.Int64
	// returned receives as each client that the first release paused comes back.
	returned chan struct{}
	sizer    *sizer

	mu      sync.Mutex
	conns   map[*conn]bool
	window  *follower     // nil without one
	shown   chan struct{} // closed and replaced whenever what a viewer shows may have changed
	visited bool
	kept    kept
}

// kept is what the server holds for the windows, whether or not there are any.
type kept struct {
	Windows []byte      `json:"layout,omitempty"`
	Theme   *wire.Theme `json:"theme,omitempty"`
	// Select is the session that the next window should select.
	Select wire.ID `json:"select,omitempty"`
	// Notices are the latest problems; no window has yet been sent the last Unseen of them.
	Notices []wire.Notice `json:"notices,omitempty"`
	Unseen  int           `json:"unseen,omitempty"`
}

// New returns a server for the user with the id owner.
func New(service Service, sessions *registry.Registry, owner int) *Server {
	return &Server{
		service: service, registry: sessions, owner: owner, sizer: newSizer(sessions),
		returned: make(chan struct{}, maxReturning), conns: map[*conn]bool{}, shown: make(chan struct{}),
	}
}

// Admit serves a new connection.
func (s *Server) Admit(socket *net.UnixConn) {
	if c := s.add(socket); c != nil {
		go c.serve()
	}
}

func (s *Server) add(socket *net.UnixConn) *conn {
	c, err := newConn(s, socket)
	if err != nil {
		socket.Close()
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.conns[c] = true
	return c
}

func (s *Server) connections() []*conn {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.conns))
}

// Clients counts the connections.
func (s *Server) Clients() int { return len(s.connections()) }

// Theme returns the colours that a window last gave, or nil.
func (s *Server) Theme() *wire.Theme {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.kept.Theme
}

// Windows returns the blob that the windows last stored.
func (s *Server) Windows() []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.kept.Windows
}

// SetWindows replaces that blob.
func (s *Server) SetWindows(blob []byte) {
	s.mu.Lock()
	changed := !slices.Equal(blob, s.kept.Windows)
	s.kept.Windows = blob
	s.mu.Unlock()
	if changed {
		s.service.WindowsChanged()
	}
}

// SizeFor returns the size for a session that is about to be placed.
func (s *Server) SizeFor(id wire.ID, at wire.Placement) session.Size { return s.sizer.sizeFor(id, at) }

// AnnounceStop tells the window that the service is stopping, so that it opens no shell as its list empties.
func (s *Server) AnnounceStop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.window != nil {
		s.window.conn.send(wire.Message{Stopping: true})
	}
}

// Stop tells every client that the service has stopped, and hangs up.
func (s *Server) Stop() {
	var all sync.WaitGroup
	for _, c := range s.connections() {
		all.Go(func() {
			c.send(wire.Message{Stopping: true})
			c.close()
		})
	}
	all.Wait()
}

func (s *Server) status() *wire.Status {
	s.mu.Lock()
	status := &wire.Status{Window: s.window != nil, Notices: slices.Clone(s.kept.Notices)}
	s.mu.Unlock()
	s.service.Describe(status)
	return status
}

// focusPatience is how long `focus` waits for a window to obey, so that a `list` after it agrees.
const focusPatience = 2 * time.Second

// Select has a window select a session, now or when one next opens.
func (s *Server) Select(id wire.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.kept.Select = id
	s.deliver()
}

// focus is Select that waits a little for a window to say that it has.
func (s *Server) focus(id wire.ID) error {
	if _, err := s.registry.Find(id); err != nil {
		return err
	}
	s.Select(id)
	for patience := time.After(focusPatience); ; {
		s.mu.Lock()
		selected, shown := s.window == nil || s.window.selects(id), s.shown
		s.mu.Unlock()
		if selected {
			return nil
		}
		select {
		case <-shown:
		case <-patience:
			return nil
		}
	}
}
