package ui

import (
	"image"
	"time"

	"boringterminal/internal/kit"
	"boringterminal/internal/sidebar"
)

// arrange places the sidebar and the panes, and tells the service what is shown.
func (w *Window) arrange() {
	now, current := time.Now(), w.selection.current
	area := image.Rectangle{Max: w.viewport.size}
	w.sidebar.Arrange(&w.viewport.style, kit.CutLeft(&area, w.viewport.sidebarWidth()), sidebar.Rows(w.roster.Layout, w.roster.Sessions, current))
	w.sidebar.Names, w.sidebar.ShowWorking = w.roster.Names, w.all.settings.ShowWorking
	w.sidebar.Numbers = w.overlays.modal == nil && w.all.system.HoldsNumbers(w.keyboard.mods)

	w.stage.Arrange(&w.viewport.style, w.viewport.cell, area, w.roster.Layout, current, now)
	// The user is not reading a row that they step over, nor the one that a new session is about to replace.
	show := w.stage.Describe(w.focused && w.selection.seenAt.IsZero() && !w.router.Opening())
	w.stage.Tell(show)
	w.viewport.chosen.Cols, w.viewport.chosen.Rows = show.Cols, show.Rows
	w.overlays.arrangePreview(&w.viewport, w.keyboard.preedit, now)
}

// awaited returns until when drawing waits for a newly shown session's first frame, or the zero time.
func (w *Window) awaited(now time.Time) time.Time {
	return kit.Sooner(w.stage.Awaited(now), w.overlays.preview.Awaited(now))
}
