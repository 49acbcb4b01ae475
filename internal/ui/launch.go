package ui

import (
	"context"
	"slices"

	"boringterminal/internal/client"
	"boringterminal/internal/ui/saved"
	"boringterminal/internal/wire"
)

// cascade is how far, in the window system's units, a new window lies from the one that it was opened from.
const cascade = 28

// Restore brings back the windows that were left, still hidden. Unless they are zero,
// cols and rows are the size of the front one's terminal area.
func (ws *Windows) Restore(cols, rows int) error {
	states := slices.Clone(ws.saved)
	states[0] = resized(states[0], cols, rows)
	for _, state := range slices.Backward(states) {
		w, err := ws.add(state)
		if err != nil {
			return err
		}
		w.selection.current = ws.roster.Layout.Successor(state.Selected, ws.roster.Layout)
		w.selection.noteNewest(ws.roster.Layout)
		w.sidebar.Reveal()
	}
	return nil
}

// Launch opens a session in the front window, and waits for the answer. With own, the window is for that session.
func (ws *Windows) Launch(ctx context.Context, open wire.Open, own bool) (wire.ID, error) {
	front := ws.Front()
	front.arrange()
	open.Cols, open.Rows = front.stage.Size()
	id, err := ws.roster.Open(ctx, ws.roster.AsCaller(open))
	front.await(id, own)
	return id, err
}

// Show shows the restored windows, the front one last.
func (ws *Windows) Show() error {
	ws.Update()
	for _, w := range slices.Backward(ws.list) {
		if err := w.surface.Show(); err != nil {
			return err
		}
	}
	return nil
}

// resized returns a window with a terminal area of that size, unless it is zero.
func resized(state saved.Window, cols, rows int) saved.Window {
	if cols > 0 && rows > 0 {
		state.Cols, state.Rows = cols, rows
		state.Place = saved.Place{X: state.Place.X, Y: state.Place.Y}
		state.Exact = true
	}
	return state
}

// raise answers a launch that found the windows open. It always shows one on the user's workspace.
func (ws *Windows) raise(r client.Raise) {
	here := slices.IndexFunc(ws.list, func(w *Window) bool { return w.surface.OnThisWorkspace() })
	if here >= 0 && !r.NewWindow {
		w := ws.list[here]
		ws.toFront(w)
		w.await(r.Select, false)
		w.surface.Raise()
		return
	}
	front := ws.Front()
	w := ws.another(front, r.Cols, r.Rows)
	if r.Select == 0 {
		w.choose(front.selection.current)
	}
	w.await(r.Select, w != front)
}

// another shows a new window like a given one, with nothing selected. It returns the given one instead
// if that was closed and is only hidden, or if no other can be opened.
func (ws *Windows) another(like *Window, cols, rows int) *Window {
	if like.surface.Hidden() {
		like.surface.Raise()
		return like
	}
	state := like.state()
	state.Selected, state.Place.Maximized = 0, false
	state.Place.X += cascade
	state.Place.Y += cascade
	w, err := ws.add(resized(state, cols, rows))
	if err == nil {
		err = w.surface.Show()
		if err != nil {
			ws.close(w)
		}
	}
	if err != nil {
		ws.roster.Notices.Report(err)
		like.surface.Raise()
		return like
	}
	if like.focused {
		like.keyboard.forward(w)
	}
	return w
}

// openShell opens a shell in a window of its own.
func (ws *Windows) openShell(from *Window) {
	anchor := from.selection.current
	other := ws.another(from, 0, 0)
	other.start(wire.Open{Beside: anchor}, other.selection.madeForIf(other != from), nil)
}

// moveToNewWindow shows a session, with its split, in a new window, and something else in the old one.
func (ws *Windows) moveToNewWindow(from *Window, id wire.ID) {
	other := ws.another(from, 0, 0)
	if other == from {
		return
	}
	if from.stage.Get(id) != nil {
		from.choose(from.selection.apartFrom(id, ws.roster.Layout))
	}
	other.choose(id)
	other.selection.madeFor = id
}
