package ui

import (
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/ui/clipboard"
	"boringterminal/internal/ui/copymode"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/ui/roster"
	"boringterminal/internal/ui/search"
	"boringterminal/internal/ui/stage"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// history joins the two ways to go through the selected session's text by keyboard: the search bar and
// copy mode. Each can hand the keyboard to the other. It reads the selection and never changes it.
type history struct {
	selection *selection
	stage     *stage.Stage
	roster    *roster.Roster
	clipboard *clipboard.Clipboard
	surface   Surface

	search   *search.Search
	copyMode copymode.Mode
}

// selectedPane returns nil if the selected session is not on show.
func (h *history) selectedPane() *pane.Pane { return h.stage.Get(h.selection.current) }

func (h *history) openSearch(all bool) {
	h.surface.EndComposition()
	h.search.Open(h.selection.current, all)
}

// stepSearch goes to the next match. It returns the session to select if that is another, or else zero.
func (h *history) stepSearch(direction int) wire.ID {
	if h.search.Session() == 0 {
		h.openSearch(false)
		return 0
	}
	return h.applySearch(h.search.Step(h.selectedPane(), direction))
}

func (h *history) toggleRegexp() {
	if h.search.Session() == 0 {
		h.openSearch(false)
	}
	h.search.ToggleRegexp()
}

// searchKey takes a key for the search bar, and returns the session to select, or zero.
func (h *history) searchKey(k input.Key) wire.ID {
	return h.applySearch(h.search.Key(h.selectedPane(), k))
}

// applySearch returns the session to select, or zero.
func (h *history) applySearch(intent search.Intent) wire.ID {
	if intent.Close {
		h.surface.EndComposition()
		h.search.Close()
	}
	return intent.Go
}

func (h *history) inCopyMode(id wire.ID) bool { return h.copyMode.On(h.stage.Get(id)) }

// toggleCopyMode takes the keyboard from the search bar, and leaves its matches up to step through.
func (h *history) toggleCopyMode() {
	switch p := h.selectedPane(); {
	case p == nil:
	case h.copyMode.On(p) && h.search.Field() == nil:
		h.endCopyMode()
	default:
		h.surface.EndComposition()
		h.search.Blur()
		if !h.copyMode.On(p) {
			h.stage.Command(p.ID, h.copyMode.Begin(p))
		}
	}
}

// endCopyMode also goes with leaving a session, whose view would otherwise hold still and hide its next question.
func (h *history) endCopyMode() {
	if p := h.selectedPane(); h.copyMode.On(p) && h.roster.Sessions[p.ID] != nil {
		h.stage.Command(p.ID, h.copyMode.End(p))
	}
}

// forCopyMode reports whether a key is for copyKey. Of those typed in the search bar, only Enter is.
func (h *history) forCopyMode(k input.Key) bool {
	return h.inCopyMode(h.selection.current) && (h.search.Field() == nil || kit.IsEnter(k))
}

// copyKey returns the session to select, or zero.
func (h *history) copyKey(k input.Key) (next wire.ID) {
	p := h.selectedPane()
	switch {
	case kit.IsEnter(k) && k.Action != input.Press: // still held from the search bar or the palette
		return 0
	case h.search.Field() != nil:
		h.toggleCopyMode()
		return 0
	}
	intent := h.copyMode.Key(p, k)
	for _, command := range intent.Commands {
		h.stage.Command(p.ID, command)
	}
	if intent.Copy {
		h.clipboard.Fetch(h.stage.Viewer, p.ID, view.SelectedText, func(text string) {
			if text != "" {
				h.clipboard.CopyAndSay(text)
			}
		})
	}
	switch {
	case intent.Leave:
		h.endCopyMode()
		h.search.Close()
	case intent.Find:
		h.openSearch(false)
	case intent.Step != 0:
		next = h.stepSearch(intent.Step)
	}
	h.stage.ReturnCredits(false)
	return next
}
