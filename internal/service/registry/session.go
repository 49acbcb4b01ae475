package registry

import (
	"boringterminal/internal/session"
	"boringterminal/internal/wire"
)

// A Session is a terminal, here or on another machine. Its methods take effect in order, do not
// block unless they say so, and never call the registry before they return.
type Session interface {
	// View sends frames to a viewer from now on, or changes how it views. Leave ends that.
	View(session.Viewer, session.Viewing)
	Leave(session.Viewer)
	// Follow resizes a session that nobody views, unless it keeps a size of its own.
	Follow(session.Size)
	// Handle acts on a request that names the session, and calls answer once, unless cancel comes first.
	// The viewer is nil for a request that is no viewer's, and cancel for one that cannot be abandoned.
	Handle(r *wire.Request, from session.Viewer, answer func(wire.Reply, error)) (cancel func())
	// Publish brings the session's summary up to date, and then calls done.
	Publish(done func())
	// Search waits, with a deadline.
	Search(wire.Query) wire.Matches
}
