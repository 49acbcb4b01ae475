package ui

import (
	"image"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/sidebar"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/ui/typeahead"
	"boringterminal/internal/wire"
)

// Pointer takes a mouse event. It fills in Clicks, and for motion Mods.
func (w *Window) Pointer(p kit.Pointer) {
	if p.Action == input.Motion {
		p.Mods = w.keyboard.mods
	} else {
		w.keyboard.mods = p.Mods
	}
	if p.Action == input.Press {
		p.Clicks = w.mouse.clicks.count(p, w.viewport.style.Px(clickReach), time.Now())
		w.keyboard.forwardTo = nil
	}
	w.deliver(w.mouse.route(p), p)
	w.mouse.settle(p)
}

// PointerLeft says that the pointer is no longer over the window.
func (w *Window) PointerLeft() {
	if w.mouse.grab == nothing {
		w.mouse.moveTo(kit.Nowhere)
	}
}

func (w *Window) deliver(to target, p kit.Pointer) {
	switch to {
	case onModal:
		if modal := w.overlays.modal; modal.Pointer(&w.viewport.style, p) {
			w.dismiss(modal)
		}
	case onNotice:
		if p.Action == input.Press {
			w.roster.Notices.Dismiss(p.At)
		}
	case onSearch:
		w.step(w.history.applySearch(w.search.Pointer(&w.viewport.style, p)))
	case onSidebar:
		w.applySidebar(w.sidebar.Pointer(p), p.At)
	case onDivider:
		if w.mouse.grab != onDivider {
			return
		}
		if edit, ok := w.stage.Drag(p); ok {
			w.roster.Edit(edit)
		}
	case onPane:
		if pressed := w.mouse.inPane.take(p, w.mouse.button); pressed != nil {
			w.panePress(pressed, p)
		}
	}
}

func (w *Window) applySidebar(intent sidebar.Intent, at image.Point) {
	s := w.roster.Sessions[intent.ID]
	switch kind := intent.Kind; {
	case kind == sidebar.New:
		w.commands.Do(w.selection.current, action.NewSession)
	case kind == sidebar.Resize:
		w.viewport.chosen.Width = intent.Width
	case kind == sidebar.Toggle:
		w.commands.ToggleGroup(intent.Group)
	case kind == sidebar.Menu && intent.ID == 0 && intent.Group == "":
		w.commands.ListMenu(at)
	case kind == sidebar.Menu && intent.ID == 0:
		w.commands.GroupMenu(at, intent.Group)
	case kind == sidebar.Move && intent.ID == 0:
		w.roster.Edit(wire.Edit{Op: wire.EditMoveGroup, Group: intent.Group, Target: intent.Before})
	case s == nil:
	case kind == sidebar.Select:
		w.choose(s.ID)
	case kind == sidebar.Close:
		w.commands.Close(s)
	case kind == sidebar.Rename:
		w.commands.Rename(s)
	case kind == sidebar.Menu:
		w.commands.RowMenu(at, s.ID)
	case kind == sidebar.Move:
		w.roster.Edit(wire.Edit{Op: wire.EditMove, ID: s.ID, Target: intent.Before, Group: intent.Group})
	case kind == sidebar.Drop:
		if edit, ok := w.stage.Drop(s.ID, at); ok {
			w.roster.Edit(edit)
		}
	}
}

// panePress opens a link, or else gives the pane the keyboard and begins what the button does there.
func (w *Window) panePress(p *pane.Pane, e kit.Pointer) {
	if e.Button == input.ButtonLeft && w.all.system.HoldsLinks(e.Mods) && w.opener.OpenLink(p.SpotAt(e.At), w.roster.Sessions[p.ID]) {
		return
	}
	w.enter(p)
	if w.search.Field() != nil {
		w.surface.EndComposition()
		w.search.Blur()
	}
	switch {
	case p.Modes.TakesMouse(e.Mods):
		w.mouse.inPane.beginReporting(p, e)
	case e.Button != w.mouse.button:
	case e.Button == input.ButtonLeft:
		w.mouse.inPane.beginSelecting(p, e)
	case e.Button == input.ButtonMiddle && w.all.system == action.Linux:
		w.Do(typeahead.PastePrimary)
	case e.Button == input.ButtonRight:
		w.commands.PaneMenu(e.At, p.ID)
	}
}

// enter gives a pane the keyboard. If it has that already, the sidebar stays as it is.
func (w *Window) enter(p *pane.Pane) {
	w.takeKeyboard()
	if p.ID != w.selection.current {
		w.choose(p.ID)
	}
}

// Drop pastes the paths of dropped files, quoted, in the pane under the pointer.
func (w *Window) Drop(paths []string) {
	if p := w.stage.At(w.mouse.at); p != nil && w.overlays.modal == nil {
		w.enter(p)
	}
	w.router.Drop(paths)
}
