package ui

import (
	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/ui/typeahead"
	"boringterminal/internal/view"
)

// panePointer takes an event over a pane that is no part of a drag.
func (w *Window) panePointer(p *pane.Pane, e kit.Pointer) {
	switch {
	case e.WheelX != 0 || e.WheelY != 0:
		w.wheel(p, e)
	case e.Pressed(input.ButtonLeft) && p.OnScrollbar(&w.style, e.At):
		w.mouse.grab, w.mouse.pane = scrolling, p.ID
		w.paneDrag(p, e)
	case e.Action == input.Motion && p.Modes.TakesMouse(e.Mods):
		w.stage.TellProgram(p, e)
	case e.Action == input.Press:
		w.panePress(p, e)
	}
}

func (w *Window) panePress(p *pane.Pane, e kit.Pointer) {
	if e.Button == input.ButtonLeft && w.all.system.HoldsLinks(e.Mods) && w.opener.OpenLink(p.SpotAt(e.At), w.roster.Sessions[p.ID]) {
		return
	}
	w.enter(p)
	if w.search.Field() != nil {
		w.surface.EndComposition()
		w.search.Blur()
	}
	m := &w.mouse
	switch m.pane = p.ID; {
	case p.Modes.TakesMouse(e.Mods):
		m.grab = reporting
		w.stage.TellProgram(p, e)
	case e.Button != m.button:
	case e.Button == input.ButtonLeft:
		m.grab = selecting
		w.stage.Command(p.ID, p.Begin(e))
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

// paneDrag takes the events that follow a press in p, wherever they are.
func (w *Window) paneDrag(p *pane.Pane, e kit.Pointer) {
	m := &w.mouse
	if e.WheelX != 0 || e.WheelY != 0 {
		w.wheel(p, e)
	}
	switch {
	case m.grab == scrolling && e.Action == input.Release:
	case m.grab == scrolling:
		if command, ok := p.DragScrollbar(&w.style, e); ok {
			w.stage.Command(p.ID, command)
		}
	case m.grab == reporting:
		if e.Action == input.Motion {
			e.Button = m.button
		}
		w.stage.TellProgram(p, e)
	case e.Action == input.Motion:
		w.stage.Command(p.ID, view.Command{Op: view.SelectExtend, At: p.Point(e.At)})
	case e.Action == input.Release && e.Button == m.button:
		if w.all.system == action.Linux {
			w.all.clipboard.CopySelection(w.stage.Viewer, p.ID, true)
		}
		if w.all.settings.CopyOnSelect {
			w.all.clipboard.CopySelection(w.stage.Viewer, p.ID, false)
		}
	}
}

// scrollSelection takes one step of auto-scroll, and reports whether there was one to take.
func (w *Window) scrollSelection() bool {
	p, at := w.stage.Get(w.mouse.pane), w.mouse.at
	if w.mouse.grab != selecting || p == nil || p.Overshoot(at) == 0 || at == w.mouse.lastPress.At {
		return false
	}
	w.stage.Command(p.ID, view.Command{Op: view.SelectExtend, At: p.Point(at), Count: p.Overshoot(at)})
	return true
}

// scrollbarPane returns the pane whose scrollbar is held or under the pointer, or nil.
func (w *Window) scrollbarPane() *pane.Pane {
	m := &w.mouse
	if m.grab == scrolling {
		return w.stage.Get(m.pane)
	}
	if p := w.stage.At(m.at); m.grab == nothing && w.targetAt(m.at) == onPane && p.OnScrollbar(&w.style, m.at) {
		return p
	}
	return nil
}

// wheel zooms with Ctrl, and otherwise is the pane's.
func (w *Window) wheel(p *pane.Pane, e kit.Pointer) {
	if e.Mods&^input.Locks == input.Ctrl {
		w.zoom(w.chosen.Zoom + max(min(pane.Steps(&w.mouse.zoomTurn, e.WheelY), 1), -1))
		return
	}
	w.stage.Wheel(w.all.system, p, e)
}

// Drop pastes the paths of dropped files, quoted, in the pane under the pointer.
func (w *Window) Drop(paths []string) {
	if p := w.stage.At(w.mouse.at); p != nil && w.modal == nil {
		w.enter(p)
	}
	w.router.Drop(paths)
}
