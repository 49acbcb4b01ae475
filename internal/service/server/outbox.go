package server

import (
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// An outbox queues what a client is yet to read, so that no session ever waits for a client.
// Bytes leave the queue and enter the socket in one step, so that an upgrade can take exactly the rest.
type outbox struct {
	mu      sync.Mutex
	changed sync.Cond
	queue   []piece
	backlog int  // the bytes in the queue that are not frames, which credits bound
	held    bool // nothing is written
	closing bool // nothing more is accepted
	ended   bool // its socket is closed, or about to be
	done    chan struct{}
}

type piece struct {
	data  []byte
	frame bool
}

const (
	// backlogLimit is how far a client may fall behind before its requests wait and its events end.
	backlogLimit = 16 << 20
	// maxVector is how many pieces go in one system call.
	maxVector = 16
)

// newOutbox starts writing to socket, and calls finish after the last byte or the first failure.
func newOutbox(socket syscall.RawConn, finish func()) *outbox {
	o := &outbox{done: make(chan struct{})}
	o.changed.L = &o.mu
	go func() {
		defer close(o.done)
		defer finish()
		defer o.discard()
		var err error
		write := func(fd uintptr) bool {
			err = o.writeSome(int(fd))
			return err != unix.EAGAIN
		}
		for err == nil && o.awaitWork() && socket.Write(write) == nil {
		}
	}()
	return o
}

// awaitWork reports false once there will never be anything to write.
func (o *outbox) awaitWork() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	for o.held || len(o.queue) == 0 && !o.closing {
		o.changed.Wait()
	}
	return len(o.queue) > 0
}

func (o *outbox) writeSome(fd int) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.held {
		return nil
	}
	vector := make([][]byte, 0, maxVector)
	for _, p := range o.queue[:min(len(o.queue), maxVector)] {
		vector = append(vector, p.data)
	}
	written, err := unix.Writev(fd, vector)
	if err == unix.EINTR {
		return nil
	}
	for len(o.queue) > 0 && err == nil {
		first := &o.queue[0]
		n := min(written, len(first.data))
		first.data, written = first.data[n:], written-n
		if !first.frame {
			o.backlog -= n
		}
		if len(first.data) > 0 {
			break
		}
		*first, o.queue = piece{}, o.queue[1:]
	}
	o.changed.Broadcast()
	return err
}

// put and putFrame never block.
func (o *outbox) put(packet []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.closing && len(packet) > 0 {
		o.queue = append(o.queue, piece{data: packet})
		o.backlog += len(packet)
		o.changed.Broadcast()
	}
}

func (o *outbox) putFrame(pieces [][]byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closing {
		return
	}
	for _, data := range pieces {
		o.queue = append(o.queue, piece{data: data, frame: true})
	}
	o.changed.Broadcast()
}

func (o *outbox) full() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.backlog > backlogLimit
}

func (o *outbox) empty() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.queue) == 0
}

func (o *outbox) awaitEmpty() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.queue) > 0 {
		o.changed.Wait()
	}
}

// awaitRoom blocks while the outbox is full, and awaitSent while it holds more than frames.
func (o *outbox) awaitRoom() { o.awaitBacklog(backlogLimit) }
func (o *outbox) awaitSent() { o.awaitBacklog(0) }

func (o *outbox) awaitBacklog(most int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for o.backlog > most && !o.closing {
		o.changed.Wait()
	}
}

// hold stops writing until release, and returns what is unwritten. If the socket is open, it stays so until then.
func (o *outbox) hold() (unsent []byte, open bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.held = true
	for _, p := range o.queue {
		unsent = append(unsent, p.data...)
	}
	return unsent, !o.ended
}

func (o *outbox) release() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.held = false
	o.changed.Broadcast()
}

// close accepts no more. What is queued is still written.
func (o *outbox) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closing = true
	o.changed.Broadcast()
}

func (o *outbox) discard() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for o.held {
		o.changed.Wait()
	}
	o.closing = true
	o.ended = true
	o.queue = nil
	o.backlog = 0
	o.changed.Broadcast()
}
