package ui

import (
	"boringterminal/internal/action"
	"boringterminal/internal/wire"
)

// The side that each action goes to, or swaps with.
var (
	focusSides = map[action.ID]wire.Side{
		action.FocusLeft: wire.Left, action.FocusRight: wire.Right, action.FocusUp: wire.Above, action.FocusDown: wire.Below,
	}
	swapSides = map[action.ID]wire.Side{
		action.SwapLeft: wire.Left, action.SwapRight: wire.Right, action.SwapUp: wire.Above, action.SwapDown: wire.Below,
	}
)

func (w *Window) doToSplit(target wire.ID, id action.ID) {
	l := w.roster.Layout
	switch split := l.SplitOf(target); {
	case id == action.Pair:
		w.split(target, wire.Right, nil)
	case id == action.SplitDown:
		w.split(target, wire.Below, nil)
	case id == action.MoveToNewWindow:
		w.all.moveToNewWindow(w, target)
	case split == nil:
	case id == action.Separate:
		w.roster.Edit(wire.Edit{Op: wire.EditSeparate, ID: target})
	case id == action.ZoomPane:
		w.roster.Edit(wire.Edit{Op: wire.EditZoom, ID: target, On: !split.Zoomed})
	case id == action.EvenPanes:
		w.roster.Edit(wire.Edit{Op: wire.EditEven, ID: target})
	case focusSides[id] != "":
		w.choose(l.Neighbour(target, focusSides[id]))
	case swapSides[id] != "":
		if other := l.Neighbour(target, swapSides[id]); other != 0 {
			w.roster.Edit(wire.Edit{Op: wire.EditSwap, ID: target, Target: other})
		}
	}
}

// split starts a command, or else a shell, in a session's folder and as a pane on one side of it.
func (w *Window) split(anchor wire.ID, side wire.Side, command []string) {
	open := wire.Open{Command: command, Login: command != nil, Beside: anchor, Placement: wire.Placement{Split: anchor, Side: side}}
	var err error
	if open.Cols, open.Rows, err = w.stage.SizeOfNew(open.Placement); err != nil {
		w.roster.Notices.Report(err)
		return
	}
	var arrived func(wire.ID)
	if command != nil {
		arrived = w.roster.CloseIfBlank
	}
	w.start(open, arrived, nil)
}
