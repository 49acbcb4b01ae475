package service

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"boringterminal/internal/service/handover"
	"boringterminal/internal/wire"
)

const (
	// pausePatience is how long a client gets to finish its requests. Output flows meanwhile.
	pausePatience = time.Second
	// returnPatience is how long output stays paused for clients to take their leave, and again to come
	// back, so that a wait or an events misses nothing.
	returnPatience = 150 * time.Millisecond
)

// serviceState is the service's section of a snapshot.
type serviceState struct {
	shared
	// Clients is how many were paused, and so will come back.
	Clients int `json:"clients"`
	// Unsaved are the sessions whose scrollback was waiting for the disk.
	Unsaved []wire.ID `json:"unsaved,omitempty"`
}

// upgrade replaces this process with executable. It returns only the reason that it could not,
// with the service running as before.
func (s *Service) upgrade(executable string, requester *conn) error {
	if !s.upgrading.TryLock() {
		return errors.New("another upgrade is under way; try again in a moment")
	}
	defer s.upgrading.Unlock()
	s.lifecycle.Lock()
	defer s.lifecycle.Unlock()
	err := s.preflight(executable)
	if err == nil {
		log.Printf("upgrading to %s", executable)
		err = s.handOver(executable, requester)
	}
	err = fmt.Errorf("cannot upgrade to %s: %w; the old service carries on", executable, err)
	s.report(err)
	return err
}

// preflight tries the binary on a snapshot of no sessions. So a wrong, slow or cold one pauses nothing.
func (s *Service) preflight(executable string) error {
	if !filepath.IsAbs(executable) {
		return errors.New("the path is not absolute")
	}
	snapshot, err := handover.NewSnapshot(s.dirs.State)
	if err != nil {
		return err
	}
	defer snapshot.File.Close()
	if err := s.putState(snapshot, 0); err != nil {
		return err
	}
	return handover.Trial(executable, snapshot)
}

func (s *Service) putState(snapshot *handover.Snapshot, clients int) error {
	s.mu.Lock()
	data, err := json.Marshal(serviceState{s.shared, clients, s.saver.pending()})
	s.mu.Unlock()
	if err != nil {
		return err
	}
	return snapshot.Put(handover.ServiceKey, data)
}

func (s *Service) handOver(executable string, requester *conn) error {
	snapshot, err := handover.NewSnapshot(s.dirs.State)
	if err != nil {
		return err
	}
	defer snapshot.File.Close()

	s.stopAccepting()
	clients := slices.DeleteFunc(s.connections(), func(c *conn) bool { return c == requester })
	eachConn(clients, (*conn).pause)
	clients = slices.DeleteFunc(clients, func(c *conn) bool { return !c.isPaused() })
	s.opening.Lock()
	defer s.opening.Unlock()
	s.awaitClosing()
	defer s.saver.hold()()

	// From here output is paused.
	sessions, thaw := s.sessions(), make(chan struct{})
	manifest := handover.Manifest{Snapshot: int(snapshot.File.Fd()), Lock: int(s.door.lock.Fd()), Children: make([]handover.Child, len(sessions))}
	failures := make([]error, len(sessions))
	inParallel(len(sessions), func(i int, buffer *[]byte) {
		child := &manifest.Children[i]
		child.ID = uint64(sessions[i].ID())
		if child.FD, child.PID, failures[i] = sessions[i].Freeze(buffer, thaw); failures[i] == nil {
			failures[i] = snapshot.Put(child.ID, *buffer)
		}
	})
	eachConn(clients, func(c *conn) { c.close(returnPatience) })
	defer func() {
		s.acceptReturning(len(clients))
		close(thaw)
	}()

	raw, err := s.door.listener.SyscallConn()
	if err == nil {
		err = raw.Control(func(fd uintptr) { manifest.Listener = int(fd) })
	}
	for _, err := range append(failures, err, s.putState(snapshot, len(clients))) {
		if err != nil {
			return fmt.Errorf("cannot write the snapshot: %w", err)
		}
	}
	if err := handover.Trial(executable, snapshot); err != nil {
		return err
	}
	return handover.Exec(executable, manifest, s.dirs.State)
}

// inParallel calls work for each number below n, on a goroutine for each core. Each has one buffer
// for all its calls, because most of an upgrade's pause is the cost of touching new memory.
func inParallel(n int, work func(i int, buffer *[]byte)) {
	var next atomic.Int64
	var all sync.WaitGroup
	for range min(runtime.NumCPU(), n) {
		all.Go(func() {
			var buffer []byte
			for i := int(next.Add(1) - 1); i < n; i = int(next.Add(1) - 1) {
				work(i, &buffer)
			}
		})
	}
	all.Wait()
}

func (s *Service) connections() []*conn {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.conns))
}

func eachConn(conns []*conn, f func(*conn)) {
	var all sync.WaitGroup
	for _, c := range conns {
		all.Go(func() { f(c) })
	}
	all.Wait()
}

// pause returns once every request that will be read from the client has taken effect.
// The connection stays open for their replies, until the sessions are frozen.
func (c *conn) pause() {
	patience := time.NewTimer(pausePatience)
	defer patience.Stop()
	select {
	case <-c.greeted:
	case <-patience.C:
		c.socket.Close()
		return
	}
	select {
	case <-c.drained: // it has gone, or is going
	default:
		c.mu.Lock()
		c.paused = true
		c.mu.Unlock()
		c.send(wire.Message{Pause: true})
	}
	select {
	case <-c.drained:
	case <-patience.C:
		_ = c.socket.SetReadDeadline(time.Unix(1, 0))
		if c.out.full() { // its reader waits for room
			c.socket.Close()
		}
		<-c.drained
	}
	c.working.Wait()
}

func (c *conn) isPaused() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.paused
}

// acceptReturning opens the door, and gives paused clients a moment to say again what they wait for.
func (s *Service) acceptReturning(clients int) {
	returned := make(chan struct{}, clients)
	s.mu.Lock()
	s.awaited = returned
	s.mu.Unlock()
	s.startAccepting()
	patience := time.NewTimer(returnPatience)
	defer patience.Stop()
	for range clients {
		select {
		case <-returned:
		case <-patience.C:
			return
		}
	}
}

func (s *Service) resumed() {
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case s.awaited <- struct{}{}:
	default:
	}
}
