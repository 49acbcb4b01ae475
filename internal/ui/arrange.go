package ui

import (
	"bytes"
	"image"
	"math"
	"reflect"
	"slices"
	"time"

	"boringterminal/internal/sidebar"
	"boringterminal/internal/ui/kit"
	"boringterminal/internal/ui/layout"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/wire"
)

const (
	// minArea is the points of width that the sidebar always leaves, or else half of the window.
	minArea = 200
	// firstFrameWait is how long the old picture stays up after a switch, so
	// that the new session appears in one step rather than after a blank.
	firstFrameWait = 50 * time.Millisecond
)

// LastSize returns the terminal area that the previous window had, or zeros.
func (w *Window) LastSize() (cols, rows int) { return w.layout.Cols, w.layout.Rows }

// SizeFor returns the framebuffer size whose terminal area has exactly these cells.
func (w *Window) SizeFor(cols, rows int) image.Point {
	area := image.Pt(cols*w.cell.X+2*w.look.Px(pane.PadX), rows*w.cell.Y+2*w.look.Px(pane.PadY))
	if w.layout.Hidden {
		return area
	}
	side := w.look.Px(w.layout.SidebarWidth())
	if area.X < w.look.Px(minArea) {
		side = min(side, area.X)
	}
	return area.Add(image.Pt(side, 0))
}

func (w *Window) sidebarWidth() int {
	if w.layout.Hidden {
		return 0
	}
	return min(w.look.Px(w.layout.SidebarWidth()), max(w.size.X-w.look.Px(minArea), w.size.X/2))
}

// arrange places the sidebar and the panes, and tells the service what is shown.
func (w *Window) arrange() {
	if w.size.X <= 0 || w.size.Y <= 0 {
		return
	}
	w.area = image.Rectangle{Max: w.size}
	w.sidebar.Arrange(&w.look, kit.CutLeft(&w.area, w.sidebarWidth()), sidebar.Rows(&w.layout, w.roster.Sessions))
	w.sidebar.Names, w.sidebar.ShowWorking = w.roster.Names, w.config.ShowWorking
	w.sidebar.Numbers = w.modal == nil && w.system.HoldsNumbers(w.keyboard.mods)

	shown := w.layout.Shown()
	panes := make([]*pane.Pane, len(shown))
	for i, id := range shown {
		if panes[i] = w.pane(id); panes[i] == nil {
			panes[i], w.blankUntil = &pane.Pane{ID: id}, w.now().Add(firstFrameWait)
		}
		panes[i].Box = w.box(id)
	}
	w.panes, w.divider = panes, image.Rectangle{}
	if len(panes) == 2 {
		w.divider = image.Rect(panes[0].Frame.Max.X, 0, panes[1].Frame.Min.X, w.size.Y)
	}
	if show := w.describe(); !reflect.DeepEqual(show, w.show) {
		w.show = show
		w.roster.Show(show)
	}
	if w.current != w.layout.Selected {
		w.switched()
	}
}

func (w *Window) switched() {
	if w.detour = false; w.roster.Sessions[w.current] != nil {
		w.previous, w.detour = w.current, w.layout.Selected > w.newest
	}
	w.current = w.layout.Selected
	for id := range w.roster.Sessions {
		w.newest = max(w.newest, id)
	}
	w.sidebar.Reveal()
	w.host.EndComposition()
	w.search.Move(w.current)
}

// box returns where a session is, or would be if it were shown.
func (w *Window) box(id wire.ID) pane.Box {
	frame := w.area
	if p := w.layout.PairOf(id); p != nil && (!p.Zoomed || id != w.layout.Selected) {
		frame = w.half(p.Split, id == p.Left)
	}
	return pane.Fit(&w.look, frame, w.cell)
}

func (w *Window) half(split float64, left bool) image.Rectangle {
	right := w.area
	cut := kit.CutLeft(&right, int(math.Round(split*float64(w.area.Dx()))))
	if left {
		return cut
	}
	kit.CutLeft(&right, w.look.Hairline())
	return right
}

func (w *Window) describe() wire.Show {
	// The user is not reading a row that they step over, nor the one that a new session is about to replace.
	reading := w.focused && w.seenAt.IsZero() && w.keyboard.opening == 0
	show := wire.Show{Selected: w.layout.Selected, Keyboard: reading, CellWidth: w.cell.X, CellHeight: w.cell.Y}
	show.Cols, show.Rows = pane.Fit(&w.look, w.area, w.cell).Size()
	sized := func(id wire.ID) wire.Pane {
		cols, rows := w.box(id).Size()
		return wire.Pane{ID: id, Cols: cols, Rows: rows}
	}
	for _, p := range w.panes {
		show.Panes = append(show.Panes, sized(p.ID))
	}
	for _, p := range w.layout.Pairs {
		for _, id := range [...]layout.ID{p.Left, p.Right} {
			if w.pane(id) == nil {
				show.Hidden = append(show.Hidden, sized(id))
			}
		}
	}
	return show
}

func (w *Window) saveLayout() {
	if w.show.Cols > 0 {
		w.layout.Cols, w.layout.Rows = w.show.Cols, w.show.Rows
	}
	if blob := w.layout.Encode(); !w.keepBlob && !bytes.Equal(blob, w.blob) {
		w.blob = blob
		w.report(w.roster.SetLayout(blob))
	}
}

// pane returns a session's pane, or nil if it is not shown.
func (w *Window) pane(id wire.ID) *pane.Pane {
	if i := slices.IndexFunc(w.panes, func(p *pane.Pane) bool { return p.ID == id }); i >= 0 {
		return w.panes[i]
	}
	return nil
}

func (w *Window) paneAt(at image.Point) *pane.Pane {
	if i := slices.IndexFunc(w.panes, func(p *pane.Pane) bool { return at.In(p.Frame) }); i >= 0 {
		return w.panes[i]
	}
	return nil
}
