package ui

import (
	"boringterminal/internal/action"
	"boringterminal/internal/wire"
)

// doMouseless runs the actions that stand in for the mouse. target is zero if there is no session.
func (w *Window) doMouseless(wire.ID, action.ID) {}
