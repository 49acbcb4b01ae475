package service

import (
	"errors"
	"os"
	"time"

	"boringterminal/internal/session"
	"boringterminal/internal/wire"
)

// exitLinger lets whoever has just opened a command that ends at once still wait for its status.
const exitLinger = 250 * time.Millisecond

// exits acts on sessions whose process has ended.
type exits struct{ *Service }

// Changed implements registry.Subscriber, for close-on-exit. That closing can be undone.
func (e exits) Changed(now wire.Change, old wire.Session) {
	if now.Event != wire.Changed || now.State != wire.Exited || old.State == wire.Exited || !isOwn(now.Session) {
		return
	}
	time.AfterFunc(exitLinger, func() {
		if e.settings.current().CloseOnExit {
			e.close(now.ID)
		}
	})
}

// Rearranged implements registry.Subscriber.
func (exits) Rearranged() {}

func (e exits) close(id wire.ID) {
	if summary, err := e.registry.Summary(id); err == nil && summary.State == wire.Exited && isOwn(summary) {
		e.Close(id, true, func(error) {}) // it may just have been closed
	}
}

// asked takes what the user has typed at one.
func (e exits) asked(id wire.ID, wish session.Wish) {
	exited := findLocal(e.registry, id)
	switch summary, _ := e.registry.Summary(id); {
	case exited == nil || !isOwn(summary):
	case wish == session.WishClose:
		e.close(id)
	default:
		err := e.launcher.relaunch(exited, wire.Open{Env: os.Environ()}, firstFolder(exited.Folders()...))
		if err != nil && !errors.Is(err, session.ErrRunning) { // as after Enter twice
			e.server.Notice(wire.Notice{ID: id, Text: err.Error()})
		}
	}
}
