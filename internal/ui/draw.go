package ui

import (
	"fmt"
	"image"
	"slices"

	"boringterminal/internal/action"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/ui/kit"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/pane"
)

// Drawable is false for the moment that a newly shown session's first frame is on its way.
func (w *Window) Drawable() bool {
	return !slices.ContainsFunc(w.panes, (*pane.Pane).Blank) || !w.now().Before(w.blankUntil)
}

// Draw returns the picture as of the last Update. It is valid until the next event.
func (w *Window) Draw() *scene.Scene {
	clear(w.scene.Items)
	w.scene = scene.Scene{Size: w.size, Background: w.look.Palette.Background, Items: w.scene.Items[:0]}
	c := kit.Canvas{Look: &w.look, Scene: &w.scene}

	for _, p := range w.panes {
		w.drawPane(c, p)
	}
	if len(w.roster.Sessions) == 0 && len(w.openings) == 0 {
		c.Label(w.area, w.hint("No sessions", action.NewSession, "opens one"), scene.Body, c.Faint, scene.Center)
	}
	c.Fill(w.divider, c.Border, 0)
	w.sidebar.Draw(c)
	if w.layout.Hidden {
		corner := image.Rect(c.Px(2), c.Px(pane.PadY), c.Px(pane.PadX-2), c.Px(pane.PadY)+w.cell.Y)
		c.Mark(corner, w.mostPressingMark())
	}
	if p := w.pane(w.search.Session()); p != nil {
		w.search.Draw(c, p, w.mouse.at)
	}
	if text := w.waitCaption(); text != "" {
		overlay.Caption(c, w.area, text, scene.Left)
	}
	if uri := w.mouse.link.URI; uri != "" {
		overlay.Caption(c, w.linkCorner(c), kit.Safe(uri), scene.Left)
	}
	w.sidebar.DrawDetails(c, w.area)
	w.notices.Draw(c, w.area, w.mouse.at)
	if w.modal != nil {
		w.modal.Draw(c, image.Rectangle{Max: w.size})
	}
	return &w.scene
}

func (w *Window) drawPane(c kit.Canvas, p *pane.Pane) {
	exit := w.roster.Sessions[p.ID].ExitCode
	style := pane.Style{Dimmed: p.ID != w.current, Exited: exit != nil}
	if p.ID == w.dest().Session {
		style.HasKeyboard, style.Preedit = w.focused, w.keyboard.preedit
	}
	if p == w.paneAt(w.mouse.at) {
		style.Link = w.mouse.link.Spans
	}
	p.Draw(c, style)

	switch pair := w.layout.PairOf(p.ID); {
	case w.roster.Sessions[p.ID].Resumable:
		overlay.Caption(c, p.Frame, w.resumeHint(), scene.Right)
	case exit != nil:
		overlay.Caption(c, p.Frame, w.hint(fmt.Sprintf("Exited with code %d", *exit), action.CloseSession, "closes"), scene.Right)
	case pair != nil && pair.Zoomed:
		overlay.Caption(c, p.Frame, "Zoomed", scene.Right)
	}
}

func (w *Window) resumeHint() string {
	text := w.hint("Restored", action.Resume, "resumes")
	if n := len(w.resumable()); n > 1 {
		return w.hint(text, action.ResumeAll, fmt.Sprint("all ", n))
	}
	return text
}

// hint adds an action's shortcut, if it has one, to a statement.
func (w *Window) hint(statement string, id action.ID, does string) string {
	if keys := w.look.Keys.Display(id); keys != "" {
		return statement + " · " + keys + " " + does
	}
	return statement
}

// linkCorner returns the room whose bottom left shows a link's target: all of
// the area, or just its top when the pointer is where the caption would be.
func (w *Window) linkCorner(c kit.Canvas) image.Rectangle {
	room, height := w.area, c.Px(40)
	if w.mouse.at.Y > room.Max.Y-height-w.cell.Y {
		return kit.CutTop(&room, height)
	}
	return room
}

func (w *Window) mostPressingMark() (mark kit.Mark) {
	for _, s := range w.roster.Sessions {
		mark = max(mark, kit.MarkOf(s))
	}
	return mark
}
