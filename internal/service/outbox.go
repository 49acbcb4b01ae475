package service

import (
	"io"
	"sync"
)

// An outbox queues what a client is yet to read, so that no session ever waits for a client.
type outbox struct {
	mu      sync.Mutex
	changed sync.Cond
	queue   []parcel
	bytes   int
	closing bool // nothing more is accepted
	done    chan struct{}
}

// A parcel is a packet, or a function that writes packets when its turn comes.
type parcel struct {
	packet []byte
	write  func(io.Writer) error
}

// backlogLimit is how far a client may fall behind before its requests wait and its events end.
const backlogLimit = 16 << 20

// newOutbox starts writing to w, and closes it after the last packet or the first failure.
func newOutbox(w io.WriteCloser) *outbox {
	o := &outbox{done: make(chan struct{})}
	o.changed.L = &o.mu
	go func() {
		defer close(o.done)
		defer w.Close()
		defer o.close()
		for next, ok := o.take(); ok; next, ok = o.take() {
			var err error
			if next.write != nil {
				err = next.write(w)
			} else {
				_, err = w.Write(next.packet)
			}
			if err != nil {
				return
			}
		}
	}()
	return o
}

func (o *outbox) take() (parcel, bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.queue) == 0 {
		if o.closing {
			return parcel{}, false
		}
		o.changed.Wait()
	}
	next := o.queue[0]
	o.queue[0], o.queue = parcel{}, o.queue[1:]
	o.bytes -= len(next.packet)
	o.changed.Broadcast()
	return next, true
}

// put never blocks.
func (o *outbox) put(p parcel) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.closing {
		o.queue, o.bytes = append(o.queue, p), o.bytes+len(p.packet)
		o.changed.Broadcast()
	}
}

func (o *outbox) full() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.bytes > backlogLimit
}

// awaitRoom blocks while the outbox is full and open.
func (o *outbox) awaitRoom() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for o.bytes > backlogLimit && !o.closing {
		o.changed.Wait()
	}
}

// close accepts no more. What is queued is still written.
func (o *outbox) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closing = true
	o.changed.Broadcast()
}
