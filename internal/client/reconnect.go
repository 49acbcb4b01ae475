package client

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"boringterminal/internal/wire"
)

// reconnect returns the stream that follows one that failed with cause, or why there is none.
func (c *Client) reconnect(cause error) (io.ReadWriteCloser, error) {
	c.mu.Lock()
	upgrading, isWindow, ended := c.pausing, c.follows.op == wire.OpAttach, c.ended
	c.stream, c.pausing = nil, false
	c.work.Broadcast()
	c.mu.Unlock()
	if ended != nil || cause == ErrStopped || errors.Is(cause, wire.ErrWindowExists) {
		return nil, cause
	}
	if cause == io.EOF {
		cause = errors.New("it closed the connection")
	}
	if upgrading && c.redial != nil {
		stream, service, err := c.redial(false)
		if err == nil {
			return c.resume(stream, service)
		}
		cause = err
	}
	if !isWindow || c.redial == nil {
		return nil, fmt.Errorf("lost the service: %w; the window or 'boringterminal open' starts another, which restores the list", cause)
	}
	// The pause lets a killed service release its lock, and grows so that one that cannot start costs little.
	for pause := 50 * time.Millisecond; ; pause = min(2*pause, 5*time.Second) {
		c.lose(cause)
		select {
		case <-c.done:
			return nil, ErrClosed
		case <-time.After(pause):
		}
		stream, service, err := c.redial(true)
		if err == nil {
			return c.resume(stream, service)
		}
		cause = err
	}
}

// lose fails what is pending: keys meant for an agent must not reach the fresh shell that replaces it.
func (c *Client) lose(cause error) {
	err := fmt.Errorf("lost the service: %w", cause)
	c.mu.Lock()
	news := c.lost == nil || c.lost.Error() != err.Error()
	c.lost, c.queue = err, nil
	for seq, pending := range c.calls {
		pending.result <- &wire.Reply{Error: &wire.Error{Message: err.Error()}}
		delete(c.calls, seq)
	}
	c.mu.Unlock()
	if news {
		c.emit(Lost{err})
	}
}

// resume makes stream the current one, and queues first what the old service did not answer.
func (c *Client) resume(stream io.ReadWriteCloser, service wire.Hello) (io.ReadWriteCloser, error) {
	c.mu.Lock()
	if c.ended != nil {
		c.mu.Unlock()
		_ = stream.Close()
		return nil, ErrClosed
	}
	unsent := c.queue
	c.stream = stream
	c.service = service
	c.lost = nil
	c.queue = nil
	c.rejoin()
	for _, seq := range slices.Sorted(maps.Keys(c.calls)) {
		if pending := c.calls[seq]; pending.sent {
			pending.sent, pending.text, pending.sessions = false, nil, nil // the reply starts again
			c.queue = append(c.queue, pending.outgoing)
		}
	}
	_ = c.postLocked(wire.Request{Op: wire.OpResumed})
	c.queue = append(c.queue, unsent...)
	c.mu.Unlock()
	c.emit(Reconnected{})
	return stream, nil
}
