// Package service is the process that owns every session. It starts them, saves them, and moves
// them all onto a new binary. Its list is a [registry.Registry], and its clients are a [server.Server]'s.
//
// One goroutine, in lifecycle.go, does whatever replaces the socket or the process.
package service

import (
	"sync/atomic"

	"boringterminal/internal/imagebudget"
	"boringterminal/internal/paths"
	"boringterminal/internal/service/hosts"
	"boringterminal/internal/service/registry"
	"boringterminal/internal/service/server"
	"boringterminal/internal/service/store"
	"boringterminal/internal/session"
	"boringterminal/internal/wire"
)

// A Service joins the parts of one instance.
type Service struct {
	dirs     paths.Dirs
	registry *registry.Registry
	server   *server.Server
	settings *settings
	launcher *launcher
	closing  *closing
	saver    *saver
	awake    *wakefulness
	life     *lifecycle
	images   *imagebudget.Budget
	hosts    *hosts.Set
	undo     *undoStack
	// checkouts counts the requests that wait for git, which can take minutes.
	checkouts atomic.Int32
}

// newService returns a service for the user with the id owner. It touches nothing yet.
func newService(dirs paths.Dirs, owner int) *Service {
	s := &Service{dirs: dirs, registry: registry.New(), images: imagebudget.New(imagebudget.Limit)}
	s.server = server.New(s, s.registry, owner)
	s.life = newLifecycle(s)
	s.closing = newClosing(s.life.mayBeUnused)
	s.settings = newSettings(dirs.ConfigFile(), s.server.Theme, s.configured)
	s.hosts, s.undo = hosts.New(relays{s}, s.registry), &undoStack{service: s}
	s.saver = newSaver(store.New(dirs.State), s.registry, s.server, s.settings, s.hosts)
	s.launcher = newLauncher(dirs, s.registry, s.server, s.settings, s.newSession)
	s.awake = newWakefulness(s.registry)
	s.registry.Subscribe(exits{s})
	return s
}

// newSession returns a session that has no process yet, and is not listed.
func (s *Service) newSession(options session.Options) (*session.Session, error) {
	options.Host, options.Images, options.Remember = sessionHost{s}, s.images, s.saver.remember
	options.Wished = func(id wire.ID, wish session.Wish) { go exits{s}.asked(id, wish) }
	options.Settings = new(s.settings.forSessions())
	return session.New(options)
}

// configured passes on new settings.
func (s *Service) configured(change settingsChange) {
	for _, local := range locals(s.registry) {
		local.Configure(&change.sessions)
	}
	s.awake.allow(change.config.KeepAwake)
	if change.saving {
		s.saver.allChanged()
	}
}

// sessionHost is the service as its sessions see it.
type sessionHost struct{ *Service }

func (h sessionHost) Changed(summary wire.Session)       { h.registry.Update(summary) }
func (h sessionHost) Settled(id wire.ID)                 { h.saver.textChanged(id) }
func (h sessionHost) Notice(notice wire.Notice)          { h.server.Notice(notice) }
func (h sessionHost) Clipboard(clipboard wire.Clipboard) { h.server.Clipboard(clipboard) }

func (s *Service) report(err error) { s.server.Notice(wire.Notice{Text: err.Error()}) }
