package scope

import (
	"context"
	"log"
	"sync"
	"time"
)

const (
	// patience bounds how long systemd can delay a session's start.
	patience = 500 * time.Millisecond
	// rest follows a time-out, so that a systemd that has hung delays one session of a restore and not each.
	rest = 10 * time.Second
)

// A Mover gives processes scopes of their own. It is safe for concurrent use.
type Mover struct {
	socket string

	mu       sync.Mutex
	hungTill time.Time
}

// NewMover returns a Mover that asks the manager on the bus at socket. With "" it does nothing.
func NewMover(socket string) *Mover { return &Mover{socket: socket} }

// Move puts a process, and its children from then on, in boringterminal-NAME-PID.scope.
// A failure leaves it where it is, and is logged.
func (m *Mover) Move(name string, pid int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.socket == "" || time.Now().Before(m.hungTill) {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if err := start(ctx, m.socket, name, pid); err != nil {
		log.Printf("cannot give the %s a systemd scope of its own: %v", name, err)
	}
	if ctx.Err() != nil {
		m.hungTill = time.Now().Add(rest)
	}
}
