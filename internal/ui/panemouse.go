package ui

import (
	"image"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/ui/clipboard"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/ui/stage"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// A drag is what a held button does in a pane.
type drag uint8

const (
	noDrag    drag = iota
	scrolling      // by the scrollbar
	selecting
	reporting // to the program
)

// A paneMouse is what the mouse does inside panes: the wheel, the scrollbar, selecting, and reporting to the program.
type paneMouse struct {
	stage     *stage.Stage
	viewport  *viewport
	clipboard *clipboard.Clipboard
	settings  *settings
	system    action.System

	drag     drag
	pane     wire.ID // where the drag began
	zoomTurn float64 // of the wheel, toward the next step of the text's size
}

// take handles an event; held is the button whose release ends a drag. A press on a pane's cells may
// move the keyboard, so it is left to the caller, to which take returns that pane.
func (m *paneMouse) take(e kit.Pointer, held input.Button) (pressed *pane.Pane) {
	p := m.stage.At(e.At)
	if m.drag != noDrag {
		p = m.stage.Get(m.pane)
	}
	if p == nil {
		return nil
	}
	turned := e.WheelX != 0 || e.WheelY != 0
	if turned {
		m.wheel(p, e)
	}
	switch {
	case m.drag != noDrag:
		m.follow(p, e, held)
	case turned:
	case e.Pressed(input.ButtonLeft) && p.OnScrollbar(&m.viewport.style, e.At):
		m.drag, m.pane = scrolling, p.ID
		m.follow(p, e, held)
	case e.Action == input.Motion && p.Modes.TakesMouse(e.Mods):
		m.stage.TellProgram(p, e)
	case e.Action == input.Press:
		return p
	}
	return nil
}

func (m *paneMouse) beginReporting(p *pane.Pane, e kit.Pointer) {
	m.drag, m.pane = reporting, p.ID
	m.stage.TellProgram(p, e)
}

func (m *paneMouse) beginSelecting(p *pane.Pane, e kit.Pointer) {
	m.drag, m.pane = selecting, p.ID
	m.stage.Command(p.ID, p.Begin(e))
}

// follow takes the events of a drag that began in p, wherever they are.
func (m *paneMouse) follow(p *pane.Pane, e kit.Pointer, held input.Button) {
	switch {
	case m.drag == scrolling && e.Action == input.Release:
	case m.drag == scrolling:
		if command, ok := p.DragScrollbar(&m.viewport.style, e); ok {
			m.stage.Command(p.ID, command)
		}
	case m.drag == reporting:
		if e.Action == input.Motion {
			e.Button = held
		}
		m.stage.TellProgram(p, e)
	case e.Action == input.Motion:
		m.stage.Command(p.ID, view.Command{Op: view.SelectExtend, At: p.Point(e.At)})
	case e.Action == input.Release && e.Button == held:
		if m.system == action.Linux {
			m.clipboard.CopySelection(m.stage.Viewer, p.ID, true)
		}
		if m.settings.CopyOnSelect {
			m.clipboard.CopySelection(m.stage.Viewer, p.ID, false)
		}
	}
}

// scrollSelection takes one step of auto-scroll for a drag from one pixel to another, and reports whether there was one to take.
func (m *paneMouse) scrollSelection(from, to image.Point) bool {
	p := m.stage.Get(m.pane)
	if m.drag != selecting || p == nil || p.Overshoot(to) == 0 || to == from {
		return false
	}
	m.stage.Command(p.ID, view.Command{Op: view.SelectExtend, At: p.Point(to), Count: p.Overshoot(to)})
	return true
}

// wheel zooms with Ctrl, and otherwise is the pane's.
func (m *paneMouse) wheel(p *pane.Pane, e kit.Pointer) {
	if e.Mods&^input.Locks == input.Ctrl {
		steps := pane.Steps(&m.zoomTurn, e.WheelY)
		m.viewport.zoom(m.viewport.chosen.Zoom + max(min(steps, 1), -1))
		return
	}
	m.stage.Wheel(m.system, p, e)
}
