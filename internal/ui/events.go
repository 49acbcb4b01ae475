package ui

import (
	"fmt"
	"slices"
	"time"

	"boringterminal/internal/client"
	"boringterminal/internal/kit"
	"boringterminal/internal/layout"
	"boringterminal/internal/ui/inbox"
	"boringterminal/internal/ui/notice"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// Handle takes an event from the service, after Restore.
func (ws *Windows) Handle(event client.Event) {
	switch e := event.(type) {
	case client.Frame:
		for _, w := range ws.list {
			w.frame(wire.Frame(e))
		}
	case client.Sessions:
		old := ws.roster.Layout
		ws.roster.List(e)
		for _, w := range ws.list {
			w.listed(old)
		}
	case client.Select:
		ws.Front().choose(e.ID)
	case client.Raise:
		ws.raise(e)
	case client.Clipboard:
		ws.clipboard.Copy(e.Text, e.Primary)
	case client.Notice:
		ws.notice(e)
	case client.Lost:
		ws.roster.Notices.Lose(e.Err)
		for _, w := range ws.list {
			w.router.Forget()
		}
	case client.Reconnected:
		ws.roster.Notices.Reconnect()
		for _, w := range ws.list {
			w.search.Run()
		}
	case client.Stopped:
		ws.host.Quit()
	}
}

func (ws *Windows) notice(n client.Notice) {
	text := notice.Sentence(n.Text)
	if n.Shell != "" {
		ws.settings.badShell = n.Shell
		ws.roster.Notices.Show("shell", time.Time{}, text)
		return
	}
	if s := ws.roster.Sessions[n.ID]; s != nil {
		text = kit.Safe(s.Title) + ": " + n.Text
	}
	ws.roster.Notices.Show(text, time.Time{}, text)
}

// frame takes a frame, if it is for one of this window's viewers.
func (w *Window) frame(f wire.Frame) {
	for _, panes := range [...]*pane.Set{&w.stage.Set, &w.overlays.preview} {
		p := panes.Get(f.ID)
		if p == nil || panes.ID() != f.Viewer {
			continue
		}
		if err := p.Apply(f); err != nil {
			w.roster.Notices.Report(fmt.Errorf("cannot draw this session (%w): switch to another and back", err))
		}
		w.mouse.link.stale = true
		if w.keyboard.echoes > 0 && f.ID == w.router.Dest().Session {
			w.keyboard.echoes--
			w.surface.Hurry()
		}
		if f.First && p.Search.Query != "" && w.search.Session() != p.ID {
			panes.Command(p.ID, view.Command{Op: view.Search}) // left by a window that was killed
		}
	}
}

// listed follows a new list of sessions, which has replaced the old layout.
func (w *Window) listed(old *layout.Layout) {
	next := w.roster.Layout
	ended := w.selection.outlived(old, next) && !w.router.Awaits()
	if ended && (len(w.all.list) > 1 || len(next.Order()) == 0) {
		w.Close()
		if !slices.Contains(w.all.list, w) {
			return
		}
	}
	if w.selection.current != 0 || !w.router.Opening() { // a new window stays empty until its session comes
		w.selectSession(w.selection.successor(old, next))
	}
	if b := w.overlays.inbox(); b != nil && b.Update(w.roster.Ordered(), w.roster.Names, time.Now()) {
		w.present(nil)
		w.router.Mute(inbox.ReadingTime)
	}
	w.arrange()
	w.router.Welcome()
}
