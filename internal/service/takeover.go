package service

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"time"

	"boringterminal/internal/service/handover"
	"boringterminal/internal/session"
	"boringterminal/internal/version"
	"boringterminal/internal/wire"
)

// returnTimeout keeps a service with no sessions up until whoever upgraded it has seen the result.
const returnTimeout = 5 * time.Second

func readState(snapshot *handover.Snapshot) (state serviceState, err error) {
	data, err := snapshot.Get(handover.ServiceKey)
	if err == nil {
		err = json.Unmarshal(data, &state)
	}
	if err != nil {
		return serviceState{}, err
	}
	return state, nil
}

// trial reads the snapshot at fd just as takeOver would, and prints that it could.
func trial(fd int) error {
	snapshot, err := handover.OpenSnapshot(os.NewFile(uintptr(fd), "snapshot"))
	if err != nil {
		return err
	}
	if _, err := readState(snapshot); err != nil {
		return err
	}
	keys := snapshot.SessionKeys()
	failures := make([]error, len(keys))
	inParallel(len(keys), func(i int) {
		data, _ := snapshot.Get(keys[i])
		failures[i] = session.Check(data)
	})
	if err := firstFailure(failures, func(i int) uint64 { return keys[i] }); err != nil {
		return err
	}
	_, err = fmt.Println(handover.TrialPassed)
	return err
}

// takeOver carries on from the service that has just become this one. From here nothing may end the
// process: whatever cannot be read is reported, and the children stay.
func (s *Service) takeOver(fd int) error {
	manifest, err := handover.ReadManifest(fd)
	if err != nil {
		return err
	}
	closeInherited(manifest.Descriptors())
	openLog(s.dirs)
	log.Printf("version %s took over %d sessions", version.String(), len(manifest.Children))
	if err := s.life.listener.inherit(manifest); err != nil {
		return err
	}

	snapshot, err := handover.OpenSnapshot(os.NewFile(uintptr(manifest.Snapshot), "snapshot"))
	state, stateErr := readState(snapshot)
	if stateErr != nil {
		state = s.makeDo(manifest)
	}
	s.server.Restore(state.State)
	if err != nil || stateErr != nil {
		s.report(fmt.Errorf("the upgrade's snapshot was damaged (%v); every process is still running", cmp.Or(err, stateErr)))
	}
	s.settings.file.Restore(state.Config)
	s.settings.reload()
	s.registry.Reserve(max(state.NextID, wire.ID(s.saver.store.NextID())))
	sessions := s.adopt(snapshot, manifest.Children, state.Size)
	s.hosts.Restore(state.Hosts)
	s.arrange(state.Layout, state.Windows, state.Order)
	for _, closed := range state.Undoable {
		_ = s.registry.Place(closed.ID, wire.Placement{Group: closed.Group}) // neither fails for one that is listed
		_ = s.undo.push(closed)
	}
	for _, id := range state.Unsaved {
		s.saver.textChanged(id)
	}

	s.life.stayFor(returnTimeout)
	s.server.Adopt(state.State)
	s.life.listener.startAccepting()
	s.server.AwaitReturning(state.State)
	for _, session := range sessions {
		if !s.server.Focuses(session.ID()) {
			session.Leave(nil) // it is not focused unless a viewer has said so again
		}
		s.settings.start(session)
	}
	go snapshot.Close() // freeing it takes a while
	return nil
}

// makeDo returns what the saved list knows of a state that cannot be read, and hangs up on its clients.
func (s *Service) makeDo(manifest handover.Manifest) (state serviceState) {
	for _, fd := range manifest.Clients {
		os.NewFile(uintptr(fd), "client").Close()
	}
	list, _ := s.saver.store.LoadList()
	state.Layout, state.Windows, state.Size = list.Layout, list.Windows, session.DefaultSize
	state.Order = list.Order
	_ = json.Unmarshal(list.Hosts, &state.Hosts) // with none, or damaged ones, their relays stay as plain sessions
	return state
}

// adopt lists a session for each child, in order. None runs yet.
func (s *Service) adopt(snapshot *handover.Snapshot, children []handover.Child, size session.Size) (listed []*session.Session) {
	adopted := make([]*session.Session, len(children))
	inParallel(len(children), func(i int) {
		child := children[i]
		created, err := s.newSession(session.Options{ID: wire.ID(child.ID), Size: size})
		if err == nil {
			data, _ := snapshot.Get(child.ID) // with none, Adopt says so
			adopted[i], err = created, created.Adopt(child.FD, child.PID, data)
		}
		if err != nil {
			s.server.Notice(wire.Notice{ID: wire.ID(child.ID), Text: fmt.Sprintf("session %d lost its screen in the upgrade (%v); its process still runs", child.ID, err)})
		}
	})
	for _, session := range adopted {
		if session != nil {
			s.saver.remember(session.ID(), session.Saved())
			_ = s.registry.Add(local{session}, session.First(), wire.Placement{}) // which cannot fail
			listed = append(listed, session)
		}
	}
	return listed
}
