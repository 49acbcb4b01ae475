package ui

import (
	"context"
	"time"

	"boringterminal/internal/kit"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/wire"
)

// gitPatience allows for checking out, or deleting, a large repository.
const gitPatience = 5 * time.Minute

func (w *Window) newWorktree(anchor wire.ID) {
	w.askName("New Worktree", "Open", "", "Branch, new or existing", func(branch string) {
		if branch != "" {
			w.start(wire.Open{Beside: anchor, Worktree: branch}, nil, nil)
		}
	})
}

func (w *Window) removeWorktree(s *wire.Session) {
	w.present(&overlay.Dialog{
		Title: "Remove this worktree?", Quote: []string{kit.Join(w.roster.Names.Folder(s), kit.Safe(s.Branch))},
		Body: "git deletes the folder, unless it holds changes, and the session closes. The branch stays. " + atStake(s),
		Verb: "Remove", OnCancel: true,
		Accept: func() {
			w.roster.RequestWithin(gitPatience, func(ctx context.Context) error { return w.roster.RemoveWorktree(ctx, s.ID) }, w.all.report)
		},
	})
}
