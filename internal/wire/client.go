package wire

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"sync"
	"time"
)

// A Client is one connection to the service. Its methods are safe for concurrent use.
//
// One made by [Dial] or [Connect] rides through an upgrade: it reconnects, and no request is
// lost or repeated.
type Client struct {
	// redial connects again, starting a service if start is true. It is nil for a bare stream.
	redial func(start bool) (io.ReadWriteCloser, Hello, error)
	done   chan struct{} // closed when the client has ended

	mu      sync.Mutex
	work    sync.Cond // there is something to write, or the stream has changed
	stream  io.ReadWriteCloser
	service Hello
	queue   []outgoing
	calls   map[uint64]*call
	seq     uint64
	pausing bool  // the service has announced an upgrade
	lost    error // why requests fail for now
	ended   error // why they fail for good
	window  windowState
}

type outgoing struct {
	seq    uint64
	packet []byte
}

// A call is a request that awaits its reply.
type call struct {
	outgoing
	sent bool
	// part receives the replies that have More set, on the reading goroutine.
	part   func(*Reply)
	result chan *Reply
}

// Errors that end a client.
var (
	ErrClosed  = errors.New("the connection is closed")
	ErrStopped = errors.New("the service was stopped")
)

// NewClient greets the service on any byte stream, which it then owns. It cannot reconnect.
func NewClient(stream io.ReadWriteCloser) (*Client, error) {
	service, err := greet(stream)
	if err != nil {
		_ = stream.Close()
		return nil, err
	}
	return start(stream, service, nil), nil
}

func start(stream io.ReadWriteCloser, service Hello, redial func(bool) (io.ReadWriteCloser, Hello, error)) *Client {
	c := &Client{redial: redial, done: make(chan struct{}), stream: stream, service: service, calls: map[uint64]*call{}}
	c.work.L = &c.mu
	go c.run(stream)
	return c
}

// Service returns the hello of the service that the client last reached.
func (c *Client) Service() Hello {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.service
}

// Close ends the connection, and no session. It first gives queued requests a moment to leave.
func (c *Client) Close() error {
	c.mu.Lock()
	flush := c.window.handle != nil
	c.mu.Unlock()
	if flush { // only a window has requests that nobody waits for, such as its last layout
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_, _ = c.call(ctx, Request{Op: OpCancel}, nil)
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

// post queues a request that has no reply. It never blocks.
func (c *Client) post(request Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.postLocked(request)
}

func (c *Client) postLocked(request Request) {
	if c.ended != nil || c.lost != nil {
		return
	}
	if packet, err := Encode(&request); err == nil { // callers have checked the size
		c.queue = append(c.queue, outgoing{packet: packet})
		c.work.Broadcast()
	}
}

// begin queues a request whose reply finish collects.
func (c *Client) begin(request Request, part func(*Reply)) (*call, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := cmp.Or(c.ended, c.lost); err != nil {
		return nil, err
	}
	c.seq++
	request.Seq = c.seq
	packet, err := Encode(&request)
	if err != nil {
		return nil, err
	}
	pending := &call{outgoing: outgoing{request.Seq, packet}, part: part, result: make(chan *Reply, 1)}
	c.calls[request.Seq] = pending
	c.queue = append(c.queue, pending.outgoing)
	c.work.Broadcast()
	return pending, nil
}

func (c *Client) finish(ctx context.Context, pending *call) (*Reply, error) {
	var reply *Reply
	select {
	case reply = <-pending.result:
	case <-ctx.Done():
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.calls, pending.seq)
		c.postLocked(Request{Op: OpCancel, Cancel: pending.seq})
		return nil, ctx.Err()
	case <-c.done:
		select {
		case reply = <-pending.result:
		default:
			return nil, c.ended
		}
	}
	if reply.Error != nil {
		return nil, reply.Error
	}
	return reply, nil
}

func (c *Client) call(ctx context.Context, request Request, part func(*Reply)) (*Reply, error) {
	pending, err := c.begin(request, part)
	if err != nil {
		return nil, err
	}
	return c.finish(ctx, pending)
}

// write sends the queue for as long as stream is the current one.
func (c *Client) write(stream io.ReadWriteCloser) {
	for {
		c.mu.Lock()
		for c.stream == stream && len(c.queue) == 0 && !c.pausing {
			c.work.Wait()
		}
		if c.stream != stream {
			c.mu.Unlock()
			return
		}
		if c.pausing {
			c.mu.Unlock()
			packet, _ := Encode(&Request{Op: OpPaused})
			_, _ = stream.Write(packet)
			return
		}
		next := c.queue[0]
		c.queue[0], c.queue = outgoing{}, c.queue[1:]
		if pending := c.calls[next.seq]; pending != nil {
			pending.sent = true
		}
		c.mu.Unlock()
		if _, err := stream.Write(next.packet); err != nil {
			return // the reader learns why, after whatever the service last said
		}
	}
}

// run serves one stream after another until the client ends.
func (c *Client) run(stream io.ReadWriteCloser) {
	for {
		go c.write(stream)
		err := c.read(stream)
		_ = stream.Close()
		if stream, err = c.reconnect(err); err != nil {
			if c.end(err) {
				c.emit(Stopped{err})
			}
			return
		}
	}
}

// read handles packets until it returns why it cannot.
func (c *Client) read(stream io.Reader) error {
	reader := bufio.NewReaderSize(stream, 32<<10)
	parts := Assembler{Limit: MaxFrame}
	for {
		kind, payload, err := ReadPacket(reader)
		if err != nil {
			return err
		}
		switch kind {
		case KindControl:
			err = c.receive(payload)
		case KindFrame:
			var frame Frame
			var complete bool
			if frame, complete, err = parts.AddData(payload); complete {
				c.receiveFrame(frame)
			}
		case KindImage:
			err = parts.AddImage(payload)
		}
		if err != nil {
			return err
		}
	}
}

func (c *Client) receive(payload []byte) error {
	message, err := Decode[Message](payload)
	switch {
	case err != nil:
		return err
	case message.Stopping:
		return ErrStopped
	case message.Pause:
		c.mu.Lock()
		c.pausing = true
		c.work.Broadcast()
		c.mu.Unlock()
	case message.Reply != nil:
		return c.receiveReply(message.Reply)
	default:
		c.receiveEvent(message)
	}
	return nil
}

func (c *Client) receiveReply(reply *Reply) error {
	c.mu.Lock()
	pending := c.calls[reply.Seq]
	if !reply.More {
		delete(c.calls, reply.Seq)
	}
	c.mu.Unlock()
	switch {
	case reply.Seq == reattachSeq && reply.Error != nil:
		return reply.Error
	case pending == nil: // cancelled
	case !reply.More:
		pending.result <- reply
	case pending.part != nil:
		pending.part(reply)
	}
	return nil
}
