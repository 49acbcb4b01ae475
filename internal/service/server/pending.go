package server

import (
	"errors"
	"maps"
	"slices"

	"boringterminal/internal/wire"
)

const (
	// maxPending bounds a connection's unanswered requests.
	maxPending = 1024
	// replyPart is how much text goes in one packet, and sessionsPart how many summaries,
	// each of which can reach a few megabytes.
	replyPart    = 1 << 20
	sessionsPart = 8
)

// A pending request is one that is yet to be answered.
type pending struct {
	request *wire.Request
	abandon func() // may be nil
}

// expect notes that r is to be answered, or else refuses it.
func (c *conn) expect(r *wire.Request) bool {
	if r.Seq == 0 {
		return true
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pending[r.Seq] != nil || len(c.pending) >= maxPending {
		c.send(wire.Message{Reply: &wire.Reply{Seq: r.Seq,
			Error: &wire.Error{Message: "too many unanswered requests on one connection; wait for some, and number each apart"}}})
		return false
	}
	c.pending[r.Seq] = &pending{request: r}
	return true
}

// onCancel says how to abandon a request, if it is still unanswered.
func (c *conn) onCancel(seq uint64, abandon func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if p := c.pending[seq]; p != nil {
		p.abandon = abandon
	}
}

func (c *conn) cancel(seq uint64) {
	c.mu.Lock()
	p := c.pending[seq]
	if p == nil || p.abandon == nil {
		c.mu.Unlock()
		return
	}
	delete(c.pending, seq)
	c.mu.Unlock()
	p.abandon()
}

func (c *conn) cancelAll() {
	for _, r := range c.unanswered() {
		c.cancel(r.Seq)
	}
}

// unanswered returns the pending requests, oldest first.
func (c *conn) unanswered() (requests []*wire.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, seq := range slices.Sorted(maps.Keys(c.pending)) {
		requests = append(requests, c.pending[seq].request)
	}
	return requests
}

// reply answers a request, in parts if the answer is long. It never blocks.
func (c *conn) reply(seq uint64, reply wire.Reply, err error) {
	if seq == 0 {
		// A window's input can cross a session's closing; that is not news.
		if err != nil && !errors.Is(err, wire.ErrNoSession) && !c.out.full() {
			c.send(wire.Message{Notice: &wire.Notice{Text: err.Error()}})
		}
		return
	}
	if err != nil {
		reply = wire.Reply{Error: &wire.Error{Message: err.Error()}}
		if coded := (*wire.Error)(nil); errors.As(err, &coded) {
			reply.Error.Code = coded.Code
		}
	}
	// Under the lock, an upgrade finds the request either pending or answered whole.
	c.mu.Lock()
	defer c.mu.Unlock()
	for ; len(reply.Text) > replyPart; reply.Text = reply.Text[replyPart:] {
		c.send(wire.Message{Reply: &wire.Reply{Seq: seq, More: true, Text: reply.Text[:replyPart]}})
	}
	for ; len(reply.Sessions) > sessionsPart; reply.Sessions = reply.Sessions[sessionsPart:] {
		c.send(wire.Message{Reply: &wire.Reply{Seq: seq, More: true, Sessions: reply.Sessions[:sessionsPart]}})
	}
	reply.Seq = seq
	c.send(wire.Message{Reply: &reply})
	if !reply.More {
		delete(c.pending, seq)
	}
}
