// Package ui is everything that the window decides: what keys and the pointer
// do, what the service is told, and what the picture holds. It needs no display;
// package app connects it to one.
//
// A [Window] belongs to one goroutine, which feeds it events, then calls Update,
// and calls Draw when it wants a picture.
package ui

import (
	"errors"
	"fmt"
	"image"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/config"
	"boringterminal/internal/input"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/sidebar"
	"boringterminal/internal/ui/inbox"
	"boringterminal/internal/ui/kit"
	"boringterminal/internal/ui/layout"
	"boringterminal/internal/ui/links"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/ui/roster"
	"boringterminal/internal/ui/search"
	"boringterminal/internal/ui/typeahead"
	"boringterminal/internal/wire"
)

// Options are what a Window starts from.
type Options struct {
	Host     Host
	Service  roster.Service
	Attached wire.Attached
	Config   config.Config
	System   action.System
	Scale    float64
	// Env is the environment of new sessions, and Home is shown as ~.
	Env  []string
	Home string
	// Now is the clock.
	Now func() time.Time
}

// A Window is the state of the one window.
type Window struct {
	host   Host
	roster *roster.Roster
	system action.System
	env    []string
	now    func() time.Time

	config     config.Config
	systemDark bool
	look       kit.Look
	cell       image.Point
	size       image.Point
	focused    bool
	noBadge    bool // no dock shows one

	layout     layout.Layout
	current    wire.ID // the selection as last arranged
	previous   wire.ID
	newest     wire.ID   // the highest id when the selection last changed
	detour     bool      // current was opened while previous was selected
	seenAt     time.Time // when current, reached by stepping, counts as seen; zero once it does
	openings   []*opening
	opened     int       // numbers them
	editors    []wire.ID // sessions that close when they succeed
	reordering bool      // a request is under way, during which the service's order is stale

	area     image.Rectangle // beside the sidebar
	panes    []*pane.Pane
	divider  image.Rectangle
	sidebar  sidebar.Sidebar
	modal    overlay.Modal
	search   *search.Search
	notices  overlay.Notices
	badShell string // the setting that the notice on the topic "shell" is about

	keyboard keyboard
	mouse    mouse
	links    *links.Resolver
	copies   copies

	// What the service was last told.
	show     wire.Show
	theme    wire.Theme
	blob     []byte
	keepBlob bool // it is a newer window's

	blankUntil time.Time // how long Draw waits for a newly shown pane's first frame
	scene      scene.Scene
}

// New returns a window with no size and no keyboard focus.
func New(o Options) *Window {
	w := &Window{
		host: o.Host, roster: roster.New(o.Service, o.Home, o.Host.Post), system: o.System, env: o.Env, now: o.Now,
		systemDark: true, blob: o.Attached.Layout,
	}
	w.look.Scale, w.mouse.at = o.Scale, kit.Nowhere
	w.keyboard.down = map[keyName]typeahead.Dest{}
	w.links = links.New(o.Host.Post, func() { w.mouse.stale = true })
	w.search = search.New(w.roster, w.report)
	var err error
	if w.layout, err = layout.Decode(o.Attached.Layout); err != nil {
		w.notices.Show("layout", time.Time{}, "Groups and pairs are not shown: "+err.Error())
		w.keepBlob = errors.Is(err, layout.ErrNewer)
	}
	w.Configure(o.Config, nil)
	w.list(o.Attached.Sessions)
	return w
}

// Resize sets the framebuffer's size.
func (w *Window) Resize(size image.Point) { w.size = size }

// Focus says whether the window has the keyboard.
func (w *Window) Focus(focused bool) {
	if w.focused = focused; !focused {
		w.keyboard.mods = 0
	}
}

// SetBadgeShown says whether a dock shows the badge. Where none does, the title carries the count.
func (w *Window) SetBadgeShown(shown bool) { w.noBadge = !shown }

// Update brings the service and the system up to date with the events so far.
// It returns when it must be called again without one: the zero time for never.
func (w *Window) Update() time.Time {
	now := w.now()
	if !now.Before(w.seenAt) {
		w.stay()
	}
	next := kit.Sooner(w.expireWaits(now), w.seenAt)
	w.arrange()
	w.saveLayout()
	w.hover()
	w.host.Reflect(w.chrome())

	next = kit.Sooner(next, kit.Sooner(w.notices.Expire(now), w.autoScroll(now)))
	next = kit.Sooner(next, w.sidebar.Tick(now))
	if b, ok := w.modal.(*inbox.Inbox); ok {
		next = kit.Sooner(next, b.Tick(now))
	}
	if !w.Drawable() {
		next = kit.Sooner(next, w.blankUntil)
	}
	return next
}

func (w *Window) chrome() Chrome {
	c := Chrome{Title: "Boring Terminal", Dark: w.look.Dark, Shape: w.shape()}
	for _, s := range w.roster.Sessions {
		if s.Dot() {
			c.Badge++
		}
	}
	if s := w.roster.Sessions[w.current]; s != nil {
		c.Title, c.Secure = kit.Safe(s.Title), w.focused && s.Password
	}
	if w.noBadge && c.Badge > 0 {
		c.Title = fmt.Sprintf("(%d) %s", c.Badge, c.Title)
	}
	if f := w.field(); f != nil {
		c.Caret = f.Caret
	} else if p := w.pane(w.current); p != nil {
		c.Caret = p.CursorRect()
	}
	return c
}

// Credit lets the shown sessions send more frames; call it with each picture.
// In a flood it returns one credit a picture, so that the service encodes no
// frame that would be replaced before it is seen.
func (w *Window) Credit(flood bool) {
	for _, p := range w.panes {
		for p.Owed > 0 {
			p.Owed--
			w.roster.Credit(p.ID)
			if flood {
				break
			}
		}
	}
}

// Reserves reports whether a key is one of the window's shortcuts.
func (w *Window) Reserves(k input.Key) bool { return w.look.Keys.Lookup(k) != action.None }

// Keymap returns the shortcuts in force.
func (w *Window) Keymap() *action.Keymap { return w.look.Keys }
