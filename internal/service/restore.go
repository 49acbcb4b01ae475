package service

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync"

	"boringterminal/internal/config"
	"boringterminal/internal/layout"
	"boringterminal/internal/service/hosts"
	"boringterminal/internal/service/store"
	"boringterminal/internal/session"
	"boringterminal/internal/wire"
)

const restoredNote = "Restored after a restart. This is a fresh shell; nothing was run again."

// restore brings back the saved list, each session with its scrollback and a fresh shell.
// The shells get the environment of the client that has just started the service.
func (s *Service) restore() {
	files := s.saver.store
	list, err := files.LoadList()
	if err != nil {
		s.report(err)
	}
	if list.WithoutText {
		s.keepTextOff()
	}
	s.registry.Reserve(wire.ID(max(list.NextID, files.NextID())))
	s.server.SetWindows(list.Windows)
	defer s.arrange(list.Layout, list.Windows, list.Order)
	defer s.restoreHosts(list.Hosts)

	folders := make([]folder, len(list.Sessions))
	pathChecked := checkPathIfSlow(os.Environ())
	var checked sync.WaitGroup
	for i, saved := range list.Sessions[:min(len(folders), wire.MaxSessions)] {
		checked.Go(func() { folders[i] = firstFolder(string(saved.Cwd)) })
	}
	checked.Wait()
	pathChecked()
	for i, saved := range list.Sessions {
		if err := s.restoreOne(saved, folders[i]); err != nil {
			s.report(files.SetListAside(fmt.Errorf("only %d of its %d sessions could be restored: %w", i, len(list.Sessions), err)))
			s.saver.allChanged()
			return
		}
	}
}

// keepTextOff keeps a config that was damaged around a restart from putting screens on the disk.
func (s *Service) keepTextOff() {
	if !s.settings.current().SaveScrollback {
		return
	}
	s.settings.file.Restore(config.NotSaving())
	s.settings.reload()
	if !s.settings.current().SaveScrollback {
		s.report(errors.New("screens stay off the disk, as before the restart, until the config has a line and none that is bad"))
	}
}

func (s *Service) restoreHosts(saved json.RawMessage) {
	var states []hosts.State
	if saved != nil && json.Unmarshal(saved, &states) != nil {
		s.report(errors.New("the saved list of hosts is damaged; add them again, and their sessions will be there"))
		return
	}
	s.hosts.Restore(states)
}

// arrange gives the sessions their groups and splits. The first release kept those with the window's own state.
func (s *Service) arrange(encoded, windows []byte, order []wire.ID) {
	if encoded == nil {
		encoded = windows
	}
	saved, err := layout.Decode(encoded)
	if err != nil {
		s.report(fmt.Errorf("the groups and splits could not be brought back: %w", err))
	}
	s.registry.Arrange(saved, order)
}

func (s *Service) restoreOne(saved store.Entry, dir folder) error {
	if err := s.launcher.checkRoom(); err != nil {
		return err
	}
	id := wire.ID(saved.ID)
	restored, err := s.newSession(session.Options{ID: id, Name: saved.Name, Size: session.Size{Cols: saved.Cols, Rows: saved.Rows}})
	if err != nil {
		return err
	}
	notices := []wire.Notice{{Text: dir.notice}}
	if keepsText(s.settings.current()) {
		if err := s.saver.store.LoadScrollback(saved.ID, restored.Restore); err != nil {
			notices = append(notices, wire.Notice{Text: err.Error()})
		}
	}
	restored.Say(restoredNote + lostFolder(string(saved.Cwd), dir))
	var memory session.Saved
	if saved.Memory != nil && json.Unmarshal(saved.Memory, &memory) != nil {
		notices = append(notices, wire.Notice{Text: "what was saved of its title and its command is damaged"})
	}
	restored.Recall(memory)
	more, err := s.launcher.launch(id, wire.Open{Env: os.Environ()}, dir.path, nil, restored.Start)
	if err != nil {
		restored.Fail(dir.path, err)
	}
	s.saver.remember(id, restored.Saved())
	s.launcher.list(restored, wire.Link{}, wire.Placement{}, append(notices, more...))
	return nil
}

func lostFolder(wanted string, got folder) string {
	switch {
	case got.path == wanted || wanted == "":
		return ""
	case got.notice != "":
		return fmt.Sprintf(" Its folder, %s, does not answer.", wanted)
	}
	return fmt.Sprintf(" Its folder, %s, is gone.", wanted)
}
