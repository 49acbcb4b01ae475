package ui

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"boringterminal/internal/safetext"
	"boringterminal/internal/ui/inbox"
	"boringterminal/internal/ui/kit"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/wire"
)

// arrivalWait is how long a new session may go unlisted before it is taken to have been closed.
const arrivalWait = 5 * time.Second

// An arrival is a session that has been opened, and is selected once the service lists it.
type arrival struct {
	id    wire.ID
	until time.Time
	// place puts it in the layout. It is nil for the session that the launch asked for.
	place func(wire.ID)
}

// Launch opens the session that the command line asks for, at the window's size, and waits for the answer.
func (w *Window) Launch(ctx context.Context, open wire.Open) error {
	w.arrange()
	open.Env = w.env
	id, err := w.service.Open(ctx, open)
	if id != 0 {
		w.arrivals = append(w.arrivals, arrival{id: id, until: w.now().Add(arrivalWait)})
		w.welcome()
	}
	return err
}

func (w *Window) launching() bool { return len(w.arrivals) > 0 && w.arrivals[0].place == nil }

// open starts a shell in anchor's folder: as its partner, or else last in its group or the list.
func (w *Window) open(anchor wire.ID, paired bool) {
	open := wire.Open{Env: w.env, Beside: anchor}
	place := func(id wire.ID) { w.layout.SetGroup(id, w.layout.GroupName(anchor)) }
	if paired {
		open.After = anchor
		open.Cols, open.Rows = pane.Fit(&w.look, w.half(0.5, false), w.cell).Size()
		place = func(id wire.ID) { w.layout.Pair(anchor, id) }
	}
	w.start(open, place, nil)
}

// OpenFolder starts a shell in a folder, and selects it.
func (w *Window) OpenFolder(dir string) {
	w.present(nil)
	w.start(wire.Open{Env: w.env, Cwd: dir}, func(wire.ID) {}, nil)
}

// start opens a session, to be placed and selected once it is listed. failed may be nil.
func (w *Window) start(open wire.Open, place func(wire.ID), failed func()) {
	var id wire.ID
	w.keyboard.awaited++
	w.request(func(ctx context.Context) (err error) {
		id, err = w.service.Open(ctx, open)
		return err
	}, func(err error) {
		if w.keyboard.awaited--; err != nil {
			w.keyboard.held = nil // what was typed for the new session must not reach the old one
			if failed != nil {
				failed()
			}
			return
		}
		w.arrivals = append(w.arrivals, arrival{id, w.now().Add(arrivalWait), place})
		w.welcome()
	})
}

// welcome places and selects the new sessions that have been listed.
func (w *Window) welcome() {
	for len(w.arrivals) > 0 && w.sessions[w.arrivals[0].id] != nil {
		a := w.arrivals[0]
		w.arrivals = w.arrivals[1:]
		if a.place != nil {
			a.place(a.id)
			w.reordered()
		}
		w.choose(a.id)
	}
	w.closeEditors()
	w.releaseKeys()
}

// expireArrivals gives up on sessions that were never listed, and returns when it next would.
func (w *Window) expireArrivals(now time.Time) time.Time {
	for len(w.arrivals) > 0 {
		if until := w.arrivals[0].until; now.Before(until) {
			return until
		}
		w.arrivals, w.keyboard.held = w.arrivals[1:], nil
		w.welcome()
	}
	return time.Time{}
}

// choose selects a session, if it still exists.
func (w *Window) choose(id wire.ID) {
	if w.sessions[id] != nil {
		w.layout.Select(id)
		w.arrange()
		w.sidebar.Reveal()
	}
}

// reordered gives the service the layout's order.
func (w *Window) reordered() {
	order := slices.Clone(w.layout.Order())
	w.reorders++
	w.request(func(ctx context.Context) error { return w.service.Reorder(ctx, order) }, func(error) { w.reorders-- })
}

// close ends a session, asking first if that would end a command. The window goes with the last one.
func (w *Window) close(s *wire.Session) {
	end := func() {
		last := len(w.sessions) == 1
		w.request(func(ctx context.Context) error { return w.service.CloseSession(ctx, s.ID) }, func(err error) {
			if err == nil && last && w.keyboard.awaited == 0 && len(w.arrivals) == 0 {
				w.host.Close()
			}
		})
	}
	if s.Command == "" || s.ExitCode != nil {
		end()
		return
	}
	w.present(&overlay.Dialog{
		Title: fmt.Sprintf("Close “%s”?", brief(s.Title)),
		Body:  fmt.Sprintf("%s is still running, and closing the session ends it.", brief(s.Command)),
		Verb:  "Close", Accept: end,
	})
}

// brief returns a program's text short enough to quote in a sentence.
func brief(text string) string { return safetext.Cut(safetext.Disarm(text), 32) }

// askName opens a dialog with a text field.
func (w *Window) askName(title, verb, name, placeholder string, accept func(string)) {
	field := &kit.Field{Placeholder: placeholder}
	field.Set(name)
	w.present(&overlay.Dialog{Title: title, Input: field, Verb: verb, Accept: func() { accept(strings.TrimSpace(field.Text())) }})
}

func (w *Window) rename(s *wire.Session) {
	w.askName("Rename Session", "Rename", s.Title, "Empty: follow the program's title", func(name string) {
		w.request(func(ctx context.Context) error { return w.service.Rename(ctx, s.ID, name) }, nil)
	})
}

func (w *Window) newGroup(id wire.ID) {
	w.askName("New Group", "Create", "", "Name", func(name string) {
		if name != "" {
			w.setGroup(id, name)
		}
	})
}

func (w *Window) setGroup(id wire.ID, name string) {
	w.layout.SetGroup(id, name)
	w.reordered()
}

func (w *Window) renameGroup(from string) {
	w.askName("Rename Group", "Rename", from, "Name", func(to string) {
		if to != "" {
			w.layout.RenameGroup(from, to)
			w.reordered()
		}
	})
}

func (w *Window) toggleGroup(name string) {
	if g := w.layout.Group(name); g != nil {
		g.Collapsed = !g.Collapsed
	}
}

// mostUrgent goes to the other session that has waited hardest.
func (w *Window) mostUrgent() {
	waiting := slices.DeleteFunc(w.ordered(), func(s *wire.Session) bool {
		return s.ID == w.current || kit.MarkOf(s) == kit.NoMark
	})
	if len(waiting) == 0 {
		w.Notify("No other session needs you")
		return
	}
	w.choose(inbox.ByUrgency(waiting)[0].ID)
}

// Reopen gives a window that comes back with nothing to show a shell, as a launch would.
func (w *Window) Reopen() {
	if len(w.sessions) == 0 && !w.holdsKeys() {
		w.open(0, false)
	}
}
