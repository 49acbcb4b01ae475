// Package service is the process that owns every session. It starts them, saves them, and moves
// them all onto a new binary. Its list is a [registry.Registry], and its clients are a [server.Server]'s.
//
// One goroutine, in lifecycle.go, does whatever replaces the socket or the process.
package service

import (
	"os"
	"runtime"
	"slices"

	"boringterminal/internal/imagebudget"
	"boringterminal/internal/launchd"
	"boringterminal/internal/paths"
	"boringterminal/internal/service/registry"
	"boringterminal/internal/service/server"
	"boringterminal/internal/service/store"
	"boringterminal/internal/session"
	"boringterminal/internal/version"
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
}

// newService returns a service for the user with the id owner. It touches nothing yet.
func newService(dirs paths.Dirs, owner int) *Service {
	s := &Service{dirs: dirs, registry: registry.New(), images: imagebudget.New(imagebudget.Limit)}
	s.server = server.New(s, s.registry, owner)
	s.life = newLifecycle(s)
	s.closing = newClosing(s.life.mayBeUnused)
	s.settings = newSettings(dirs.ConfigFile(), s.server.Theme, s.configured)
	s.saver = newSaver(store.New(dirs.State), s.registry, s.server, s.settings)
	s.launcher = newLauncher(dirs, s.registry, s.server, s.settings, s.newSession)
	s.awake = newWakefulness(s.registry)
	return s
}

// newSession returns a session that has no process yet, and is not listed.
func (s *Service) newSession(options session.Options) (*session.Session, error) {
	options.Host, options.Images, options.Remember = host{s}, s.images, s.saver.remember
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

// host is the service as its sessions see it.
type host struct{ *Service }

func (h host) Changed(summary wire.Session)       { h.registry.Update(summary) }
func (h host) Settled(id wire.ID)                 { h.saver.textChanged(id) }
func (h host) Notice(notice wire.Notice)          { h.server.Notice(notice) }
func (h host) Clipboard(clipboard wire.Clipboard) { h.server.Clipboard(clipboard) }

func (s *Service) report(err error) { s.server.Notice(wire.Notice{Text: err.Error()}) }

// The methods below implement server.Service.

// Open starts a session.
func (s *Service) Open(request wire.Open) (wire.ID, string, error) { return s.launcher.open(request) }

// Resume runs the command that a restored session offers.
func (s *Service) Resume(id wire.ID) error { return s.launcher.resume(id) }

// Close hangs up on a session and forgets it at once.
func (s *Service) Close(id wire.ID, done func(error)) {
	found, err := s.registry.Find(id)
	if local, ok := found.(local); ok {
		s.closing.add(local.Session) // first, or the service could find itself unused
		_, err = s.registry.Remove(id)
		local.Close()
	}
	done(err)
}

// Stop ends and forgets every session, and then the service.
func (s *Service) Stop(force bool, done func(error)) { s.life.requestStop(force, done) }

// Upgrade replaces this process with executable, or returns why it could not.
func (s *Service) Upgrade(executable string) error { return s.life.requestUpgrade(executable) }

// Visited lets an empty service leave with its last client.
func (s *Service) Visited() { s.life.visited() }

// Left follows a client's going.
func (s *Service) Left() { s.life.mayBeUnused() }

// ThemeChanged passes a window's colours on to the sessions.
func (s *Service) ThemeChanged() { s.settings.apply() }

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

// live counts this machine's sessions that have not exited.
func (s *Service) live() int {
	return len(slices.DeleteFunc(s.registry.Entries(), func(e registry.Entry) bool {
		return e.Summary.Host != "" || e.Summary.State == wire.Exited
	}))
}
