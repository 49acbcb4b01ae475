package relay

import (
	"sync"

	"boringterminal/internal/remote"
)

// A board holds the link's status, and tells watchers when it changes.
type board struct {
	mu      sync.Mutex
	status  remote.Status
	changed chan struct{} // closed at the next change
}

func newBoard() *board {
	return &board{status: remote.Status{State: remote.Connecting}, changed: make(chan struct{})}
}

func (b *board) read() (status remote.Status, changed <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.status, b.changed
}

// update changes the status. change must replace, and not edit, what the status points to.
func (b *board) update(change func(*remote.Status)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change(&b.status)
	close(b.changed)
	b.changed = make(chan struct{})
}
