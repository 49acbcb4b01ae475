// Package opener opens links and files where they belong: in the system's applications,
// or in an editor's session, on this machine or on a host.
package opener

import (
	"boringterminal/internal/config"
	"boringterminal/internal/ui/links"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/roster"
	"boringterminal/internal/wire"
)

// A System has applications and files. ConfigFile and WriteTemp are called from other goroutines.
type System interface {
	// Open gives a URI to the system's opener.
	Open(uri string)
	// Edit opens a text file in the system's usual application.
	Edit(path string)
	// ConfigFile returns the config file's path, writing a starter if there is none.
	ConfigFile() (string, error)
	// WriteTemp writes a private file, which lasts until the program ends, and returns its path.
	WriteTemp(name, text string) (string, error)
}

// Window is what an Opener needs of its window.
type Window struct {
	Selected func() wire.ID
	Present  func(overlay.Modal)
	// Start opens and selects a session. arrived and failed may be nil.
	Start func(open wire.Open, arrived func(wire.ID), failed func())
	// Learned is called whenever LinkAt might answer differently.
	Learned func()
}

// An Opener belongs to one window.
type Opener struct {
	// Local finds links on this machine's disk.
	Local *links.Resolver
	far   map[string]*links.Resolver // by host

	system System
	window Window
	roster *roster.Roster
	config *config.Config
}

// New returns an opener that follows the changes to cfg.
func New(system System, w Window, r *roster.Roster, cfg *config.Config) *Opener {
	o := &Opener{far: map[string]*links.Resolver{}, system: system, window: w, roster: r, config: cfg}
	o.Local = o.newResolver()
	return o
}
