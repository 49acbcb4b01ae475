package ui

import (
	"fmt"
	"slices"
	"strings"

	"boringterminal/internal/action"
	"boringterminal/internal/kit"
	"boringterminal/internal/layout"
	"boringterminal/internal/safetext"
	"boringterminal/internal/ui/hints"
	"boringterminal/internal/ui/picker"
	"boringterminal/internal/wire"
)

// doMouseless runs the actions that stand in for the mouse. target is zero if there is no session.
func (w *Window) doMouseless(target wire.ID, id action.ID) {
	switch {
	case id == action.Palette:
		w.openPalette()
	case w.roster.Sessions[target] == nil:
	case id == action.MoveToGroup:
		w.pickGroup(target)
	case id == action.OpenHint, id == action.CopyHint:
		w.openHints(id == action.OpenHint)
	}
}

func (w *Window) openPalette() {
	var items []picker.Item
	for _, a := range action.All() {
		if a.ID == action.Palette {
			continue
		}
		items = append(items, picker.Item{Label: a.Label, Keys: w.look.Keys.Display(a.ID), Also: fmt.Sprint(a.ID, " ", a.Menu), Do: func() {
			w.present(nil)
			w.Do(a.ID)
		}})
	}
	w.present(picker.New("Run a command", items))
}

// pickGroup offers the groups, leaving one's own, and a new one of whatever name is typed.
func (w *Window) pickGroup(id wire.ID) {
	l := w.roster.Layout
	item := func(label, detail, group string) picker.Item {
		return picker.Item{Label: label, Detail: detail, Do: func() {
			w.setGroup(id, group)
			w.sidebar.Reveal()
		}}
	}
	var items []picker.Item
	own := l.GroupName(id)
	for _, g := range groupsInOrder(l) {
		detail := ""
		if g.Name == own {
			detail = "its group now"
		}
		items = append(items, item(kit.Safe(g.Name), detail, g.Name))
	}
	if own != "" {
		items = append(items, item("No Group", "", ""))
	}
	p := picker.New("Move to a group, or name a new one", items)
	p.Typed = func(name string) []picker.Item {
		if l.Group(name) != nil {
			return nil
		}
		return []picker.Item{item("New Group “"+brief(name)+"”", "", name)}
	}
	w.present(p)
}

func groupsInOrder(l *layout.Layout) (groups []*layout.Group) {
	for _, id := range l.Order() {
		if g := l.GroupOf(id); g != nil && !slices.Contains(groups, g) {
			groups = append(groups, g)
		}
	}
	return groups
}

// openHints labels every pane on show. The disk is read on another goroutine, and may never answer.
func (w *Window) openHints(opens bool) {
	caption := "Type a label to copy · Esc cancels"
	if opens {
		caption = "Type a label to open, with Shift to copy · Esc cancels"
	}
	h := hints.New(caption, func(t hints.Target, shifted bool) { w.useHint(t, opens && !shifted) })
	current := w.stage.Get(w.selection.current)
	for _, p := range w.stage.Panes {
		if p != current {
			h.Add(p, w.roster.Sessions[p.ID])
		}
	}
	if current != nil {
		h.Add(current, w.roster.Sessions[current.ID])
	}
	w.present(h)

	isFile, host := w.links.IsFile, w.all.host
	go func() {
		targets := h.Find(isFile)
		host.Post(func() {
			h.Label(targets)
			if len(targets) == 0 && w.modal == h {
				w.present(nil)
				w.all.Notify("There is no link, path or hash on screen")
			}
		})
	}()
}

// useHint copies what cannot be opened.
func (w *Window) useHint(t hints.Target, open bool) {
	if s := w.roster.Sessions[t.Session]; open && t.Opens && s != nil && w.openLink(t.Spot, s) {
		return
	}
	w.copyAndSay(t.Text)
}

// copyAndSay is for a copy that leaves no selection to show what it took.
func (w *Window) copyAndSay(text string) {
	switch err := w.all.host.Copy(text, false); {
	case err != nil:
		w.all.report(err)
	case strings.Contains(strings.TrimSuffix(text, "\n"), "\n"):
		w.all.Notify("Copied " + countLines(text))
	default:
		w.all.Notify("Copied “" + safetext.Cut(kit.Safe(strings.TrimSpace(text[:min(len(text), 1024)])), 60) + "”")
	}
}
