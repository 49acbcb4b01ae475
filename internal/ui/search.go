package ui

import (
	"context"
	"image"
	"strings"

	"boringterminal/internal/input"
	"boringterminal/internal/ui/kit"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// A search starts from the newest output, so the next match is an older one.
const (
	older = -1
	newer = 1
)

// minSearchRoom is the width in points that the bar needs.
const minSearchRoom = 340

// search is the open search bar and what it has asked of the service.
type search struct {
	overlay.SearchBar
	asked  string
	cancel context.CancelFunc // abandons the search of all sessions
}

// openSearch shows the bar with the last query selected, so that typing replaces it.
func (w *Window) openSearch(all bool) {
	w.host.EndComposition()
	if w.search == nil {
		w.search = &search{cancel: func() {}}
		w.search.Query.Set(w.lastQuery)
	}
	s := w.search
	s.Query.SelectAll()
	s.HasKeyboard, s.All, s.Session = true, all, w.current
	w.runSearch()
}

func (w *Window) closeSearch() {
	w.host.EndComposition()
	w.search.cancel()
	w.endHighlights()
	w.search, w.lastQuery = nil, w.search.Query.Text()
}

func (w *Window) endHighlights() {
	if id := w.search.Session; w.sessions[id] != nil {
		w.service.Command(id, view.Command{Op: view.Search})
	}
}

// moveSearch follows a change of session: a search of all sessions goes along, and any other ends.
func (w *Window) moveSearch() {
	switch s := w.search; {
	case s == nil:
	case !s.All || w.current == 0:
		w.closeSearch()
	default:
		w.endHighlights()
		s.Session = w.current
		w.service.Command(s.Session, view.Command{Op: view.Search, Query: s.asked})
	}
}

func (w *Window) followQuery() {
	if w.search != nil && w.search.asked != w.search.Query.Text() {
		w.runSearch()
	}
}

// runSearch asks the service, and never waits for it.
func (w *Window) runSearch() {
	s := w.search
	if s == nil {
		return
	}
	s.asked = s.Query.Text()
	w.service.Command(s.Session, view.Command{Op: view.Search, Query: s.asked})
	w.searchAll()
}

func (w *Window) searchAll() {
	s, query := w.search, w.search.asked
	s.cancel()
	if !s.All || query == "" {
		s.Results = nil
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	s.cancel = cancel
	go func() {
		found, err := w.service.Search(ctx, query)
		w.host.Post(func() {
			if ctx.Err() == nil {
				w.report(err)
				s.Results = w.results(found)
			}
		})
	}()
}

func (w *Window) results(found []wire.Matches) (results []overlay.Result) {
	for _, m := range found {
		if s := w.sessions[m.ID]; s != nil {
			results = append(results, overlay.Result{ID: m.ID, Title: kit.Safe(s.Title), Line: kit.Safe(strings.TrimSpace(m.Newest)), Count: m.Count})
		}
	}
	return results
}

// stepSearch goes to another match, or to another session if this one has none.
func (w *Window) stepSearch(direction int) {
	switch s, p := w.search, w.pane(w.current); {
	case s == nil:
		w.openSearch(false)
	case s.All && p != nil && !p.Blank() && p.Search.Count == 0:
		w.choose(s.Neighbour(-direction))
	default:
		w.service.Command(s.Session, view.Command{Op: view.SearchStep, Count: direction})
	}
}

func (w *Window) searchKey(k input.Key) {
	switch s, step := w.search, kit.Vertical(k); {
	case k.Code == input.KeyEscape:
		w.closeSearch()
	case k.Code == input.KeyTab:
		s.All = !s.All
		w.searchAll()
	case kit.IsEnter(k) && k.Mods&input.Shift != 0:
		w.stepSearch(newer)
	case kit.IsEnter(k):
		w.stepSearch(older)
	case step != 0 && s.All:
		w.choose(s.Neighbour(step))
	case step != 0:
		w.stepSearch(step)
	default:
		s.Query.Key(k)
		w.followQuery()
	}
}

// searchRoom returns a pane's frame, widened over its neighbours if the bar would have no room to type in.
func (w *Window) searchRoom(frame image.Rectangle) image.Rectangle {
	frame.Min.X = min(frame.Min.X, frame.Max.X-w.look.Px(minSearchRoom))
	return kit.Within(frame, image.Rectangle{Max: w.size})
}

func (w *Window) searchPart(at image.Point) overlay.Part {
	if w.search == nil {
		return overlay.Outside
	}
	part, _ := w.search.Hit(at)
	return part
}

func (w *Window) searchPointer(p kit.Pointer) {
	s := w.search
	if s == nil {
		return
	}
	if s.Wheel(&w.look, p); !p.Pressed(input.ButtonLeft) {
		return
	}
	s.HasKeyboard = true
	switch part, id := s.Hit(p.At); part {
	case overlay.OnClose:
		w.closeSearch()
	case overlay.OnAll:
		s.All = !s.All
		w.searchAll()
	case overlay.OnResult:
		w.choose(id)
	}
}
