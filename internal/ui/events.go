package ui

import (
	"fmt"
	"slices"
	"time"
	"unicode"
	"unicode/utf8"

	"boringterminal/internal/ui/inbox"
	"boringterminal/internal/ui/kit"
	"boringterminal/internal/ui/typeahead"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// noticeTime is how long a passing notice stays.
const noticeTime = 6 * time.Second

// Handle takes an event from the service.
func (w *Window) Handle(event wire.Event) {
	switch e := event.(type) {
	case wire.Frame:
		w.frame(e)
	case wire.Sessions:
		w.list(e)
	case wire.Select:
		w.choose(e.ID)
	case wire.Raise:
		w.host.Raise()
	case wire.Clipboard:
		w.report(w.host.Copy(e.Text, e.Primary))
	case wire.Notice:
		w.notice(e)
	case wire.Lost:
		w.openings, w.keyboard.ahead, w.keyboard.opening = nil, typeahead.Queues{}, 0
		w.notices.Show("service", time.Time{}, sentence(e.Err.Error()), "Reconnecting…")
		w.roster.Lost = true
	case wire.Reconnected:
		if w.roster.Lost {
			w.notices.Show("service", w.now().Add(noticeTime), "Reconnected to the service")
		}
		w.roster.Lost = false
		w.search.Run()
	case wire.Stopped:
		w.host.Quit()
	}
}

func (w *Window) notice(n wire.Notice) {
	text := sentence(n.Text)
	if n.Shell != "" {
		w.badShell = n.Shell
		w.notices.Show("shell", time.Time{}, text)
		return
	}
	if s := w.roster.Sessions[n.ID]; s != nil {
		text = kit.Safe(s.Title) + ": " + n.Text
	}
	w.notices.Show(text, time.Time{}, text)
}

func (w *Window) frame(f wire.Frame) {
	p := w.pane(f.ID)
	if p == nil {
		return
	}
	if err := p.Apply(f); err != nil {
		w.report(fmt.Errorf("cannot draw this session (%w): switch to another and back", err))
	}
	w.mouse.stale = true
	if f.First && p.Search.Query != "" && w.search.Session() != p.ID {
		w.roster.Command(p.ID, view.Command{Op: view.Search}) // left by a window that was killed
	}
}

// list takes the service's list of sessions.
func (w *Window) list(sessions wire.Sessions) {
	w.roster.List(sessions)
	order := make([]wire.ID, len(sessions))
	for i := range sessions {
		order[i] = sessions[i].ID
	}
	if w.reordering {
		place := func(id wire.ID) int {
			if at := slices.Index(w.layout.Order(), id); at >= 0 {
				return at
			}
			return len(w.layout.Order())
		}
		slices.SortStableFunc(order, func(a, b wire.ID) int { return place(a) - place(b) })
	}
	// Falling to a neighbour would lose the user's place, and clear that one's dot.
	if w.detour && w.roster.Sessions[w.current] == nil && w.roster.Sessions[w.previous] != nil && w.layout.PairOf(w.current) == nil {
		w.layout.Select(w.previous)
	}
	w.layout.Sync(order)
	if !slices.Equal(order, w.layout.Order()) {
		w.reordered()
	}
	if b, ok := w.modal.(*inbox.Inbox); ok {
		b.Update(w.ordered(), w.roster.Names)
	}
	w.arrange()
	w.welcome()
	w.closeEditors()
}

// ordered returns the sessions from the top of the sidebar.
func (w *Window) ordered() []*wire.Session {
	var list []*wire.Session
	for _, id := range w.layout.Order() {
		list = append(list, w.roster.Sessions[id])
	}
	return list
}

// Notify shows a short message for a few seconds.
func (w *Window) Notify(text string) { w.notices.Show(text, w.now().Add(noticeTime), sentence(text)) }

// Warn shows a problem until it is dismissed, or Warn is called on the same topic with nil.
func (w *Window) Warn(topic string, err error) {
	if w.notices.Withdraw(topic); err != nil {
		w.notices.Show(topic, time.Time{}, sentence(err.Error()))
	}
}

func (w *Window) report(err error) {
	if err != nil && !w.roster.Lost { // a loss has its own notice
		w.Notify(err.Error())
	}
}

func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if !unicode.IsLower(first) {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
