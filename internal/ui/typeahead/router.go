// Package typeahead gets keys and pastes to where they were typed, and nowhere else. It holds
// them while their destination waits for something that must come first: the clipboard's answer,
// an upload, or the start of a new session.
//
// Each destination has a queue and a deadline of its own. So a wait delays no
// other destination's keys, and what was held cannot come out anywhere else.
package typeahead

import (
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/ui/clipboard"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/ui/roster"
	"boringterminal/internal/wire"
)

// Pause is the gap that ends a burst of typing.
const Pause = 700 * time.Millisecond

// Window is what a Router needs of its window.
type Window struct {
	// Focus returns where keys go unless a new session is on its way.
	Focus func() Dest
	// Panes returns the viewer through which a destination is reached.
	Panes func(Dest) *pane.Set
	// Key and Do take events as if they were typed now.
	Key     func(input.Key)
	Do      func(action.ID)
	Present func(overlay.Modal)
	// Leave says that the keyboard has gone to a session on its way. Choose selects that, and Return says that it has failed.
	Leave, Return func()
	Choose        func(wire.ID)
}

// A Router belongs to one window.
type Router struct {
	window    Window
	roster    *roster.Roster
	clipboard *clipboard.Clipboard

	ahead queues
	// down has the destination of each key's press, which alone gets its repeats and release.
	down map[keyName]Dest

	openings []*opening
	opened   int // numbers them
	opening  int // the one that has the keyboard, or zero

	// mutedUntil is set when what the user is typing for has gone, and moves on until they pause.
	mutedUntil time.Time
	pause      time.Duration
}

// New returns a router that holds nothing.
func New(w Window, r *roster.Roster, c *clipboard.Clipboard) *Router {
	return &Router{window: w, roster: r, clipboard: c, down: map[keyName]Dest{}}
}

// Dest returns where a key typed now is meant for.
func (r *Router) Dest() Dest {
	to := r.window.Focus()
	if r.opening != 0 && to.Plain() {
		return Dest{Opening: r.opening}
	}
	return to
}

// Take notes that the user has chosen where to type, whatever was on its way.
func (r *Router) Take() { r.opening, r.mutedUntil = 0, time.Time{} }

// Mute drops what is typed until the user has paused for that long.
func (r *Router) Mute(pause time.Duration) { r.mutedUntil, r.pause = time.Now().Add(pause), pause }

// Defer reports whether an event must not be acted on now: it has been queued behind a wait, or dropped.
func (r *Router) Defer(e Event) bool {
	to := r.Dest()
	if to.Plain() && e.Types() && time.Now().Before(r.mutedUntil) {
		r.Mute(r.pause)
		r.sayUnsent()
		return true
	}
	return (e.Action != action.None || to.Field != nil) && r.ahead.Add(to, e)
}

// Follow gives a repeat or a release to the session that got the press, and reports whether one did.
func (r *Router) Follow(k input.Key) bool {
	to, down := r.down[nameOf(k)]
	if k.Action != input.Repeat {
		delete(r.down, nameOf(k))
	}
	if !down || k.Action == input.Press {
		return false
	}
	if k.Action == input.Release || to == r.Dest() {
		r.send(to, k)
	}
	return true
}

// Press gives a key to the session that has the keyboard.
func (r *Router) Press(k input.Key) {
	r.down[nameOf(k)] = r.Dest()
	r.send(r.Dest(), k)
}

// Write types text there byte for byte, if a session has the keyboard.
func (r *Router) Write(text string) {
	if to := r.Dest(); r.reachable(to.Session, true) {
		r.window.Panes(to).Write(to.Session, to.Block, text)
		r.window.Panes(to).ReturnCredits(false)
	}
}

// A keyName is the same for a key's press and release, even if the layout changes in between.
type keyName input.Code

func nameOf(k input.Key) keyName {
	if k.Base != 0 {
		return keyName(k.Base)
	}
	return keyName(k.Code)
}

// send gives a session a key, after whatever it waits for.
func (r *Router) send(to Dest, k input.Key) {
	if q := r.ahead.Of(to); q != nil && q.Cancel != nil && k.Interrupts() {
		r.breakOff(q, "the upload was cancelled")
		return
	}
	if !r.ahead.Add(to, Event{Key: k}) && r.reachable(to.Session, k.Types()) {
		if k.Action == input.Release {
			to.Block = 0 // its press may have answered that
		}
		r.window.Panes(to).Answer(to.Session, to.Block, k)
		r.window.Panes(to).ReturnCredits(false) // the echo must not wait for a picture
	}
}

// reachable reports whether input can go to a session, and says so if its host is the obstacle.
func (r *Router) reachable(id wire.ID, tell bool) bool {
	s := r.roster.Sessions[id]
	if s != nil && s.Unreachable && tell {
		r.roster.Notices.Notify("Not sent: " + kit.Safe(s.Host) + " is unreachable")
	}
	return s != nil && !s.Unreachable
}
