package sidebar

import (
	"boringterminal/internal/kit"
	"boringterminal/internal/render/scene"
)

// minProject is the fewest columns in which a shortened project can still be told from its siblings.
const minProject = 10

// words are the text of a session's row:
//
//	title     aside
//	detail  outcome
type words struct{ title, aside, detail, outcome string }

// words fits a session's text to its row. It disregards what comes and goes with
// the pointer, so that nothing shifts under it.
func (s *Sidebar) words(c kit.Canvas, r *Row) words {
	session, width := r.Session, s.rect(r).Dx()-c.Px(gutter+textMargin)
	names := s.Names.On(r.Host)
	cols := c.Columns(width, scene.Small)
	beside := func(text string, font scene.Font) int { return width - c.TextWidth(text, font) - c.Px(kit.Gap) }

	w := words{aside: kit.Exit(session), detail: kit.BriefWhy(session)}
	if session.Unreachable {
		w.aside = "unreachable"
	} else if session.Link.Name != "" {
		w.aside = "host"
	}
	titleRoom := width
	if w.aside != "" {
		titleRoom = beside(w.aside, scene.Small)
	}
	w.title = names.Title(session, c.Columns(titleRoom, scene.Body))
	if w.detail == "" {
		w.detail = names.Context(session, cols)
		return w
	}

	// The reason has taken the folder's place. The project goes beside the title if it can, or else before the reason.
	lead := names.Project(session, minProject)
	if spare := c.Columns(beside(w.title, scene.Body), scene.Small); w.aside == "" && spare >= c.Columns(c.TextWidth(lead, scene.Small), scene.Small) {
		w.aside, lead = names.Project(session, spare), ""
	}
	// However long a command is, how it ended shows.
	if command, outcome, ok := session.Reason.Outcome(); ok && c.TextWidth(kit.Join(lead, w.detail), scene.Small) > width {
		w.detail, w.outcome = kit.Safe(command), kit.Safe(outcome)
	}
	w.detail = kit.Join(lead, w.detail)
	return w
}
