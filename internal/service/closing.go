package service

import (
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"boringterminal/internal/session"
)

const (
	// closingPatience outlasts a session's own wait before it kills its child.
	closingPatience = session.KillDelay + time.Second
	// freeDelay gathers a run of closings before their memory is returned to the system.
	freeDelay = time.Second
)

// closing holds the sessions that are no longer listed, until they have reaped their children.
type closing struct {
	ended func() // follows each

	mu       sync.Mutex
	sessions map[*session.Session]bool
	free     *time.Timer
}

func newClosing(ended func()) *closing {
	return &closing{ended: ended, sessions: map[*session.Session]bool{}}
}

func (c *closing) add(s *session.Session) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sessions[s] = true
	go func() {
		<-s.Done()
		c.remove(s)
		c.ended()
	}()
}

func (c *closing) remove(s *session.Session) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.sessions, s)
	if c.free == nil {
		c.free = time.AfterFunc(freeDelay, debug.FreeOSMemory)
	}
	c.free.Reset(freeDelay)
}

func (c *closing) list() []*session.Session {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Collect(maps.Keys(c.sessions))
}

// await returns when all have ended, unless the kernel is stuck on a child.
func (c *closing) await() {
	patience := time.After(closingPatience)
	for _, s := range c.list() {
		select {
		case <-s.Done():
		case <-patience:
			return
		}
	}
}
