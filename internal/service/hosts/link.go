package hosts

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"boringterminal/internal/wire"
)

const (
	// callPatience is how long a host has to answer. A dead link is noticed sooner, by its heartbeats.
	callPatience = 50 * time.Second
	// maxQueued bounds what waits to be written, and maxGathered the parts of long replies.
	maxQueued   = wire.MaxPacket + 16<<20
	maxGathered = 128 << 20
	// maxCalls is below what a service lets one connection leave unanswered.
	maxCalls = 1000
)

var (
	errNoAnswer = errors.New("it did not answer in time")
	errBacklog  = errors.New("it has not taken what it was sent; try again")
)

// A link is the requests of one connection to a host. They leave in order, and no caller waits for that.
// Nothing of it outlives the connection, so a key is never sent twice.
type link struct {
	mu       sync.Mutex
	work     sync.Cond
	queue    [][]byte
	queued   int
	calls    map[uint64]*call
	seq      uint64
	gathered int
	ended    error
	limit    time.Duration // if not zero, the most patience that a call has
}

type call struct {
	answer func(wire.Reply, error) // nil once nobody waits
	text   []byte
	long   bool // its answer may be a session's text
	timer  *time.Timer
}

func newLink() *link {
	l := &link{calls: map[uint64]*call{}}
	l.work.L = &l.mu
	return l
}

// post sends a request that has no reply.
func (l *link) post(r wire.Request) error {
	r.Seq = 0
	packet, err := wire.Encode(&r)
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.enqueue(packet)
}

func (l *link) enqueue(packet []byte) error {
	if l.ended == nil && l.queued+len(packet) > maxQueued {
		return errBacklog
	}
	if l.ended == nil {
		l.queue = append(l.queue, packet)
		l.queued += len(packet)
		l.work.Signal()
	}
	return l.ended
}

// call sends a request, and unless that fails calls answer once, from another goroutine.
// With a patience of zero it waits for as long as the link lasts, or until it is cancelled.
func (l *link) call(r wire.Request, patience time.Duration, answer func(wire.Reply, error)) (cancel func(), err error) {
	l.mu.Lock()
	l.seq++
	r.Seq = l.seq
	l.mu.Unlock()
	packet, err := wire.Encode(&r)
	if err != nil {
		return nil, err
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.calls) >= maxCalls {
		return nil, errBacklog
	}
	if err := l.enqueue(packet); err != nil {
		return nil, err
	}
	c, seq := &call{answer: answer, long: r.Op == wire.OpGet || r.Op == wire.OpCommand}, r.Seq
	l.calls[seq] = c
	if patience > 0 {
		c.timer = time.AfterFunc(min(patience, cmp.Or(l.limit, patience)), func() {
			if answer := l.abandon(seq); answer != nil {
				answer(wire.Reply{}, errNoAnswer)
			}
		})
	}
	return func() {
		if l.abandon(seq) != nil {
			_ = l.post(wire.Request{Op: wire.OpCancel, Cancel: seq}) // a link that has ended needs none
			time.AfterFunc(callPatience, func() { l.take(seq) })     // until then its reply may cross this
		}
	}, nil
}

// ask is call that waits.
func (l *link) ask(r wire.Request, patience time.Duration) (wire.Reply, error) {
	var reply wire.Reply
	result := make(chan error, 1)
	_, err := l.call(r, patience, func(got wire.Reply, err error) {
		reply = got
		result <- err
	})
	if err == nil {
		err = <-result
	}
	return reply, err
}

// hurry gives every call with a deadline, from now on too, only so long. Zero lifts that for new calls.
func (l *link) hurry(limit time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.limit = limit
	for _, c := range l.calls {
		if c.timer != nil && limit > 0 {
			c.timer.Reset(limit)
		}
	}
}

// owed reports whether any request with a deadline is unanswered.
func (l *link) owed() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, c := range l.calls {
		if c.answer != nil && c.timer != nil {
			return true
		}
	}
	return false
}

// abandon returns a call's answer, if it is still owed one. A late reply is then ignored.
func (l *link) abandon(seq uint64) (answer func(wire.Reply, error)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if c := l.calls[seq]; c != nil {
		answer, c.answer = c.answer, nil
	}
	return answer
}

// take forgets a call, and returns it or nil.
func (l *link) take(seq uint64) *call {
	l.mu.Lock()
	defer l.mu.Unlock()
	c := l.calls[seq]
	if c != nil {
		delete(l.calls, seq)
		l.gathered -= len(c.text)
		if c.timer != nil {
			c.timer.Stop()
		}
	}
	return c
}

// receive takes a reply, or a part of one.
func (l *link) receive(reply *wire.Reply) error {
	if err := l.gather(reply); err != nil || reply.More {
		return err
	}
	c := l.take(reply.Seq)
	switch {
	case c == nil || c.answer == nil:
	case reply.Error != nil:
		c.answer(wire.Reply{}, reply.Error)
	default:
		reply.Text = c.text
		c.answer(*reply, nil)
	}
	return nil
}

func (l *link) gather(reply *wire.Reply) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	c := l.calls[reply.Seq]
	switch {
	case c == nil:
		return cmp.Or(l.ended, broken("a reply to no request, or a second one"))
	case !c.long && len(c.text)+len(reply.Text) > maxString:
		return broken("a long reply to a short request")
	case l.gathered+len(reply.Text) > maxGathered:
		return broken("a reply of over %d MiB", maxGathered>>20)
	}
	c.text = append(c.text, reply.Text...)
	l.gathered += len(reply.Text)
	return nil
}

// write sends the queue until the link ends or the stream fails, which its reader then learns.
func (l *link) write(stream io.Writer) {
	for {
		packets := l.next()
		if packets == nil {
			return
		}
		if _, err := stream.Write(slices.Concat(packets...)); err != nil {
			return
		}
	}
}

func (l *link) next() [][]byte {
	l.mu.Lock()
	defer l.mu.Unlock()
	for len(l.queue) == 0 && l.ended == nil {
		l.work.Wait()
	}
	packets := l.queue
	l.queue, l.queued = nil, 0
	return packets
}

// end drops what is queued, and fails every call with why.
func (l *link) end(why error) {
	l.mu.Lock()
	calls := l.calls
	l.ended, l.queue, l.calls = why, nil, map[uint64]*call{}
	l.work.Signal()
	l.mu.Unlock()
	for _, c := range calls {
		if c.timer != nil {
			c.timer.Stop()
		}
		if c.answer != nil {
			c.answer(wire.Reply{}, why)
		}
	}
}

func unreachable(name, outcome string) error {
	return &wire.Error{Code: wire.ErrUnreachable.Code, Message: fmt.Sprintf("%s is unreachable, %s; 'boringterminal host list' says why", name, outcome)}
}
