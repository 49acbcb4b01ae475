package client

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"boringterminal/internal/wire"
)

// callTimeout bounds every request but those that wait by nature. It outlasts an upgrade's trial.
const callTimeout = time.Minute

// A call is a request that awaits its reply.
type call struct {
	outgoing
	sent    bool
	endless bool
	// each receives the changes of an OpEvents, on the reading goroutine.
	each func(wire.Change)
	// The parts of a long reply so far.
	text     []byte
	sessions []wire.Session
	result   chan *wire.Reply
}

// begin queues a request whose reply finish collects.
func (c *Client) begin(request wire.Request, each func(wire.Change)) (*call, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := cmp.Or(c.ended, c.lost); err != nil {
		return nil, err
	}
	c.seq++
	request.Seq = c.seq
	packet, err := c.encode(&request)
	if err != nil {
		return nil, err
	}
	pending := &call{outgoing: outgoing{request.Seq, packet}, each: each, result: make(chan *wire.Reply, 1),
		endless: request.Op == wire.OpWait || request.Op == wire.OpEvents || request.Op == wire.OpHostWait || request.Needs() == wire.Worktrees}
	c.calls[request.Seq] = pending
	c.queue = append(c.queue, pending.outgoing)
	c.work.Broadcast()
	return pending, nil
}

func (c *Client) finish(ctx context.Context, pending *call) (*wire.Reply, error) {
	var timeout <-chan time.Time
	if !pending.endless {
		timeout = time.After(callTimeout)
	}
	var reply *wire.Reply
	select {
	case reply = <-pending.result:
	case <-ctx.Done():
		c.abandon(pending)
		return nil, ctx.Err()
	case <-timeout:
		c.abandon(pending)
		return nil, fmt.Errorf("the service (pid %d) has not answered for %v; if it was suspended, continue it", c.Service().PID, callTimeout)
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

func (c *Client) abandon(pending *call) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.calls, pending.seq)
	_ = c.postLocked(wire.Request{Op: wire.OpCancel, Cancel: pending.seq})
}

// Call makes any request, and returns its reply whole.
func (c *Client) Call(ctx context.Context, request wire.Request) (*wire.Reply, error) {
	pending, err := c.begin(request, nil)
	if err != nil {
		return nil, err
	}
	return c.finish(ctx, pending)
}

func (c *Client) do(ctx context.Context, request wire.Request) error {
	_, err := c.Call(ctx, request)
	return err
}

// receiveReply runs on the reading goroutine, which alone touches a call's parts.
func (c *Client) receiveReply(reply *wire.Reply) error {
	c.mu.Lock()
	pending := c.calls[reply.Seq]
	if !reply.More {
		delete(c.calls, reply.Seq)
	}
	c.mu.Unlock()
	switch {
	case reply.Seq == rejoinSeq && reply.Error != nil:
		return reply.Error
	case pending == nil: // cancelled
	case reply.More && reply.Change != nil && pending.each != nil:
		pending.each(*reply.Change)
	default:
		pending.text, pending.sessions = append(pending.text, reply.Text...), append(pending.sessions, reply.Sessions...)
		if !reply.More {
			reply.Text, reply.Sessions = pending.text, pending.sessions
			pending.result <- reply
		}
	}
	return nil
}
