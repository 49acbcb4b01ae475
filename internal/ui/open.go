package ui

import (
	"context"

	"boringterminal/internal/action"
	"boringterminal/internal/ui/roster"
	"boringterminal/internal/wire"
)

// await selects a session that another process has opened, once it is listed. Zero is none.
func (w *Window) await(id wire.ID, own bool) {
	if id != 0 {
		w.router.Await(id, w.selection.madeForIf(own))
	}
}

// OpenFolder starts a shell in a folder, and selects it.
func (w *Window) OpenFolder(dir string) {
	w.surface.Raise()
	w.start(wire.Open{Cwd: dir}, nil, nil)
}

// Reopen brings back a window that may be hidden. With nothing to show it starts a shell, as a launch would.
func (w *Window) Reopen() {
	w.surface.Raise()
	if len(w.roster.Sessions) == 0 && !w.router.Awaits() {
		w.commands.Do(0, action.NewSession)
	}
}

// start opens a session, which has the keyboard from now on. arrived and failed may be nil.
func (w *Window) start(open wire.Open, arrived func(wire.ID), failed func()) {
	open = w.roster.AsCaller(open)
	if open.Cols == 0 { // the service would take the size of whichever window it last heard from
		w.arrange()
		open.Cols, open.Rows = w.stage.Size()
	}
	patience := roster.Patience
	if open.Worktree != "" {
		patience = roster.GitPatience
	}
	w.router.Obtain(patience, func(ctx context.Context) (wire.ID, error) { return w.roster.Open(ctx, open) }, arrived, failed)
}
