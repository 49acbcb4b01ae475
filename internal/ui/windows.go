// Package ui is everything that the windows decide: what keys and the pointer
// do, what the service is told, and what the pictures hold. It needs no display;
// package app connects it to one.
//
//	Windows ── roster (sessions, layout, requests, notices), clipboard
//	   └─ Window: which part gets each key and click
//	         ├─ selection, viewport              which session; at what size
//	         ├─ sidebar                          answers with intents
//	         ├─ stage ── panes                   one viewer
//	         ├─ history ── search, copy mode     through a pane's text by keyboard
//	         ├─ overlays ── modal, preview       the inbox's preview is another viewer, a passive one
//	         ├─ mouse ── paneMouse               what is under the pointer; the wheel and drags in a pane
//	         ├─ typeahead                        gets keys and pastes to their session
//	         └─ commands, opener                 change the list; open links and files
//
// It all belongs to one goroutine, which feeds it events, then calls
// [Windows.Update], and calls [Window.Draw] when it wants a picture.
package ui

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/client"
	"boringterminal/internal/config"
	"boringterminal/internal/kit"
	"boringterminal/internal/ui/clipboard"
	"boringterminal/internal/ui/hosts"
	"boringterminal/internal/ui/notice"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/ui/roster"
	"boringterminal/internal/ui/saved"
	"boringterminal/internal/wire"
)

// Options are what Windows start from.
type Options struct {
	Host    Host
	Service roster.Service
	// Viewer returns a new one of the service's.
	Viewer func() pane.Viewer
	// Link returns the way to a host.
	Link     func(name string) hosts.Link
	Attached client.Attached
	Config   config.Config
	System   action.System
	// Caller holds the Env and Limits of new sessions.
	Caller wire.Open
	// Home is shown as ~.
	Home string
}

// Windows are all the windows, and what they share.
type Windows struct {
	host      Host
	roster    *roster.Roster
	clipboard *clipboard.Clipboard
	viewer    func() pane.Viewer
	system    action.System

	settings settings
	noBadge  bool // no dock shows one

	list     []*Window      // by when they last had the keyboard, the latest first
	saved    []saved.Window // as the service has them
	keepBlob bool           // it is a newer version's
}

// New returns no windows yet: Restore opens them.
func New(o Options) *Windows {
	r := &roster.Roster{Service: o.Service, Home: o.Home, Caller: o.Caller, Link: o.Link, Post: o.Host.Post}
	ws := &Windows{host: o.Host, roster: r, clipboard: clipboard.New(o.Host, r), viewer: o.Viewer, system: o.System}
	ws.settings.systemDark = true
	ws.Configure(o.Config, nil)
	ws.roster.List(o.Attached.Sessions)
	var err error
	ws.saved, err = saved.Decode(o.Attached.Windows)
	if err != nil {
		ws.roster.Notices.Warn("layout", fmt.Errorf("the windows are not as you left them: %w", err))
		ws.keepBlob = errors.Is(err, saved.ErrNewer)
	}
	return ws
}

// Front returns the window that last had the keyboard. After Restore there always is one.
func (ws *Windows) Front() *Window { return ws.list[0] }

// Notices returns the messages, which show in the front window.
func (ws *Windows) Notices() *notice.Board { return &ws.roster.Notices }

// Keymap returns the shortcuts in force.
func (ws *Windows) Keymap() *action.Keymap { return ws.settings.keys }

// SetBadgeShown says whether a dock shows the badge. Where none does, the titles carry the count.
func (ws *Windows) SetBadgeShown(shown bool) { ws.noBadge = !shown }

// Update brings the service and the system up to date with the events so far.
// It returns when it must be called again without one: the zero time for never.
func (ws *Windows) Update() time.Time {
	now, dots := time.Now(), ws.roster.Dots()
	next, inTitle := ws.roster.Notices.Expire(now), 0
	if ws.noBadge {
		inTitle = dots
	}
	for _, w := range ws.list {
		next = kit.Sooner(next, w.update(now, inTitle))
	}
	ws.host.Reflect(dots, slices.ContainsFunc(ws.list, (*Window).readsPassword))
	ws.save()
	return next
}

func (ws *Windows) save() {
	states := make([]saved.Window, len(ws.list))
	for i, w := range ws.list {
		states[i] = w.state()
	}
	if len(states) > 0 && !ws.keepBlob && !slices.Equal(states, ws.saved) {
		ws.saved = states
		ws.roster.Notices.Report(ws.roster.SetWindows(saved.Encode(states)))
	}
}

// add opens a window, still hidden, in front of the others.
func (ws *Windows) add(state saved.Window) (*Window, error) {
	if len(ws.list) == saved.MaxWindows {
		return nil, fmt.Errorf("there can be at most %d windows; close one first", saved.MaxWindows)
	}
	w, err := newWindow(ws, state)
	if err == nil {
		ws.list = slices.Insert(ws.without(w), 0, w)
	}
	return w, err
}

func (ws *Windows) toFront(w *Window) {
	if slices.Contains(ws.list, w) {
		ws.list = slices.Insert(ws.without(w), 0, w)
	}
}

// without returns a new list, so that a loop over the old one is not disturbed.
func (ws *Windows) without(w *Window) []*Window {
	return slices.DeleteFunc(slices.Clone(ws.list), func(other *Window) bool { return other == w })
}

// close closes a window. The last one stays in the list, to come back as it was.
func (ws *Windows) close(w *Window) {
	switch {
	case !slices.Contains(ws.list, w):
	case len(ws.list) == 1:
		w.surface.CloseLast()
	default:
		ws.list = ws.without(w)
		w.release()
	}
}

// closeAll is for when the last session has closed.
func (ws *Windows) closeAll() {
	for _, w := range slices.Backward(ws.list) {
		ws.close(w)
	}
}
