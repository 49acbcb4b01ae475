package server

import (
	"errors"
	"sync/atomic"
	"time"

	"boringterminal/internal/wire"
)

const (
	// linkChatterDelay is chatterDelay for another machine, where each update costs bandwidth.
	linkChatterDelay = time.Second
	// maxLinkClipboard keeps a write within what a link takes in one packet, however it is escaped.
	maxLinkClipboard = 2 << 20
	// maxCarried is how many frames' images may wait on a carrier before their viewer's credits do too.
	maxCarried = 4
)

// A link is a follower that is another machine's service.
type link struct {
	name string
	// carrier is the second connection, which takes the images. Until it has come they go with their frames.
	carrier atomic.Pointer[conn]
}

// replaceLink hangs up on what is left of an earlier link of that name, whose viewers would keep
// sessions focused. The caller holds mu.
func (s *Server) replaceLink(c *conn, name string) {
	for other := range s.conns {
		if name != "" && other != c && (other.carries == name || other.follower != nil && other.follower.isLink(name)) {
			other.socket.Close()
		}
	}
}

func (f *follower) isLink(name string) bool { return f.link != nil && f.link.name == name }

// carry makes c the carrier of a link's images.
func (s *Server) carry(c *conn, name string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for other := range s.conns {
		if other.follower != nil && other.follower.isLink(name) {
			c.carries = name
			other.follower.link.carrier.Store(c)
			return nil
		}
	}
	return errors.New("there is no such link")
}

// carrier returns the connection that takes the viewer's images, or nil.
func (v *viewer) carrier() *conn {
	if v.link == nil {
		return nil
	}
	return v.link.carrier.Load()
}

// carryImages sends a frame's images on the carrier.
func (v *viewer) carryImages(carrier *conn, frame wire.Frame) {
	if carrier.out.empty() {
		v.carried.Store(0)
	}
	v.carried.Add(1)
	carrier.out.putFrame(wire.Frame{ID: frame.ID, Viewer: v.id, Images: frame.Images}.Pieces())
}

// pace calls credit at once, unless images come faster than the carrier takes them.
func (v *viewer) pace(credit func()) {
	carrier := v.carrier()
	if carrier == nil || v.carried.Load() < maxCarried || carrier.out.empty() {
		credit()
		return
	}
	go func() {
		carrier.out.awaitEmpty()
		credit()
	}()
}

// sync sends a follower all that has changed, having first asked the session with that id, if any.
func (s *Server) sync(c *conn, id wire.ID) {
	if asked, err := s.registry.Find(id); err == nil {
		published := make(chan struct{})
		asked.Publish(func() { close(published) })
		select {
		case <-published:
		case <-time.After(focusPatience):
		}
	}
	s.mu.Lock()
	f := c.follower
	s.mu.Unlock()
	if f != nil {
		f.flush()
	}
}
