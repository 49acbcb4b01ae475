package ui

import (
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

const copyModeCaption = "Copy mode · v selects · y copies · / finds · Esc leaves"

func (w *Window) inCopyMode(id wire.ID) bool { return w.copyMode.On(w.stage.Get(id)) }

// toggleCopyMode takes the keyboard from the search bar, and leaves its matches up to step through.
func (w *Window) toggleCopyMode() {
	switch p := w.stage.Get(w.selection.current); {
	case p == nil:
	case w.copyMode.On(p) && w.search.Field() == nil:
		w.endCopyMode()
	default:
		w.surface.EndComposition()
		w.search.Blur()
		if !w.copyMode.On(p) {
			w.stage.Command(p.ID, w.copyMode.Begin(p))
		}
	}
}

// endCopyMode also goes with leaving a session, whose view would otherwise hold still and hide its next question.
func (w *Window) endCopyMode() {
	if p := w.stage.Get(w.selection.current); w.copyMode.On(p) && w.roster.Sessions[p.ID] != nil {
		w.stage.Command(p.ID, w.copyMode.End(p))
	}
}

// forCopyMode reports whether a key is for copyKey. Of those typed in the search bar, only Enter is.
func (w *Window) forCopyMode(k input.Key) bool {
	return !w.router.Opening() && w.inCopyMode(w.selection.current) && (w.search.Field() == nil || kit.IsEnter(k))
}

func (w *Window) copyKey(k input.Key) {
	p := w.stage.Get(w.selection.current)
	switch {
	case kit.IsEnter(k) && k.Action != input.Press: // still held from the search bar or the palette
		return
	case w.search.Field() != nil:
		w.toggleCopyMode()
		return
	}
	intent := w.copyMode.Key(p, k)
	for _, command := range intent.Commands {
		w.stage.Command(p.ID, command)
	}
	if intent.Copy {
		w.all.clipboard.Fetch(w.stage.Viewer, p.ID, view.SelectedText, func(text string) {
			if text != "" {
				w.all.clipboard.CopyAndSay(text)
			}
		})
	}
	switch {
	case intent.Leave:
		w.endCopyMode()
		w.search.Close()
	case intent.Find:
		w.openSearch(false)
	case intent.Step != 0:
		w.stepSearch(intent.Step)
	}
	w.Credit(false)
}
