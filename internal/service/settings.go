package service

import (
	"log"
	"sync"

	"boringterminal/internal/config"
	"boringterminal/internal/session"
	"boringterminal/internal/wire"
)

// settings are the config in force, with the colours that a window has given.
type settings struct {
	file    *config.File
	theme   func() *wire.Theme
	changed func(settingsChange) // must not block

	// reloading keeps an older reading of the file from following a newer, and applying an older change.
	reloading, applying sync.Mutex
	applied             *settingsChange

	mu     sync.Mutex
	config config.Config
}

// A settingsChange is what is now in force.
type settingsChange struct {
	config   config.Config
	sessions session.Settings
	// saving says that whether screens are saved has changed.
	saving bool
}

func newSettings(path string, theme func() *wire.Theme, changed func(settingsChange)) *settings {
	return &settings{file: config.Open(path), theme: theme, changed: changed, config: config.Default()}
}

// watch applies the config file each time it is saved. The window reports its bad lines.
func (s *settings) watch() {
	if _, err := s.file.Watch(s.reload); err != nil {
		log.Printf("the config is read only when a session opens: %v", err)
	}
}

// reload waits for the disk, with a deadline.
func (s *settings) reload() {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	loaded, _ := s.file.Reload()
	s.mu.Lock()
	s.config = loaded
	s.mu.Unlock()
	s.apply()
}

// apply passes on what is in force, if that has changed.
func (s *settings) apply() {
	s.applying.Lock()
	defer s.applying.Unlock()
	now, last := settingsChange{config: s.current(), sessions: s.forSessions()}, s.applied
	s.applied = &now
	if last != nil {
		now.saving = now.config.SaveScrollback != last.config.SaveScrollback || now.config.SaveUnsure != last.config.SaveUnsure
	}
	if last == nil || now.saving || now.sessions != last.sessions || now.config.KeepAwake != last.config.KeepAwake {
		s.changed(now)
	}
}

// start sets a newly listed session going, with whatever has changed since it was made.
func (s *settings) start(listed *session.Session) {
	s.applying.Lock()
	defer s.applying.Unlock()
	listed.Configure(new(s.forSessions()))
	listed.Run()
}

func (s *settings) current() config.Config {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.config
}

func (s *settings) forSessions() session.Settings {
	settings := session.SettingsFrom(s.current())
	if theme := s.theme(); theme != nil {
		settings.Theme = *theme
	}
	return settings
}

// keepsText reports whether saved screens are kept. While the config cannot say, none is written or deleted.
func keepsText(c config.Config) bool { return c.SaveScrollback || c.SaveUnsure }
