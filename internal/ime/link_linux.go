package ime

import (
	"context"
	"sync"
	"time"

	"boringterminal/internal/ime/ibus"
)

const (
	// replyTimeout is how long IBus may take over a key before we go on
	// without it. An engine loading its dictionary needs a good part of that.
	replyTimeout = 3 * time.Second
	// maxRequests is far more than anyone types in replyTimeout.
	maxRequests = 1024
)

// A link is one connection to IBus. Its goroutine makes the calls, one at a
// time, and what comes back is queued for the main thread in order.
type link struct {
	keyboard *Keyboard
	requests chan func(*ibus.Context) error
	cancel   context.CancelFunc

	mu     sync.Mutex
	events []func()
	closed bool
}

func newLink(k *Keyboard, timeout time.Duration) *link {
	ctx, cancel := context.WithCancel(context.Background())
	l := &link{keyboard: k, requests: make(chan func(*ibus.Context) error, maxRequests), cancel: cancel}
	go l.run(ctx, timeout)
	return l
}

func (l *link) run(ctx context.Context, timeout time.Duration) {
	defer l.post(l.keyboard.lost)
	c, err := ibus.Connect(ctx, l, timeout)
	if err != nil {
		return
	}
	l.post(l.keyboard.connected)
	for {
		select {
		case <-c.Done():
			return
		case call := <-l.requests:
			if call(c) != nil {
				return
			}
		}
	}
}

// request queues a call, and reports whether there was room.
func (l *link) request(call func(*ibus.Context) error) bool {
	select {
	case l.requests <- call:
		return true
	default:
		return false
	}
}

func (l *link) post(event func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.closed {
		l.events = append(l.events, event)
		l.keyboard.opts.Wake()
	}
}

func (l *link) take() []func() {
	l.mu.Lock()
	defer l.mu.Unlock()
	events := l.events
	l.events = nil
	return events
}

func (l *link) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	l.cancel()
}

// Commit implements [ibus.Listener].
func (l *link) Commit(text string) { l.post(func() { l.keyboard.composition.commit(text) }) }

// Preedit implements [ibus.Listener].
func (l *link) Preedit(p ibus.Preedit) {
	preedit := newPreedit(p.Text, p.Cursor, p.Start, p.End, func(rune) int { return 1 })
	l.post(func() { l.keyboard.composition.setPreedit(preedit) })
}

// Forward implements [ibus.Listener].
func (l *link) Forward(key ibus.Key) { l.post(func() { l.keyboard.forwarded(key) }) }
