package client

import (
	"bufio"
	"io"

	"boringterminal/internal/wire"
)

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

// write sends the queue for as long as stream is the current one.
func (c *Client) write(stream io.ReadWriteCloser) {
	for more := true; more; {
		var packet []byte
		packet, more = c.next(stream)
		if len(packet) == 0 {
			return
		}
		if _, err := stream.Write(packet); err != nil {
			return // the reader learns why, after whatever the service last said
		}
	}
}

// next waits for a packet to write to stream, and reports whether others may follow it.
func (c *Client) next(stream io.ReadWriteCloser) (packet []byte, more bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.stream == stream && len(c.queue) == 0 && !c.pausing {
		c.work.Wait()
	}
	if c.stream != stream {
		return nil, false
	}
	if c.pausing {
		packet, _ = wire.Encode(&wire.Request{Op: wire.OpPaused})
		return packet, false
	}
	next := c.queue[0]
	c.queue[0], c.queue = outgoing{}, c.queue[1:]
	if pending := c.calls[next.seq]; pending != nil {
		pending.sent = true
	}
	return next.packet, true
}

// read handles packets until it returns why it cannot.
func (c *Client) read(stream io.Reader) error {
	reader := bufio.NewReaderSize(stream, 32<<10)
	parts := wire.Assembler{Limit: wire.MaxFrame}
	for {
		kind, payload, err := wire.ReadPacket(reader)
		if err != nil {
			return err
		}
		switch kind {
		case wire.KindControl:
			err = c.receive(payload)
		case wire.KindFrame:
			var frame wire.Frame
			var complete bool
			if frame, complete, err = parts.AddData(payload); complete {
				c.receiveFrame(frame)
			}
		case wire.KindImage:
			err = parts.AddImage(payload)
		}
		if err != nil {
			return err
		}
	}
}

func (c *Client) receive(payload []byte) error {
	message, err := wire.Decode[wire.Message](payload)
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
	case message.Upgraded != nil:
		c.mu.Lock()
		c.service = *message.Upgraded
		c.mu.Unlock()
		c.emit(Reconnected{})
	case message.Reply != nil:
		return c.receiveReply(message.Reply)
	default:
		return c.receiveNews(message)
	}
	return nil
}
