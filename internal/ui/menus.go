package ui

import (
	"image"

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
	items := append(w.resumeItems(id), w.items(id, action.Rename, action.MarkUnread, action.None, action.NewGroup)...)
	group := w.layout.GroupName(id)
	for _, g := range w.layout.Groups {
		if g.Name != group {
			items = append(items, overlay.Item{Label: "Move to “" + brief(g.Name) + "”", Do: func() { w.setGroup(id, g.Name) }})
		}
	}
	if group != "" {
		items = append(items, w.items(id, action.LeaveGroup)...)
	}
	items = append(items, w.pairItems(id)...)
	if current := w.roster.Sessions[w.current]; current != nil && id != current.ID && w.layout.PairOf(id) == nil && w.layout.PairOf(current.ID) == nil {
		items = append(items, overlay.Item{Label: "Show Beside “" + brief(current.Title) + "”", Do: func() {
			w.layout.Pair(current.ID, id)
			w.reordered()
		}})
	}
	w.present(overlay.NewMenu(at, append(items, w.items(id, action.None, action.CloseSession)...)...))
}

func (w *Window) resumeItems(id wire.ID) []overlay.Item {
	if !w.roster.Sessions[id].Resumable {
		return nil
	}
	return w.items(id, action.Resume, action.ResumeAll, action.None)
}

func (w *Window) pairItems(id wire.ID) []overlay.Item {
	if w.layout.PairOf(id) == nil {
		return w.items(id, action.None, action.Pair)
	}
	return w.items(id, action.None, action.ZoomPane, action.Separate)
}

func (w *Window) groupMenu(at image.Point, name string) {
	w.present(overlay.NewMenu(at,
		overlay.Item{Label: "Rename Group…", Do: func() { w.renameGroup(name) }},
		overlay.Item{Label: "Ungroup", Do: func() { w.layout.RenameGroup(name, "") }},
	))
}

func (w *Window) paneMenu(at image.Point, id wire.ID) {
	items := w.resumeItems(id)
	items = append(items, w.items(id, action.Copy, action.CopyLastOutput, action.Paste, action.SelectAll, action.None, action.Find, action.Clear)...)
	items = append(items, w.pairItems(id)...)
	w.present(overlay.NewMenu(at, append(items, w.items(id, action.None, action.Inbox, action.OpenConfig, action.Help)...)...))
}
