package service

import (
	"fmt"
	"os"

	"boringterminal/internal/service/store"
	"boringterminal/internal/session"
	"boringterminal/internal/wire"
)

const restoredNote = "Restored after a restart. This is a fresh shell; nothing was run again."

// restore brings back the saved list, each session with its scrollback and a fresh shell.
// The shells get the environment of the client that has just started the service.
func (s *Service) restore() {
	list, err := s.store.LoadList()
	if err != nil {
		s.report(err)
	}
	s.NextID, s.Layout = wire.ID(max(list.NextID, s.store.NextID())), list.Layout
	for i, saved := range list.Sessions {
		err := fmt.Errorf("the limit is %d", MaxSessions)
		if i < MaxSessions {
			err = s.restoreOne(saved)
		}
		if err != nil {
			s.report(s.store.SetListAside(fmt.Errorf("only %d of its %d sessions could be restored: %w", i, len(list.Sessions), err)))
			s.saver.allChanged()
			return
		}
	}
}

func (s *Service) restoreOne(saved store.Entry) error {
	if !descriptorsToSpare() {
		return errNoDescriptors
	}
	id, size := wire.ID(saved.ID), session.Size{Cols: saved.Cols, Rows: saved.Rows}
	restored, err := session.New(session.Options{ID: id, Host: s, Name: saved.Name, Size: size, Settings: new(s.settings())})
	if err != nil {
		return err
	}
	note, dir := restoredNote, firstFolder(string(saved.Cwd))
	if dir != string(saved.Cwd) {
		note += fmt.Sprintf(" Its folder, %s, is gone.", saved.Cwd)
	}
	if s.config.SaveScrollback {
		if err := s.store.LoadScrollback(saved.ID, restored.Restore); err != nil {
			s.Notice(wire.Notice{ID: id, Text: err.Error()})
		}
	}
	restored.Say(note)
	if err := s.launch(restored, nil, os.Environ(), dir); err != nil {
		restored.Fail(dir, err)
	}
	s.add(restored, 0, false)
	return nil
}
