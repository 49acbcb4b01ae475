package ui

import (
	"image"
	"time"

	"boringterminal/internal/kit"
	"boringterminal/internal/sidebar"
	"boringterminal/internal/wire"
)

// Sizes in points.
const (
	// minArea is the terminal's width, about 38 columns, below which the sidebar gives way.
	minArea = 320
	// minWidth and minHeight leave room for a dialog and its buttons.
	minWidth  = 260
	minHeight = 150
)

// The terminal area of a first window.
const (
	defaultCols = 100
	defaultRows = 30
)

func (w *Window) geometry() Geometry {
	cols, rows := w.chosen.Cols, w.chosen.Rows
	if cols <= 0 || rows <= 0 {
		cols, rows = defaultCols, defaultRows
	}
	size := w.sizeFor(cols, rows)
	least := image.Pt(min(w.style.Px(minWidth), size.X), min(w.style.Px(minHeight), size.Y))
	return Geometry{Place: w.chosen.Place, Size: size, Min: least, Exact: w.chosen.Exact}
}

// sizeFor returns the framebuffer size whose terminal area has exactly these cells.
func (w *Window) sizeFor(cols, rows int) image.Point {
	area := image.Pt(cols*w.cell.X, rows*w.cell.Y).Add(w.style.Margins())
	if !w.chosen.Hidden && area.X >= w.style.Px(minArea) {
		area.X += w.style.Px(sidebar.Width(w.chosen.Width))
	}
	return area
}

// sidebarWidth is in pixels. In a narrow window the sidebar shrinks, and then goes.
func (w *Window) sidebarWidth() int {
	spare := w.size.X - w.style.Px(minArea)
	if w.chosen.Hidden || spare < w.style.Px(sidebar.MinWidth) {
		return 0
	}
	return min(w.style.Px(sidebar.Width(w.chosen.Width)), spare)
}

func (w *Window) toggleSidebar() {
	shown := w.sidebarWidth() > 0
	w.chosen.Hidden = shown
	if !shown && w.sidebarWidth() == 0 {
		w.roster.Notices.Notify("The window is too narrow for the sidebar")
	}
}

// arrange places the sidebar and the panes, and tells the service what is shown.
func (w *Window) arrange() {
	now, current := time.Now(), w.selection.current
	area := image.Rectangle{Max: w.size}
	w.sidebar.Arrange(&w.style, kit.CutLeft(&area, w.sidebarWidth()), sidebar.Rows(w.roster.Layout, w.roster.Sessions, current))
	w.sidebar.Names, w.sidebar.ShowWorking = w.roster.Names, w.all.settings.ShowWorking
	w.sidebar.Numbers = w.modal == nil && w.all.system.HoldsNumbers(w.keyboard.mods)

	w.stage.Arrange(&w.style, w.cell, area, w.roster.Layout, current, now)
	// The user is not reading a row that they step over, nor the one that a new session is about to replace.
	show := w.stage.Describe(w.focused && w.selection.seenAt.IsZero() && !w.router.Opening())
	w.stage.Tell(show)
	w.chosen.Cols, w.chosen.Rows = show.Cols, show.Rows
	w.arrangePreview(now)
}

// arrangePreview shows the inbox's chosen session to a passive viewer, which neither resizes it nor counts as looking.
func (w *Window) arrangePreview(now time.Time) {
	var ids []wire.ID
	show := wire.Show{Role: wire.Passive, Cols: w.chosen.Cols, Rows: w.chosen.Rows, CellWidth: w.cell.X, CellHeight: w.cell.Y}
	b := w.inbox()
	if b != nil && b.Chosen() != 0 {
		ids = []wire.ID{b.Chosen()}
		show.Panes = []wire.Pane{{ID: ids[0], Cols: show.Cols, Rows: show.Rows}}
	}
	if len(ids)+len(w.preview.Panes) == 0 {
		return
	}
	w.preview.Keep(ids, now)
	w.preview.Tell(show)
	if b != nil {
		b.SetPreview(w.preview.Get(b.Chosen()), w.cell, w.keyboard.preedit)
	}
}

// awaited returns until when drawing waits for a newly shown session's first frame, or the zero time.
func (w *Window) awaited(now time.Time) time.Time {
	return kit.Sooner(w.stage.Awaited(now), w.preview.Awaited(now))
}
