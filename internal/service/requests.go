package service

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"

	"boringterminal/internal/launchd"
	"boringterminal/internal/service/registry"
	"boringterminal/internal/service/server"
	"boringterminal/internal/session"
	"boringterminal/internal/version"
	"boringterminal/internal/wire"
	"boringterminal/internal/worktree"
)

// The methods here implement server.Service.

// Open starts a session, here or on a host.
func (s *Service) Open(request wire.Open) (wire.Reply, error) {
	if err := checkOpen(request); err != nil || request.IfEmpty && !isEmpty(s.registry) {
		return wire.Reply{}, err
	}
	name := s.hosts.Where(request)
	if name == "" && request.Worktree != "" {
		s.checkouts.Add(1)
		defer s.checkouts.Add(-1)
	}
	if name == "" {
		return s.launcher.open(request)
	}

	if err := s.registry.Layout().CanAdd(request.Placement); err != nil {
		return wire.Reply{}, err
	}
	size := s.server.SizeFor(s.registry.NextID(), request.Placement)
	request.Cols, request.Rows = cmp.Or(request.Cols, size.Cols), cmp.Or(request.Rows, size.Rows)
	opened, err := s.hosts.Open(name, request)
	if err != nil {
		return wire.Reply{}, err
	}
	if at := inGroup(request.Placement, opened.Group); at != (wire.Placement{}) {
		if err := s.registry.Place(opened.ID, at); err != nil { // its place went while it was starting
			s.report(err)
		}
	}
	if request.Focus {
		s.server.Select(opened.ID)
	}
	return wire.Reply{ID: opened.ID, Text: []byte(opened.Notice)}, nil
}

// forward has a far session act on a request, and waits for that.
func (s *Service) forward(op wire.Op, id wire.ID) error {
	far, err := s.registry.Find(id)
	if err != nil {
		return err
	}
	result := make(chan error, 1)
	far.Handle(&wire.Request{Seq: 1, Op: op, ID: id}, nil, func(_ wire.Reply, err error) { result <- err })
	return <-result
}

// Resume runs the command that a restored session offers.
func (s *Service) Resume(id wire.ID) error {
	if restored := findLocal(s.registry, id); restored != nil {
		return s.launcher.resume(restored)
	}
	return s.forward(wire.OpResume, id)
}

// RemoveWorktree has git remove the worktree that a session is in, and closes the session.
func (s *Service) RemoveWorktree(id wire.ID) error {
	inside := findLocal(s.registry, id)
	if inside == nil {
		return s.forward(wire.OpRemoveWorktree, id)
	}
	s.checkouts.Add(1)
	defer s.checkouts.Add(-1)
	folders := inside.Folders()
	if len(folders) == 0 {
		return session.Missing(id)
	}
	var inUse []string
	for _, listed := range s.registry.List() {
		if other := findLocal(s.registry, listed.ID); other != nil && other != inside && listed.ExitCode == nil {
			inUse = append(inUse, other.Folders()...)
		}
	}
	if err := worktree.Remove(context.Background(), folders[0], os.Environ(), inUse...); err != nil {
		return err
	}
	return s.closeLocal(id)
}

// Close hangs up on a session and forgets it, at once or when that can no longer be undone.
// To close a host's own row is to remove the host.
func (s *Service) Close(id wire.ID, canUndo bool, done func(error)) {
	switch summary, err := s.registry.Summary(id); {
	case err != nil:
		done(err)
	case summary.Link.Name != "":
		go func() { done(s.hosts.Remove(summary.Link.Name)) }()
	case canUndo && !summary.Unreachable:
		done(s.undo.push(undoable{id, time.Now().Add(undoTime), summary.Group}))
	default:
		s.closeNow(id, done)
	}
}

// closeNow takes a hidden session too.
func (s *Service) closeNow(id wire.ID, done func(error)) {
	found := s.registry.FindAny(id)
	if _, isLocal := found.(local); isLocal || found == nil {
		done(s.closeLocal(id))
		return
	}
	found.Handle(&wire.Request{Op: wire.OpClose, ID: id}, nil, func(_ wire.Reply, err error) { done(err) })
}

func (s *Service) closeLocal(id wire.ID) error {
	found, ok := s.registry.FindAny(id).(local)
	if !ok {
		return session.Missing(id)
	}
	s.closing.add(found.Session) // first, or the service could find itself unused
	err := s.registry.Remove(id)
	found.Close()
	return err
}

// Reopen brings back the session that was last closed undoably, and selects it.
func (s *Service) Reopen() (wire.ID, error) {
	id, err := s.undo.pop()
	if err == nil {
		s.saver.textChanged(id)
		s.server.Select(id)
	}
	return id, err
}

// Hosts returns the other machines.
func (s *Service) Hosts() server.Hosts { return s.hosts }

// Stop ends and forgets every session, and then the service.
func (s *Service) Stop(force bool, done func(error)) { s.life.requestStop(force, done) }

// Upgrade replaces this process with executable, or returns why it could not.
func (s *Service) Upgrade(executable string) error {
	if s.checkouts.Load() > 0 {
		return fmt.Errorf("cannot upgrade to %s while git makes or removes a worktree; try again when it has", executable)
	}
	return s.life.requestUpgrade(executable)
}

// Visited lets an empty service leave with its last client.
func (s *Service) Visited() { s.life.visited() }

// Left follows a client's going.
func (s *Service) Left() { s.life.mayBeUnused() }

// ThemeChanged passes a window's colours on to the sessions.
func (s *Service) ThemeChanged() {
	s.settings.apply()
	s.hosts.ThemeChanged()
}

// WindowsChanged has the windows' state saved.
func (s *Service) WindowsChanged() { s.saver.listChanged() }

// Describe fills in a status.
func (s *Service) Describe(status *wire.Status) {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	status.PID, status.Version, status.Protocol = os.Getpid(), version.String(), wire.Protocol
	status.Socket, status.Log, status.Launchd = s.dirs.Socket(), s.dirs.Log(), launchd.Managed()
	status.Sessions, status.Live = len(s.registry.Entries()), s.live()
	status.Goroutines, status.Descriptors, status.HeapBytes = runtime.NumGoroutine(), len(openDescriptors()), memory.HeapAlloc
}

// live counts the sessions that would end with this service.
func (s *Service) live() int {
	return len(slices.DeleteFunc(s.registry.Entries(), func(e registry.Entry) bool {
		return !isOwn(e.Summary) || e.Summary.State == wire.Exited
	}))
}
