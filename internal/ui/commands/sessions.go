package commands

import (
	"context"
	"fmt"
	"strings"

	"boringterminal/internal/kit"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/roster"
	"boringterminal/internal/wire"
)

// Close asks first if that would end a command or a job, and otherwise can be undone.
// The windows go with the last session.
func (c *Commands) Close(s *wire.Session) {
	end := func(how func(context.Context, wire.ID) error) {
		last := c.roster.Count() == 1 && s.Link.Name == ""
		c.roster.Request(func(ctx context.Context) error { return how(ctx, s.ID) }, func(err error) {
			c.roster.Notices.Report(err)
			if err == nil && last {
				c.window.Emptied()
			}
		})
	}
	dialog := &overlay.Dialog{Title: fmt.Sprintf("Close “%s”?", kit.Brief(s.Title)), Body: atStake(s), Verb: "Close"}
	dialog.Accept = func() { end(c.roster.CloseSession) }
	if s.Link.Name != "" {
		dialog.Title, dialog.Verb = fmt.Sprintf("Remove “%s”?", kit.Brief(s.Link.Name)), "Remove"
		dialog.Body = "Its sessions leave the sidebar, and go on running there."
	}
	if dialog.Body == "" {
		end(c.roster.CloseUndoably)
		return
	}
	c.window.Present(dialog)
}

// atStake says what closing a session would end, or is "" if that is only a prompt.
func atStake(s *wire.Session) string {
	const maxNamed = 5
	var sentences, names []string
	if s.Command != "" && s.ExitCode == nil {
		sentences = append(sentences, kit.Brief(s.Command)+" is still running, and closing the session ends it.")
	}
	for _, job := range s.Jobs[:min(len(s.Jobs), maxNamed)] {
		names = append(names, kit.Brief(job))
	}
	if more := len(s.Jobs) - maxNamed; more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	if len(names) > 0 {
		sentences = append(sentences, "Closing ends what is stopped or in the background: "+strings.Join(names, ", ")+".")
	}
	return strings.Join(sentences, " ")
}

// Rename asks for a name.
func (c *Commands) Rename(s *wire.Session) {
	c.askName("Rename Session", "Rename", s.Title, "Empty: follow the program's title", func(name string) {
		c.roster.Try(func(ctx context.Context) error { return c.roster.Rename(ctx, s.ID, name) })
	})
}

func (c *Commands) resume(s *wire.Session) {
	if !s.Resumable {
		c.roster.Notices.Notify("This session has nothing to resume")
		return
	}
	c.roster.Try(func(ctx context.Context) error { return c.roster.Resume(ctx, s.ID) })
}

func (c *Commands) resumeAll() {
	offers := c.roster.Resumable()
	if len(offers) == 0 {
		c.roster.Notices.Notify("No session has anything to resume")
	}
	for _, s := range offers {
		c.resume(s)
	}
}

func (c *Commands) newWorktree(anchor wire.ID) {
	c.askName("New Worktree", "Open", "", "Branch, new or existing", func(branch string) {
		if branch != "" {
			c.window.Start(wire.Open{Beside: anchor, Worktree: branch}, nil, nil)
		}
	})
}

func (c *Commands) removeWorktree(s *wire.Session) {
	c.window.Present(&overlay.Dialog{
		Title: "Remove this worktree?", Quote: []string{kit.Join(c.roster.Names.Folder(s), kit.Safe(s.Branch))},
		Body: "git deletes the folder, ignored files too, unless it holds changes, and the session closes. The branch stays. " + atStake(s),
		Verb: "Remove", OnCancel: true,
		Accept: func() {
			c.roster.RequestWithin(roster.GitPatience, func(ctx context.Context) error { return c.roster.RemoveWorktree(ctx, s.ID) }, c.roster.Notices.Report)
		},
	})
}
