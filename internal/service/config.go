package service

import (
	"log"

	"boringterminal/internal/config"
	"boringterminal/internal/session"
)

// watchConfig applies the config file each time it is saved. The window reports its bad lines.
func (s *Service) watchConfig() {
	if _, err := config.Watch(s.dirs.ConfigFile(), s.reloadConfig); err != nil {
		log.Printf("cannot watch %s, so it is read only when a session opens: %v", s.dirs.ConfigFile(), err)
	}
}

func (s *Service) reloadConfig() {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	loaded, _ := config.Load(s.dirs.ConfigFile())
	s.mu.Lock()
	before := s.settings()
	toggled := loaded.SaveScrollback != s.config.SaveScrollback
	s.config = loaded
	if s.settings() != before {
		s.configureAll()
	}
	s.mu.Unlock()
	if toggled {
		s.saver.allChanged()
	}
}

// settings returns what the config and the window ask of every session. The caller holds mu.
func (s *Service) settings() session.Settings {
	settings := session.SettingsFrom(s.config)
	if s.Theme != nil {
		settings.Theme = *s.Theme
	}
	return settings
}

// configureAll passes the settings on. The caller holds mu.
func (s *Service) configureAll() {
	settings := s.settings()
	for _, e := range s.entries {
		e.Configure(&settings)
	}
}
