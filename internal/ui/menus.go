package ui

import (
	"image"
	"slices"

	"boringterminal/internal/action"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/wire"
)

// items returns menu items that run actions on a session. action.None is a separator.
func (w *Window) items(target wire.ID, ids ...action.ID) []overlay.Item {
	items := make([]overlay.Item, len(ids))
	for i, id := range ids {
		if a, ok := action.Get(id); ok {
			items[i] = overlay.Item{Label: a.Label, Keys: w.look.Keys.Display(id), Do: func() { w.doTo(target, id) }}
		}
	}
	return items
}

func (w *Window) rowMenu(at image.Point, id wire.ID) {
	s := w.roster.Sessions[id]
	if s.Link.Name != "" {
		w.hostMenu(at, s)
		return
	}
	items := append(w.resumeItems(id), w.items(id, action.Rename, action.MarkUnread, action.None, action.NewGroup)...)
	group := w.roster.Layout.GroupName(id)
	for _, g := range w.roster.Layout.Groups {
		if g.Name != group {
			items = append(items, overlay.Item{Label: "Move to “" + brief(g.Name) + "”", Do: func() { w.setGroup(id, g.Name) }})
		}
	}
	if group != "" {
		items = append(items, w.items(id, action.LeaveGroup)...)
	}
	items = append(items, w.splitItems(id)...)
	if current := w.roster.Sessions[w.selection.current]; current != nil && !slices.Contains(w.roster.Layout.Members(current.ID), id) {
		items = append(items, overlay.Item{Label: "Show Beside “" + brief(current.Title) + "”", Do: func() {
			w.edit(wire.Edit{Op: wire.EditSplit, ID: id, Target: current.ID, Side: wire.Right})
		}})
	}
	if s.Branch != "" {
		items = append(items, w.items(id, action.None, action.NewWorktree, action.RemoveWorktree)...)
	}
	w.present(overlay.NewMenu(at, append(items, w.items(id, action.None, action.MoveToNewWindow, action.CloseSession)...)...))
}

func (w *Window) resumeItems(id wire.ID) []overlay.Item {
	if !w.roster.Sessions[id].Resumable {
		return nil
	}
	return w.items(id, action.Resume, action.ResumeAll, action.None)
}

func (w *Window) splitItems(id wire.ID) []overlay.Item {
	items := w.items(id, action.None, action.Pair, action.SplitDown)
	if w.roster.Layout.SplitOf(id) != nil {
		items = append(items, w.items(id, action.ZoomPane, action.EvenPanes, action.Separate)...)
	}
	return items
}

// listMenu is for the sidebar where it has no row.
func (w *Window) listMenu(at image.Point) {
	w.present(overlay.NewMenu(at, w.items(w.selection.current, action.NewSession, action.NewWindow, action.Reopen, action.None, action.AddHost)...))
}

func (w *Window) groupMenu(at image.Point, name string) {
	w.present(overlay.NewMenu(at,
		overlay.Item{Label: "Rename Group…", Do: func() { w.renameGroup(name) }},
		overlay.Item{Label: "Ungroup", Do: func() { w.edit(wire.Edit{Op: wire.EditRenameGroup, Group: name}) }},
	))
}

func (w *Window) paneMenu(at image.Point, id wire.ID) {
	items := w.resumeItems(id)
	items = append(items, w.items(id, action.Copy, action.CopyLastOutput, action.Paste, action.SelectAll, action.None, action.Find, action.EditScrollback, action.Clear)...)
	items = append(items, w.splitItems(id)...)
	w.present(overlay.NewMenu(at, append(items, w.items(id, action.None, action.Inbox, action.Palette, action.OpenConfig, action.Help)...)...))
}
