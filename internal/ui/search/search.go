// Package search is the search bar, and what it asks of the service, where the
// searching is done. What concerns the rest of the window comes back as an Intent.
package search

import (
	"context"
	"image"
	"strings"

	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/ui/roster"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// A search starts from the newest output, so the next match is an older one.
const (
	Older = -1
	Newer = 1
)

// minRoom is the width in points that the bar needs.
const minRoom = 340

// An Intent is what the search asks of the window. The zero Intent is nothing.
type Intent struct {
	Close bool
	// Go is a session to select.
	Go wire.ID
}

// A Search is closed until Open, and remembers its query from one opening to the next.
type Search struct {
	bar
	roster *roster.Roster
	viewer pane.Viewer
	asked  string
	cancel func() // abandons the search of all sessions
}

// New returns a closed search.
func New(r *roster.Roster, v pane.Viewer) *Search {
	return &Search{roster: r, viewer: v, cancel: func() {}}
}

// Session returns the one being searched, or zero while the search is closed.
func (s *Search) Session() wire.ID { return s.session }

// Field returns the query if it has the keyboard, or else nil.
func (s *Search) Field() *kit.Field {
	if !s.hasKeyboard {
		return nil
	}
	return &s.query
}

// Open shows the bar with the last query selected, so that typing replaces it.
func (s *Search) Open(id wire.ID, all bool) {
	s.query.SelectAll()
	s.hasKeyboard, s.all, s.session = true, all, id
	s.Run()
}

// Close hides the bar and the highlights.
func (s *Search) Close() {
	s.cancel()
	s.highlight("")
	s.bar = bar{query: s.query, regexp: s.regexp}
}

// Blur gives the keyboard back to the terminal, and leaves the highlights up.
func (s *Search) Blur() { s.hasKeyboard = false }

// Move follows a change of session: a search of all sessions goes along, and any other ends.
func (s *Search) Move(to wire.ID) {
	if !s.all || to == 0 {
		s.Close()
		return
	}
	s.highlight("")
	s.session = to
	s.highlight(s.asked)
}

// FollowQuery catches up with an edit, such as a paste into the field.
func (s *Search) FollowQuery() {
	if s.asked != s.query.Text() {
		s.Run()
	}
}

// Run asks the service, and never waits for it.
func (s *Search) Run() {
	s.asked = s.query.Text()
	s.highlight(s.asked)
	s.searchAll()
}

func (s *Search) highlight(query string) {
	op := view.Search
	if s.regexp {
		op = view.SearchRegexp
	}
	if s.roster.Sessions[s.session] != nil {
		s.viewer.Command(s.session, view.Command{Op: op, Query: query})
	}
}

func (s *Search) searchAll() {
	s.cancel()
	query, find := s.asked, s.roster.Search
	if s.regexp {
		find = s.roster.SearchRegexp
	}
	if !s.all || query == "" {
		s.results = nil
		return
	}
	var found []wire.Matches
	s.cancel = s.roster.Request(func(ctx context.Context) (err error) {
		found, err = find(ctx, query)
		return err
	}, func(err error) {
		s.roster.Notices.Report(err)
		s.results = nil
		for _, m := range found {
			if session := s.roster.Sessions[m.ID]; session != nil {
				s.results = append(s.results, result{m.ID, kit.Safe(session.Title), kit.Safe(strings.TrimSpace(m.Newest)), m.Count})
			}
		}
	})
}

func (s *Search) toggleAll() {
	s.all = !s.all
	s.searchAll()
}

// ToggleRegexp changes whether the query is a regular expression.
func (s *Search) ToggleRegexp() {
	s.regexp = !s.regexp
	s.Run()
}

// Step goes to another match in the searched session's pane, or to another session if it has none.
func (s *Search) Step(p *pane.Pane, direction int) Intent {
	if s.all && p != nil && !p.Blank() && p.Search.Count == 0 {
		return Intent{Go: s.neighbour(-direction)}
	}
	s.viewer.Command(s.session, view.Command{Op: view.SearchStep, Count: direction})
	return Intent{}
}

// Key takes a press while the query has the keyboard.
func (s *Search) Key(p *pane.Pane, k input.Key) Intent {
	s.FollowQuery()
	switch step := kit.Vertical(k); {
	case k.Code == input.KeyEscape:
		return Intent{Close: true}
	case k.Code == input.KeyTab:
		s.toggleAll()
	case kit.IsEnter(k) && k.Mods&input.Shift != 0:
		return s.Step(p, Newer)
	case kit.IsEnter(k):
		return s.Step(p, Older)
	case step != 0 && s.all:
		return Intent{Go: s.neighbour(step)}
	case step != 0:
		return s.Step(p, step)
	default:
		s.query.Key(k)
		s.FollowQuery()
	}
	return Intent{}
}

// Holds reports whether at is on the bar.
func (s *Search) Holds(at image.Point) bool { return at.In(s.card) }

// Pointer takes a mouse event.
func (s *Search) Pointer(style *kit.Style, p kit.Pointer) Intent {
	s.scroll.Wheel(style, p)
	if !p.Pressed(input.ButtonLeft) || !s.Holds(p.At) {
		return Intent{}
	}
	s.hasKeyboard = true
	if p.At.In(s.toggle) {
		s.toggleAll()
	}
	if p.At.In(s.regexpToggle) {
		s.ToggleRegexp()
	}
	return Intent{Close: p.At.In(s.cross), Go: s.resultAt(p.At)}
}

// Draw adds the bar over its pane, and over the neighbours too if there would be no room to type in.
func (s *Search) Draw(c kit.Canvas, p *pane.Pane, pointer image.Point) {
	room := p.Frame
	room.Min.X = min(room.Min.X, room.Max.X-c.Px(minRoom))
	s.index, s.total = p.Search.Index, p.Search.Count
	s.problem = p.Search.Problem
	s.draw(c, kit.Within(room, image.Rectangle{Max: c.Scene.Size}), p.MatchRect(), pointer)
}
