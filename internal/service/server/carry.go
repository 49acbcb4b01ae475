package server

import (
	"context"
	"errors"
	"maps"
	"net"
	"os"
	"slices"
	"strings"
	"time"

	"boringterminal/internal/session"
	"boringterminal/internal/wire"
)

// An upgrade keeps every connection open. The new binary gets each socket, the bytes on their way in
// and out, and the requests that still stand. So a client needs to do nothing, and may be as slow as
// it likes, or stopped: no request is lost or repeated.

// State is the server's part of an upgrade's snapshot.
type State struct {
	kept
	// Size is a window's terminal area, or was when there last was one.
	Size  session.Size `json:"size"`
	Conns []ConnState  `json:"conns,omitempty"`
	// Returning is how many clients the first release has hung up on, which will connect again.
	Returning int `json:"clients,omitempty"`
}

// ConnState is one connection.
type ConnState struct {
	FD     int         `json:"fd"`
	Peer   *wire.Hello `json:"peer,omitempty"`
	Unread []byte      `json:"unread,omitempty"`
	Unsent []byte      `json:"unsent,omitempty"`
	// Standing are the requests to act on again, in order.
	Standing []*wire.Request `json:"standing,omitempty"`
}

// Descriptors returns the sockets that must survive the exec.
func (state State) Descriptors() (fds []int) {
	for _, c := range state.Conns {
		fds = append(fds, c.FD)
	}
	return fds
}

// stands reports whether an unanswered request has had no effect yet, and may go on having none for long.
func stands(r *wire.Request) bool {
	return r.Op == wire.OpWait || r.Op == wire.OpEvents || r.Op == wire.OpStop || r.Op == wire.OpHostWait
}

// Suspend takes no more requests until resume is called, and waits until only standing ones are unanswered.
// resume must be called after an error too.
func (s *Server) Suspend(ctx context.Context) (resume func(), err error) {
	s.intake.Lock()
	resume = func() {
		for _, c := range s.connections() {
			c.out.release()
		}
		s.intake.Unlock()
	}
	for !s.settled() {
		select {
		case <-ctx.Done():
			return resume, errors.New("a request is still under way")
		case <-time.After(time.Millisecond):
		}
	}
	return resume, nil
}

func (s *Server) settled() bool {
	for _, c := range s.connections() {
		if slices.ContainsFunc(c.unanswered(), func(r *wire.Request) bool { return !stands(r) }) {
			return false
		}
	}
	return s.working.Load() == 0
}

// Capture stops all writing, and returns the state. Call it after Suspend, once no session can change.
func (s *Server) Capture() State {
	s.mu.Lock()
	defer s.mu.Unlock()
	state := State{kept: s.kept, Size: s.sizer.lastArea()}
	// A carrier comes after its link.
	for _, c := range slices.SortedFunc(maps.Keys(s.conns), func(a, b *conn) int { return strings.Compare(a.carries, b.carries) }) {
		if c.peer != nil && (c.peer.Upgrade != "" || c.peer.Protocol != wire.Protocol) {
			continue // being hung up on is its answer
		}
		carried := ConnState{Peer: c.peer, Unread: c.unread}
		if c.follower != nil {
			c.follower.flush()
			carried.Standing = s.following(c.follower)
		}
		if c.carries != "" {
			carried.Standing = append(carried.Standing, &wire.Request{Op: wire.OpCarry, Text: c.carries})
		}
		carried.Standing = append(carried.Standing, c.unanswered()...)
		var open bool
		carried.Unsent, open = c.out.hold()
		if open && c.raw.Control(func(fd uintptr) { carried.FD = int(fd) }) == nil {
			state.Conns = append(state.Conns, carried)
		}
	}
	return state
}

// following returns the requests that would make another connection into f.
func (s *Server) following(f *follower) []*wire.Request {
	requests := []*wire.Request{{Op: wire.OpJoin}}
	if f == s.window {
		requests[0].Op = wire.OpAttach
	} else if f.link != nil {
		requests[0] = &wire.Request{Op: wire.OpLink, Text: f.link.name}
	}
	for id, v := range f.viewers {
		requests = append(requests, &wire.Request{Op: wire.OpShow, Viewer: id, Show: new(v.show)})
	}
	return requests
}

// Restore takes what the old binary held for the windows.
func (s *Server) Restore(state State) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.kept, s.visited = state.kept, true
	s.kept.Unseen = min(max(s.kept.Unseen, 0), len(s.kept.Notices))
	s.sizer.restore(state.Size)
}

// Adopt carries on with the old binary's connections. Call it once the sessions are listed, and before they run.
func (s *Server) Adopt(state State) {
	s.intake.Lock() // new requests come after every standing one
	defer s.intake.Unlock()
	for _, carried := range state.Conns {
		file := os.NewFile(uintptr(carried.FD), "client")
		inherited, _ := net.FileConn(file)
		file.Close()
		socket, ok := inherited.(*net.UnixConn)
		if !ok {
			continue
		}
		c := s.add(socket)
		if c == nil {
			continue
		}
		c.peer, c.unread = carried.Peer, carried.Unread
		c.out.putFrame([][]byte{carried.Unsent}) // bounded already, and so no reason to end its events
		if c.peer != nil {
			c.send(wire.Message{Upgraded: new(ownHello())})
		}
		for _, r := range carried.Standing {
			c.accept(r)
		}
		go c.serve()
	}
}

const (
	// returnPatience is how long output stays paused for the first release's clients to say again what they wait for.
	returnPatience = 150 * time.Millisecond
	maxReturning   = 1024
)

// AwaitReturning gives them that moment.
func (s *Server) AwaitReturning(state State) {
	patience := time.After(returnPatience)
	for range state.Returning {
		select {
		case <-s.returned:
		case <-patience:
			return
		}
	}
}

func (s *Server) noteReturn() {
	select {
	case s.returned <- struct{}{}:
	default:
	}
}

// Focuses reports whether any viewer has the keyboard in a session.
func (s *Server) Focuses(id wire.ID) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for c := range s.conns {
		if c.follower != nil && c.follower.focuses(id) {
			return true
		}
	}
	return false
}
