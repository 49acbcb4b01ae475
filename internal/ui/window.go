package ui

import (
	"fmt"
	"image"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/sidebar"
	"boringterminal/internal/ui/commands"
	"boringterminal/internal/ui/notice"
	"boringterminal/internal/ui/opener"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/roster"
	"boringterminal/internal/ui/saved"
	"boringterminal/internal/ui/search"
	"boringterminal/internal/ui/stage"
	"boringterminal/internal/ui/typeahead"
	"boringterminal/internal/wire"
)

// A Window is one view of the list of sessions, with a selection of its own.
// It gives each event to one of its parts, and carries out what concerns several.
type Window struct {
	all     *Windows
	roster  *roster.Roster
	surface Surface
	focused bool

	viewport  viewport
	selection selection

	sidebar  sidebar.Sidebar
	stage    stage.Stage
	search   *search.Search
	history  history
	overlays overlays

	keyboard keyboard
	mouse    mouse

	router   *typeahead.Router
	commands *commands.Commands
	opener   *opener.Opener

	scene scene.Scene
}

func newWindow(all *Windows, state saved.Window) (*Window, error) {
	w := &Window{all: all, roster: all.roster}
	surface, scale := all.host.Surface(w)
	w.surface = surface
	w.viewport = viewport{settings: &all.settings, surface: surface, chosen: state, style: kit.Style{Scale: scale}}
	w.stage.Viewer, w.overlays.preview.Viewer = all.viewer(), all.viewer()
	w.connect()
	w.viewport.restyle()
	if err := w.surface.Create(w.viewport.geometry()); err != nil {
		w.release()
		return nil, err
	}
	w.viewport.chosen.Exact = false
	return w, nil
}

// connect makes the window's parts, and gives each what it needs of the whole.
func (w *Window) connect() {
	selected := func() wire.ID { return w.selection.current }
	w.search = search.New(w.roster, w.stage.Viewer)
	w.router = typeahead.New(typeahead.Window{
		Focus: w.focus, Panes: w.panesFor, Key: w.Key, Do: w.Do, Present: w.present, Choose: w.choose,
		Leave: func() {
			w.present(nil)
			w.search.Blur()
			w.arrange()
		},
		Return: func() { w.selectSession(w.roster.Layout.Successor(selected(), w.roster.Layout)) }, // a new window has none yet
	}, w.roster, w.all.clipboard)
	w.opener = opener.New(w.all.host, opener.Window{
		Selected: selected, Present: w.present, Start: w.start, Learned: func() { w.mouse.link.stale = true },
	}, w.roster, &w.all.settings.Config)
	w.commands = commands.New(commands.Window{
		Selected: selected, Present: w.present, Start: w.start, Obtain: w.router.Obtain, Run: w.Do, Do: w.doTo,
		Offer: func(modal overlay.Modal) {
			if w.overlays.modal == nil {
				w.present(modal)
			}
		},
		Emptied: func() {
			if !w.router.Awaits() {
				w.all.closeAll()
			}
		},
	}, w.roster, &w.viewport.style)
	w.history = history{
		selection: &w.selection, stage: &w.stage, roster: w.roster, clipboard: w.all.clipboard, surface: w.surface, search: w.search,
	}
	w.mouse = mouse{
		notices: w.notices, overlays: &w.overlays, search: w.search, sidebar: &w.sidebar, stage: &w.stage, at: kit.Nowhere,
		inPane: paneMouse{stage: &w.stage, viewport: &w.viewport, clipboard: w.all.clipboard, settings: &w.all.settings, system: w.all.system},
		link:   hoveredLink{opener: w.opener, roster: w.roster},
	}
}

// notices returns nil unless this is the front window, which alone shows them.
func (w *Window) notices() *notice.Board {
	if w != w.all.Front() {
		return nil
	}
	return &w.roster.Notices
}

// release ends a window that has left the list. What it had under way comes to nothing.
func (w *Window) release() {
	w.search.Close()
	w.router.Forget()
	w.stage.Close()
	w.overlays.preview.Close()
	w.surface.Close()
}

// state returns what is saved of the window.
func (w *Window) state() saved.Window {
	state := w.viewport.chosen
	state.Selected = w.selection.current
	return state
}

// Resize sets the framebuffer's size.
func (w *Window) Resize(size image.Point) { w.viewport.size = size }

// SetScale takes the display's pixels to a point.
func (w *Window) SetScale(scale float64) {
	if scale != w.viewport.style.Scale {
		w.viewport.style.Scale = scale
		w.viewport.restyle()
	}
}

// SetPlace says where the window is, for the next time that it opens.
func (w *Window) SetPlace(place saved.Place) { w.viewport.chosen.Place = place }

// Focus says whether the window has the keyboard.
func (w *Window) Focus(focused bool) {
	w.focused = focused
	if focused {
		w.all.toFront(w)
		return
	}
	w.keyboard.mods, w.keyboard.forwardTo = 0, nil
}

// Close is the window's close button. Sessions outlive it.
func (w *Window) Close() { w.all.close(w) }

// Reserves reports whether a key is one of the window's shortcuts.
func (w *Window) Reserves(k input.Key) bool { return w.viewport.style.Keys.Lookup(k) != action.None }

// Credit lets the shown sessions send more frames; call it with each picture.
func (w *Window) Credit(flood bool) {
	w.stage.ReturnCredits(flood)
	w.overlays.preview.ReturnCredits(flood)
}

// update returns when it must be called again without an event. dots is the count for the title, if any.
func (w *Window) update(now time.Time, dots int) time.Time {
	if !now.Before(w.selection.seenAt) {
		w.selection.seenAt = time.Time{}
	}
	next := kit.Sooner(w.router.Expire(now), w.selection.seenAt)
	w.search.FollowQuery()
	w.arrange()
	w.mouse.hover(w.all.system.HoldsLinks(w.keyboard.mods))
	w.surface.Reflect(w.chrome(dots))

	next = kit.Sooner(next, kit.Sooner(w.mouse.autoScroll(now), w.sidebar.Tick(now)))
	if b := w.overlays.inbox(); b != nil {
		next = kit.Sooner(next, b.Tick(now))
	}
	return kit.Sooner(next, w.awaited(now))
}

func (w *Window) chrome(dots int) Chrome {
	c := Chrome{Title: "Boring Terminal", Dark: w.viewport.style.Dark, Shape: w.mouse.shape(&w.viewport.style, w.keyboard.mods)}
	if s := w.roster.Sessions[w.selection.current]; s != nil {
		c.Title = kit.Safe(s.Title)
	}
	if dots > 0 {
		c.Title = fmt.Sprintf("(%d) %s", dots, c.Title)
	}
	if to := w.router.Dest(); to.Field != nil {
		c.Caret = to.Field.Caret
	} else if p := w.panesFor(to).Get(to.Session); p != nil {
		c.Caret = p.CursorRect()
	}
	return c
}

func (w *Window) readsPassword() bool {
	s := w.roster.Sessions[w.router.Dest().Session]
	return w.focused && s != nil && s.Password
}
