package ui

import (
	"image"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/kit"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/safetext"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/ui/roster"
	"boringterminal/internal/ui/typeahead"
)

// Drawable is false for the moment that a newly shown session's first frame is on its way.
func (w *Window) Drawable() bool { return w.awaited(time.Now()).IsZero() }

// Draw returns the picture as of the last Update. It is valid until the next event.
func (w *Window) Draw() *scene.Scene {
	clear(w.scene.Items)
	w.scene = scene.Scene{Size: w.viewport.size, Background: w.viewport.style.Palette.Background, Items: w.scene.Items[:0]}
	c := kit.Canvas{Style: &w.viewport.style, Scene: &w.scene}

	forNotices := w.stage.Area
	for _, p := range w.stage.Panes {
		if taken := w.drawPane(c, p); p.Frame.Max == w.stage.Area.Max {
			kit.CutBottom(&forNotices, taken)
		}
	}
	if len(w.roster.Sessions) == 0 && !w.router.Awaits() {
		c.Label(w.stage.Area, hint(c.Keys, "No sessions", action.NewSession, "opens one"), scene.Body, c.Faint, scene.Center)
	}
	w.stage.DrawDividers(c)
	if id := w.sidebar.Carried(); id != 0 {
		w.stage.DrawDrop(c, id, w.mouse.at)
	}
	w.sidebar.Draw(c)
	if w.viewport.sidebarWidth() == 0 {
		corner := image.Rect(c.Px(2), 0, c.Px(8), w.viewport.cell.Y).Add(image.Pt(0, c.Px(c.Padding.Y)))
		c.Mark(corner, mostPressingMark(w.roster))
	}
	if p := w.stage.Get(w.search.Session()); p != nil {
		w.search.Draw(c, p, w.mouse.at)
	}
	if text := w.router.Caption(); text != "" {
		overlay.Caption(c, w.stage.Area, text, scene.Left)
	}
	if uri := w.mouse.link.URI; uri != "" {
		overlay.Caption(c, w.linkCorner(c, uri), safetext.Disarm(uri), scene.Left)
	}
	w.sidebar.DrawDetails(c, w.stage.Area)
	if w.overlays.modal != nil {
		w.overlays.modal.Draw(c, image.Rectangle{Max: w.viewport.size})
	}
	if notices := w.notices(); notices != nil {
		_, asking := w.overlays.modal.(*overlay.Dialog) // in a small window, a stack that stays would cover its buttons
		notices.Draw(c, forNotices, w.mouse.at, asking)
	}
	return &w.scene
}

// drawPane returns how much of the pane's bottom its caption takes.
func (w *Window) drawPane(c kit.Canvas, p *pane.Pane) int {
	s := w.roster.Sessions[p.ID]
	opts := pane.DrawOptions{
		Dimmed: s.Unreachable || p.ID != w.selection.current && w.all.settings.DimUnfocused,
		Exited: s.ExitCode != nil, OnScrollbar: p == w.mouse.scrollbarPane(c.Style),
	}
	if w.router.Dest() == (typeahead.Dest{Session: p.ID}) {
		opts.HasKeyboard, opts.Preedit = w.focused, w.keyboard.preedit
	}
	if p == w.stage.At(w.mouse.at) {
		opts.Link = w.mouse.link.Spans
	}
	p.Draw(c, opts)
	text := caption(w.roster, c.Keys, s)
	if text == "" && w.stage.Cramped {
		text = "No room for the other panes"
	}
	if w.history.inCopyMode(s.ID) {
		text = copyModeCaption
	}
	if text == "" {
		return 0
	}
	overlay.Caption(c, p.Frame, text, scene.Right)
	return overlay.CaptionHeight(c.Style, p.Frame, text)
}

// linkCorner returns the room whose bottom left shows a link's target: all of
// the area, or just its top when the pointer is where the caption would be.
func (w *Window) linkCorner(c kit.Canvas, uri string) image.Rectangle {
	room, height := w.stage.Area, overlay.CaptionHeight(c.Style, w.stage.Area, safetext.Disarm(uri))
	if w.mouse.at.Y > room.Max.Y-height-w.viewport.cell.Y {
		return kit.CutTop(&room, height)
	}
	return room
}

func mostPressingMark(r *roster.Roster) (mark kit.Mark) {
	for _, s := range r.Sessions {
		mark = max(mark, kit.MarkOf(s))
	}
	return mark
}
