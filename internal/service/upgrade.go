package service

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"boringterminal/internal/config"
	"boringterminal/internal/disk"
	"boringterminal/internal/service/handover"
	"boringterminal/internal/service/hosts"
	"boringterminal/internal/service/server"
	"boringterminal/internal/session"
	"boringterminal/internal/wire"
)

// haltPatience bounds the wait for the requests under way, the disk and the sessions to come to rest.
const haltPatience = 15 * time.Second

// serviceState is the service's section of a snapshot.
type serviceState struct {
	server.State
	NextID wire.ID `json:"next_id"`
	// Layout is absent from the first release's, which has groups and pairs in the windows' state.
	Layout json.RawMessage `json:"arrangement,omitempty"`
	Config config.State    `json:"config,omitzero"`
	// Unsaved are the sessions whose scrollback was waiting for the disk.
	Unsaved []wire.ID     `json:"unsaved,omitempty"`
	Hosts   []hosts.State `json:"hosts,omitempty"`
	// Order places the hosts' sessions among this machine's.
	Order    []wire.ID  `json:"order,omitempty"`
	Undoable []undoable `json:"undoable,omitempty"`
}

// upgrade replaces this process with executable. It returns only the reason that it could not,
// with the service running as before.
func (s *Service) upgrade(ctx context.Context, executable string) error {
	err := s.preflight(ctx, executable)
	if err == nil {
		log.Printf("upgrading to %s", executable)
		err = s.handOver(ctx, executable)
	}
	err = fmt.Errorf("cannot upgrade to %s: %w; the old service carries on", executable, err)
	s.report(err)
	return err
}

// preflight tries the binary on a snapshot of no sessions. So a wrong, slow or cold one pauses nothing.
func (s *Service) preflight(ctx context.Context, executable string) error {
	if !filepath.IsAbs(executable) {
		return errors.New("the path is not absolute")
	}
	if _, err := disk.Stat(executable); errors.Is(err, disk.ErrHung) {
		return err
	}
	snapshot, err := handover.NewSnapshot(s.dirs.State)
	if err != nil {
		return err
	}
	defer snapshot.Close()
	if err := s.putState(snapshot, server.State{}, nil); err != nil {
		return err
	}
	return handover.Trial(ctx, executable, snapshot)
}

func (s *Service) putState(snapshot *handover.Snapshot, clients server.State, closed []undoable) error {
	arranged := s.registry.Layout()
	data, err := json.Marshal(serviceState{
		State: clients, NextID: s.registry.NextID(), Layout: arranged.Encode(), Config: s.settings.file.State(), Unsaved: s.saver.unsaved(),
		Hosts: s.hosts.States(), Order: arranged.Order(), Undoable: closed,
	})
	if err != nil {
		return err
	}
	return snapshot.Put(handover.ServiceKey, data)
}

// handOver halts one part after another, from the outside in, and undoes that if it returns.
func (s *Service) handOver(ctx context.Context, executable string) error {
	snapshot, err := handover.NewSnapshot(s.dirs.State)
	if err != nil {
		return err
	}
	defer snapshot.Close()
	halting, cancel := context.WithTimeout(ctx, haltPatience)
	defer cancel()

	defer s.hosts.Hurry()()
	listener := s.life.listener
	listener.stopAccepting()
	defer listener.startAccepting()
	resumeServing, err := s.server.Suspend(halting)
	defer resumeServing()
	if err != nil {
		return err
	}
	defer s.hosts.Pause()()
	defer s.launcher.pause()()
	closed, resumeClosing := s.undo.pause()
	defer resumeClosing()
	s.closing.await()
	release := make(chan struct{})
	defer close(release)
	if err := s.saver.pause(halting, release); err != nil {
		return err
	}
	defer s.awake.Pause()()

	// From here output is paused.
	children, err := freeze(halting, locals(s.registry), snapshot, release)
	if err != nil {
		return fmt.Errorf("cannot write the snapshot: %w", err)
	}
	clients := s.server.Capture()
	socket, err := listener.descriptor()
	if err := errors.Join(err, s.putState(snapshot, clients, closed)); err != nil {
		return fmt.Errorf("cannot write the snapshot: %w", err)
	}
	if err := handover.Trial(ctx, executable, snapshot); err != nil {
		return err
	}
	defer disk.Pause()()
	return handover.Exec(executable, handover.Manifest{
		Listener: socket, Lock: int(listener.lock.Fd()), Snapshot: int(snapshot.File.Fd()), Children: children, Clients: clients.Descriptors(),
	}, s.dirs.State)
}

// freeze stops each session until thaw is closed, and writes its state to snapshot.
func freeze(ctx context.Context, sessions []*session.Session, snapshot *handover.Snapshot, thaw <-chan struct{}) ([]handover.Child, error) {
	children, failures := make([]handover.Child, len(sessions)), make([]error, len(sessions))
	inParallel(len(sessions), func(i int) {
		id := uint64(sessions[i].ID())
		frozen, err := sessions[i].Suspend(ctx, thaw)
		if err == nil {
			err = snapshot.Put(id, frozen.State...)
		}
		children[i], failures[i] = handover.Child{ID: id, PID: frozen.PID, FD: frozen.FD}, err
	})
	return children, firstFailure(failures, func(i int) uint64 { return children[i].ID })
}

// firstFailure returns the first error, with the id of its session.
func firstFailure(failures []error, id func(i int) uint64) error {
	for i, err := range failures {
		if err != nil {
			return fmt.Errorf("session %d: %w", id(i), err)
		}
	}
	return nil
}

// inParallel calls work for each number below n, on a goroutine for each core.
func inParallel(n int, work func(i int)) {
	var next atomic.Int64
	var all sync.WaitGroup
	for range min(runtime.NumCPU(), n) {
		all.Go(func() {
			for i := int(next.Add(1) - 1); i < n; i = int(next.Add(1) - 1) {
				work(i)
			}
		})
	}
	all.Wait()
}
