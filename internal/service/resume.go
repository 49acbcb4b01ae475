package service

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"net"
	"os"
	"time"

	"boringterminal/internal/paths"
	"boringterminal/internal/service/handover"
	"boringterminal/internal/session"
	"boringterminal/internal/version"
	"boringterminal/internal/wire"
)

// returnTimeout keeps a service with no sessions up until its clients are back from an upgrade.
const returnTimeout = time.Second

func readState(snapshot *handover.Snapshot) (state serviceState, err error) {
	data, err := snapshot.Get(handover.ServiceKey, nil)
	if err == nil {
		err = json.Unmarshal(data, &state)
	}
	return state, err
}

// eachSection calls use, in parallel, with the section of each key.
// The data is valid only during the call, and is nil if it cannot be read.
func eachSection(snapshot *handover.Snapshot, keys []uint64, use func(i int, data []byte)) {
	inParallel(len(keys), func(i int, buffer *[]byte) {
		var err error
		if *buffer, err = snapshot.Get(keys[i], *buffer); err != nil {
			*buffer = nil
		}
		use(i, *buffer)
	})
}

// trial reads the snapshot at fd just as resume would, and prints that it could.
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
	eachSection(snapshot, keys, func(i int, data []byte) { failures[i] = session.Check(data) })
	for i, err := range failures {
		if err != nil {
			return fmt.Errorf("session %d: %w", keys[i], err)
		}
	}
	_, err = fmt.Println(handover.TrialPassed)
	return err
}

// resume carries on from the service that has just become this one. From here nothing may end the
// process: whatever cannot be read is reported, and the children stay.
func (s *Service) resume(fd int) error {
	manifest, err := handover.ReadManifest(fd)
	if err != nil {
		return err
	}
	closeInherited(manifest.Descriptors())
	openLog(s.dirs)
	log.Printf("version %s took over %d sessions", version.String(), len(manifest.Children))
	close(s.scoped)
	s.door.lock = os.NewFile(uintptr(manifest.Lock), "lock")
	if err := s.door.inherit(s.dirs, os.NewFile(uintptr(manifest.Listener), "socket")); err != nil {
		return err
	}

	snapshot, err := handover.OpenSnapshot(os.NewFile(uintptr(manifest.Snapshot), "snapshot"))
	state, stateErr := readState(snapshot)
	if stateErr == nil {
		s.shared = state.shared
		s.Unseen = min(max(s.Unseen, 0), len(s.Notices))
	} else if list, err := s.store.LoadList(); err == nil {
		s.Layout = list.Layout
	}
	if err != nil || stateErr != nil {
		s.report(fmt.Errorf("the upgrade's snapshot was damaged (%v); every process is still running", cmp.Or(err, stateErr)))
	}
	s.adopt(snapshot, manifest.Children)
	s.saver.listChanged() // the old service's last attempt may have failed
	for _, id := range state.Unsaved {
		s.saver.textChanged(id)
	}

	s.holdOpen = time.Now().Add(returnTimeout)
	time.AfterFunc(returnTimeout, s.mayBeQuiet)
	sessions := s.sessions()
	s.acceptReturning(state.Clients)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, session := range sessions {
		if s.window == nil || inPanes(s.window.show.Panes, session.ID()) < 0 {
			session.Hide() // it is not focused unless the window has come back to say so
		}
		session.Run()
	}
	go snapshot.File.Close() // freeing it takes a while
	return nil
}

func (d *door) inherit(dirs paths.Dirs, file *os.File) error {
	defer file.Close()
	listener, _ := net.FileListener(file)
	var ok bool
	if d.listener, ok = listener.(*net.UnixListener); !ok {
		return d.listen(dirs)
	}
	d.socket, _ = os.Lstat(dirs.Socket())
	return nil
}

// adopt makes a session of each child, in order. None runs yet.
func (s *Service) adopt(snapshot *handover.Snapshot, children []handover.Child) {
	keys := make([]uint64, len(children))
	for i, child := range children {
		keys[i] = child.ID
		s.NextID = max(s.NextID, wire.ID(child.ID)+1)
	}
	s.NextID = max(s.NextID, wire.ID(s.store.NextID()))
	settings, size := s.settings(), s.Size
	adopted := make([]*session.Session, len(children))
	eachSection(snapshot, keys, func(i int, data []byte) {
		child := children[i]
		created, err := session.New(session.Options{ID: wire.ID(child.ID), Host: s, Size: size, Settings: &settings})
		if err == nil {
			adopted[i], err = created, created.Adopt(child.FD, child.PID, data)
		}
		if err != nil {
			s.Notice(wire.Notice{ID: wire.ID(child.ID), Text: fmt.Sprintf("session %d lost its screen in the upgrade (%v); its process still runs", child.ID, err)})
		}
	})
	for _, session := range adopted {
		if session != nil {
			s.entries = append(s.entries, &entry{session, session.First()})
		}
	}
}
