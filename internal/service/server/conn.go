package server

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"slices"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"boringterminal/internal/wire"
)

// A conn is one client.
type conn struct {
	server *Server
	socket *net.UnixConn
	raw    syscall.RawConn
	out    *outbox
	// These two are guarded by the server's mutex.
	follower *follower
	carries  string // the name of the link whose images it takes, if any

	// These change only under the server's intake, on the connection's goroutine.
	unread []byte      // read from the socket, and not yet acted on
	peer   *wire.Hello // nil until it has come

	mu      sync.Mutex
	pending map[uint64]*pending
}

const (
	helloTimeout = 10 * time.Second
	// partingTime is how long a client gets to read what is queued, once it is to be hung up on.
	partingTime = time.Second
	// readSize is the least room that a read is given.
	readSize = 4096
)

// errRefused ends a connection whose hello says why.
var errRefused = errors.New("refused")

// An upgradeRequest ends the reading of a connection that asks for one.
type upgradeRequest struct{ executable string }

func (upgradeRequest) Error() string { return "an upgrade was asked for" }

func newConn(s *Server, socket *net.UnixConn) (*conn, error) {
	raw, err := socket.SyscallConn()
	if err != nil {
		return nil, err
	}
	wire.Widen(socket)
	out := newOutbox(raw, func() { socket.Close() })
	return &conn{server: s, socket: socket, raw: raw, out: out, pending: map[uint64]*pending{}}, nil
}

func (c *conn) serve() {
	defer c.close()
	if err := c.checkPeer(); err != nil {
		log.Printf("refused a connection: %v", err)
		c.sendHello(wire.Hello{Error: err.Error()})
		return
	}
	if c.peer == nil {
		_ = c.socket.SetReadDeadline(time.Now().Add(helloTimeout))
	}
	var upgrade upgradeRequest
	switch err := c.read(); {
	case errors.Is(err, wire.ErrMalformed):
		log.Printf("closed a connection: %v", err)
	case errors.As(err, &upgrade):
		hello := ownHello()
		hello.Error = c.server.service.Upgrade(upgrade.executable).Error() // or else the exec hangs up
		c.sendHello(hello)
	}
}

// checkPeer returns an error unless the other end runs as the server's owner.
func (c *conn) checkPeer() (err error) {
	peer := -1
	if controlErr := c.raw.Control(func(fd uintptr) { peer, err = peerUID(int(fd)) }); controlErr != nil || err != nil {
		return fmt.Errorf("cannot tell who is connecting: %w", errors.Join(controlErr, err))
	}
	if peer != c.server.owner {
		return fmt.Errorf("this service belongs to another user; uid %d must run its own", peer)
	}
	return nil
}

// read acts on packets until the client leaves or breaks the protocol.
func (c *conn) read() error {
	for {
		c.out.awaitRoom()
		acted, err := c.actOnNext()
		if err == nil && !acted {
			err = c.fill()
		}
		if err != nil {
			return err
		}
	}
}

// fill waits for bytes, and moves them from the socket to unread in one step, so that an upgrade finds each in one or the other.
func (c *conn) fill() (err error) {
	waitErr := c.raw.Read(func(fd uintptr) bool {
		c.server.intake.RLock()
		defer c.server.intake.RUnlock()
		have := len(c.unread)
		if cap(c.unread)-have < readSize/4 {
			c.unread = slices.Grow(c.unread, max(readSize, have))
		}
		var n int
		n, err = unix.Read(int(fd), c.unread[have:cap(c.unread)])
		c.unread = c.unread[:have+max(n, 0)]
		switch {
		case err == unix.EINTR:
			err = nil
		case err == nil && n == 0:
			err = io.EOF
		}
		return err != unix.EAGAIN
	})
	if waitErr != nil {
		return waitErr
	}
	return err
}

// actOnNext takes a packet, if a whole one has come.
func (c *conn) actOnNext() (acted bool, err error) {
	c.server.intake.RLock()
	defer c.server.intake.RUnlock()
	kind, payload, size, err := wire.CutPacket(c.unread, c.peer == nil)
	if size == 0 {
		return false, err
	}
	c.unread = c.unread[size:]
	if size > readSize {
		c.unread = slices.Clone(c.unread) // lets go of a large paste's memory
	}
	if c.peer == nil {
		return true, c.greet(kind, payload)
	}
	if kind != wire.KindControl {
		return true, nil
	}
	request, err := wire.Decode[wire.Request](payload)
	if err == nil {
		c.accept(request)
	}
	return true, err
}

// ownHello describes this service.
func ownHello() wire.Hello {
	hello := wire.NewHello()
	hello.PID = os.Getpid()
	return hello
}

func (c *conn) greet(kind wire.Kind, payload []byte) error {
	theirs, err := wire.DecodeHello(kind, payload)
	if err != nil {
		return err
	}
	c.peer = &theirs
	_ = c.socket.SetReadDeadline(time.Time{})
	c.server.service.Visited()
	if theirs.Upgrade != "" {
		return upgradeRequest{theirs.Upgrade}
	}
	ours := ownHello()
	ours.Notices = c.server.startNotices()
	c.sendHello(ours)
	if theirs.Protocol != wire.Protocol {
		return errRefused
	}
	return nil
}

func (c *conn) sendHello(hello wire.Hello) {
	if packet, err := wire.Encode(&hello); err == nil {
		c.out.put(packet)
	}
}

func (c *conn) send(message wire.Message) {
	packet, err := wire.Encode(&message)
	if err != nil {
		log.Printf("closed a connection: %v", err)
		_ = c.socket.CloseRead()
		return
	}
	c.out.put(packet)
}

// close abandons the client's requests, gives it a moment to read what is queued, and hangs up.
func (c *conn) close() {
	s := c.server
	s.unfollow(c)
	c.cancelAll()
	_ = c.socket.SetWriteDeadline(time.Now().Add(partingTime))
	c.out.close()
	<-c.out.done
	s.mu.Lock()
	delete(s.conns, c)
	s.mu.Unlock()
	s.service.Left()
}
