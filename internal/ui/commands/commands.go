// Package commands carries out what changes the list of sessions, with the dialogs
// and the menus that go with that. It knows nothing of panes, keys or the pointer.
package commands

import (
	"context"
	"strings"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/kit"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/roster"
	"boringterminal/internal/wire"
)

// Window is what Commands need of their window.
type Window struct {
	Selected func() wire.ID
	// Present shows an overlay, and Offer does unless another has opened meanwhile.
	Present, Offer func(overlay.Modal)
	// Start opens and selects a session, and Obtain selects one that another request answers with.
	Start  func(open wire.Open, arrived func(wire.ID), failed func())
	Obtain func(patience time.Duration, call func(context.Context) (wire.ID, error), arrived func(wire.ID), failed func())
	// Run runs an action as its key would, and Do runs one on a session.
	Run func(action.ID)
	Do  func(target wire.ID, id action.ID)
	// Emptied says that the last session has been closed.
	Emptied func()
}

// Commands belong to one window.
type Commands struct {
	window Window
	roster *roster.Roster
	style  *kit.Style
}

// New returns a window's commands.
func New(w Window, r *roster.Roster, style *kit.Style) *Commands { return &Commands{w, r, style} }

// Do runs an action, if it is one of these, on a session or on none.
func (c *Commands) Do(target wire.ID, id action.ID) {
	switch id {
	case action.NewSession:
		c.window.Start(c.roster.Near(target), nil, nil)
	case action.Reopen:
		c.window.Obtain(roster.Patience, c.roster.Reopen, nil, nil)
	case action.ResumeAll:
		c.resumeAll()
	case action.AddHost:
		c.askHost()
	case action.Ports:
		c.listPorts()
	case action.Palette:
		c.openPalette()
	default:
		if s := c.roster.Sessions[target]; s != nil {
			c.doTo(s, id)
		}
	}
}

func (c *Commands) doTo(s *wire.Session, id action.ID) {
	switch id {
	case action.CloseSession:
		c.Close(s)
	case action.Rename:
		c.Rename(s)
	case action.MarkUnread:
		c.roster.Try(func(ctx context.Context) error { return c.roster.MarkUnread(ctx, s.ID) })
	case action.NewWorktree:
		c.newWorktree(s.ID)
	case action.RemoveWorktree:
		c.removeWorktree(s)
	case action.Resume:
		c.resume(s)
	case action.MoveUp:
		c.roster.Edit(wire.Edit{Op: wire.EditNudge, ID: s.ID, Side: wire.Above})
	case action.MoveDown:
		c.roster.Edit(wire.Edit{Op: wire.EditNudge, ID: s.ID, Side: wire.Below})
	case action.NewGroup:
		c.newGroup(s.ID)
	case action.MoveToGroup:
		c.pickGroup(s.ID)
	case action.LeaveGroup:
		c.SetGroup(s.ID, "")
	case action.ToggleGroup:
		c.ToggleGroup(c.roster.Layout.GroupName(s.ID))
	}
}

// askName opens a dialog with a text field.
func (c *Commands) askName(title, verb, name, placeholder string, accept func(string)) *overlay.Dialog {
	field := &kit.Field{Placeholder: placeholder}
	field.Set(name)
	dialog := &overlay.Dialog{Title: title, Input: field, Verb: verb, Accept: func() { accept(strings.TrimSpace(field.Text())) }}
	c.window.Present(dialog)
	return dialog
}
