package ui

import "boringterminal/internal/ui/search"

func (w *Window) openSearch(all bool) {
	w.surface.EndComposition()
	w.search.Open(w.selection.current, all)
}

func (w *Window) stepSearch(direction int) {
	if w.search.Session() == 0 {
		w.openSearch(false)
		return
	}
	w.obeySearch(w.search.Step(w.stage.Get(w.selection.current), direction))
}

func (w *Window) toggleRegexp() {
	if w.search.Session() == 0 {
		w.openSearch(false)
	}
	w.search.ToggleRegexp()
}

func (w *Window) obeySearch(intent search.Intent) {
	if intent.Close {
		w.surface.EndComposition()
		w.search.Close()
	}
	w.step(intent.Go)
}
