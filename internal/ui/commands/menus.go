package commands

import (
	"fmt"
	"image"
	"slices"

	"boringterminal/internal/action"
	"boringterminal/internal/kit"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/picker"
	"boringterminal/internal/wire"
)

// items returns menu items that run actions on a session. action.None is a separator.
func (c *Commands) items(target wire.ID, ids ...action.ID) []overlay.Item {
	items := make([]overlay.Item, len(ids))
	for i, id := range ids {
		if a, ok := action.Get(id); ok {
			items[i] = overlay.Item{Label: a.Label, Keys: c.style.Keys.Display(id), Do: func() { c.window.Do(target, id) }}
		}
	}
	return items
}

// RowMenu opens a session's menu at a point of the sidebar.
func (c *Commands) RowMenu(at image.Point, id wire.ID) {
	s := c.roster.Sessions[id]
	if s.Link.Name != "" {
		c.hostMenu(at, s)
		return
	}
	items := append(c.resumeItems(id), c.items(id, action.Rename, action.MarkUnread, action.None, action.NewGroup)...)
	group := c.roster.Layout.GroupName(id)
	for _, g := range c.roster.Layout.Groups {
		if g.Name != group {
			items = append(items, overlay.Item{Label: "Move to “" + kit.Brief(g.Name) + "”", Do: func() { c.SetGroup(id, g.Name) }})
		}
	}
	if group != "" {
		items = append(items, c.items(id, action.LeaveGroup)...)
	}
	items = append(items, c.splitItems(id)...)
	if current := c.roster.Sessions[c.window.Selected()]; current != nil && !slices.Contains(c.roster.Layout.Members(current.ID), id) {
		items = append(items, overlay.Item{Label: "Show Beside “" + kit.Brief(current.Title) + "”", Do: func() {
			c.roster.Edit(wire.Edit{Op: wire.EditSplit, ID: id, Target: current.ID, Side: wire.Right})
		}})
	}
	if s.Branch != "" {
		items = append(items, c.items(id, action.None, action.NewWorktree, action.RemoveWorktree)...)
	}
	c.window.Present(overlay.NewMenu(at, append(items, c.items(id, action.None, action.MoveToNewWindow, action.CloseSession)...)...))
}

func (c *Commands) resumeItems(id wire.ID) []overlay.Item {
	if !c.roster.Sessions[id].Resumable {
		return nil
	}
	return c.items(id, action.Resume, action.ResumeAll, action.None)
}

func (c *Commands) splitItems(id wire.ID) []overlay.Item {
	items := c.items(id, action.None, action.Pair, action.SplitDown)
	if c.roster.Layout.SplitOf(id) != nil {
		items = append(items, c.items(id, action.ZoomPane, action.EvenPanes, action.Separate)...)
	}
	return items
}

// ListMenu is for the sidebar where it has no row.
func (c *Commands) ListMenu(at image.Point) {
	c.window.Present(overlay.NewMenu(at, c.items(c.window.Selected(), action.NewSession, action.NewWindow, action.Reopen, action.None, action.AddHost)...))
}

// GroupMenu opens a header's.
func (c *Commands) GroupMenu(at image.Point, name string) {
	c.window.Present(overlay.NewMenu(at,
		overlay.Item{Label: "Rename Group…", Do: func() { c.renameGroup(name) }},
		overlay.Item{Label: "Ungroup", Do: func() { c.roster.Edit(wire.Edit{Op: wire.EditRenameGroup, Group: name}) }},
	))
}

// PaneMenu opens a terminal's.
func (c *Commands) PaneMenu(at image.Point, id wire.ID) {
	items := c.resumeItems(id)
	items = append(items, c.items(id, action.Copy, action.CopyLastOutput, action.Paste, action.SelectAll, action.None, action.Find, action.EditScrollback, action.Clear)...)
	items = append(items, c.splitItems(id)...)
	c.window.Present(overlay.NewMenu(at, append(items, c.items(id, action.None, action.Inbox, action.Palette, action.OpenConfig, action.Help)...)...))
}

func (c *Commands) openPalette() {
	var items []picker.Item
	for _, a := range action.All() {
		if a.ID == action.Palette {
			continue
		}
		items = append(items, picker.Item{Label: a.Label, Keys: c.style.Keys.Display(a.ID), Also: fmt.Sprint(a.ID, " ", a.Menu), Do: func() {
			c.window.Present(nil)
			c.window.Run(a.ID)
		}})
	}
	c.window.Present(picker.New("Run a command", items))
}
