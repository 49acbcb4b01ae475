package session

import (
	"cmp"
	"slices"
	"time"

	"boringterminal/internal/view"
	"boringterminal/internal/vt"
	"boringterminal/internal/wire"
)

// maxCredits bounds what a viewer that has stopped can leave queued.
const maxCredits = 16

// A Viewer takes a session's frames, on the session's goroutine. It must not block.
// Viewers are told apart with ==.
type Viewer interface{ Frame(wire.Frame) }

// Viewing is how a viewer shows a session.
type Viewing struct {
	// Size is the room that it has.
	Size    Size
	Focused bool
	Role    wire.Role
	// Claim takes the size at once, whatever the role but Passive.
	Claim bool
	// Legacy asks for the first release's frames. It and Credits count when the viewing begins.
	Legacy bool
	// Credits is how many frames may be on their way. Zero means wire.Credits.
	Credits int
}

// A viewer is the state of one Viewer. Frames are sent only against credits, so one that is slow
// sees fewer of them, and neither parsing nor another viewer waits.
type viewer struct {
	Viewing
	to        Viewer
	view      *view.View
	credit    int
	first     bool // the next frame is the first that it gets
	stale     bool // the picture may have changed since the last frame
	animateAt time.Time
}

// viewers are all who show a session, and the size that they give it.
type viewers struct {
	// list has the last to type or claim first.
	list []*viewer
	term *vt.Terminal
	// home is the view whose place and selection outlast its viewer. The first window to come borrows it.
	home *view.View

	size     Size      // the session's
	keepSize bool      // Follow is ignored, until a viewer has sized the session
	wanted   Size      // the newest size that was asked for, or zero if that has been applied
	syncEnds time.Time // when the synchronized update in progress is given up on
}

func (vs *viewers) any() bool { return len(vs.list) > 0 }

func (vs *viewers) find(to Viewer) *viewer {
	for _, v := range vs.list {
		if v.to == to {
			return v
		}
	}
	return nil
}

// follow starts every view afresh, on another terminal.
func (vs *viewers) follow(term *vt.Terminal) {
	vs.term, vs.home = term, view.New(term)
	for _, v := range vs.list {
		vs.begin(v)
	}
}

// begin gives a viewer a view, and has it sent a whole picture.
func (vs *viewers) begin(v *viewer) {
	lent := slices.ContainsFunc(vs.list, func(other *viewer) bool { return other.view == vs.home })
	if v.Role == wire.Sizing && !lent {
		v.view = vs.home
	} else {
		v.view = view.New(vs.term)
	}
	if v.Legacy {
		v.view.UseFirstFormat()
	}
	v.first, v.stale = true, true
}

func (vs *viewers) show(to Viewer, how Viewing) {
	v := vs.find(to)
	if v == nil {
		how.Credits = min(cmp.Or(max(how.Credits, 0), wire.Credits), maxCredits)
		v = &viewer{Viewing: how, to: to, credit: how.Credits}
		vs.begin(v)
		vs.list = append(vs.list, v)
	}
	passive := v.Role == wire.Passive && how.Role == wire.Passive
	v.Size, v.Focused, v.Role, v.Claim = how.Size, how.Focused, how.Role, how.Claim
	if how.Claim {
		vs.moveToFront(v)
	}
	if !passive {
		vs.noteReading()
	}
	vs.resize()
}

// noteReading tells the terminal whether anyone reads it, so that it can mark where they stopped.
func (vs *viewers) noteReading() {
	vs.term.SetReading(vs.sizer() != nil)
	vs.invalidate()
}

func (vs *viewers) remove(to Viewer) {
	v := vs.find(to)
	if v == nil {
		return
	}
	vs.list = slices.DeleteFunc(vs.list, func(other *viewer) bool { return other == v })
	switch {
	case v.view != vs.home:
		v.view.Close()
	case v.Legacy: // its view would keep to the first format
		v.view.Close()
		vs.home = view.New(vs.term)
	default:
		v.view.Forget()
	}
	if v.Role != wire.Passive {
		vs.noteReading()
	}
	vs.resize()
}

func (vs *viewers) moveToFront(v *viewer) {
	at := slices.Index(vs.list, v)
	copy(vs.list[1:at+1], vs.list[:at])
	vs.list[0] = v
}

// sizer returns the viewer whose size the session takes, or nil.
func (vs *viewers) sizer() (guest *viewer) {
	for _, v := range vs.list {
		switch {
		case v.Role == wire.Passive:
		case v.Role == wire.Sizing || v.Claim:
			return v
		case guest == nil:
			guest = v
		}
	}
	return guest
}

func (vs *viewers) resize() {
	if v := vs.sizer(); v != nil && v.Size != (Size{}) {
		vs.wanted = v.Size.Clamped()
	}
}

// takeWanted returns the newest size that was asked for, if that is a change.
func (vs *viewers) takeWanted() (size Size, changed bool) {
	size, vs.wanted = vs.wanted, Size{}
	return size, size != (Size{}) && size != vs.size
}

func (vs *viewers) focused() bool {
	return slices.ContainsFunc(vs.list, func(v *viewer) bool { return v.Focused && v.Role != wire.Passive })
}

// typed follows a key or a paste.
func (vs *viewers) typed(from Viewer) {
	v := vs.find(from)
	if v == nil {
		return
	}
	if v.view.Typed() {
		v.stale = true
	}
	if v != vs.list[0] {
		vs.moveToFront(v)
		vs.resize()
	}
}

// viewOf returns a viewer's own view, or home for one that does not show the session.
func (vs *viewers) viewOf(from Viewer) *view.View {
	if v := vs.find(from); v != nil {
		return v.view
	}
	return vs.home
}

// invalidate says that the picture may have changed.
func (vs *viewers) invalidate() {
	for _, v := range vs.list {
		v.stale = true
	}
}
