// Package client makes requests of a service, and follows its sessions for those that show them.
//
// [Dial] and [Connect] reach this machine's service. [New] takes any byte stream.
package client

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"boringterminal/internal/wire"
)

// A Dialer connects to a service again, starting one if start is true, and returns a stream on
// which it has called [Greet].
type Dialer func(start bool) (io.ReadWriteCloser, wire.Hello, error)

// A Client is one connection to a service. Its methods are safe for concurrent use.
// An upgrade of the service delays requests, and neither loses nor repeats one.
type Client struct {
	redial Dialer        // may be nil
	done   chan struct{} // closed when the client has ended

	mu      sync.Mutex
	work    sync.Cond // there is something to write, or the stream has changed
	stream  io.ReadWriteCloser
	service wire.Hello
	queue   []outgoing
	calls   map[uint64]*call
	seq     uint64
	pausing bool  // a first-release service has announced an upgrade
	lost    error // why requests fail for now
	ended   error // why they fail for good
	follows subscription
}

type outgoing struct {
	seq    uint64
	packet []byte
}

// Errors that end a client.
var (
	ErrClosed  = errors.New("the connection is closed")
	ErrStopped = errors.New("the service was stopped")
)

// New returns a client that owns stream, on which Greet has returned service.
// Without a Dialer it ends when the stream does.
func New(stream io.ReadWriteCloser, service wire.Hello, redial Dialer) *Client {
	c := &Client{redial: redial, done: make(chan struct{}), stream: stream, service: service, calls: map[uint64]*call{}}
	c.work.L = &c.mu
	go c.run(stream)
	return c
}

// Service returns the hello of the service that the client last reached.
func (c *Client) Service() wire.Hello {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.service
}

// Close ends the connection, and no session. It first gives queued requests a moment to leave.
func (c *Client) Close() error {
	c.mu.Lock()
	flush := c.follows.handle != nil
	c.mu.Unlock()
	if flush { // only such a client has requests that nobody waits for, such as its last keys
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = c.do(ctx, wire.Request{Op: wire.OpCancel})
	}
	c.end(ErrClosed)
	return nil
}

// end fails every request from now on, and reports whether it was the first to do so.
func (c *Client) end(why error) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended != nil {
		return false
	}
	c.ended = why
	if c.stream != nil {
		_ = c.stream.Close()
	}
	c.stream = nil
	c.work.Broadcast()
	close(c.done)
	return true
}

// post queues a request that has no reply. It never blocks, and fails only for one that is not valid.
func (c *Client) post(request wire.Request) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.postLocked(request)
}

func (c *Client) postLocked(request wire.Request) error {
	packet, err := c.encode(&request)
	if err == nil && c.ended == nil && c.lost == nil {
		c.queue = append(c.queue, outgoing{packet: packet})
		c.work.Broadcast()
	}
	return err
}

// encode refuses what the service would refuse or misread. The caller holds mu.
func (c *Client) encode(request *wire.Request) ([]byte, error) {
	if !c.service.Can(request.Needs()) {
		return nil, &SkewError{c.service}
	}
	if err := request.Validate(); err != nil {
		return nil, err
	}
	return wire.Encode(request)
}
