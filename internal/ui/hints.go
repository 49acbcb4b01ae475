package ui

import "boringterminal/internal/ui/hints"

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

	isFile, host := w.opener.Local.IsFile, w.all.host
	go func() {
		targets := h.Find(isFile)
		host.Post(func() {
			h.Label(targets)
			if len(targets) == 0 && w.overlays.modal == h {
				w.present(nil)
				w.roster.Notices.Notify("There is no link, path or hash on screen")
			}
		})
	}()
}

// useHint copies what cannot be opened.
func (w *Window) useHint(t hints.Target, open bool) {
	if s := w.roster.Sessions[t.Session]; open && t.Opens && s != nil && w.opener.OpenLink(t.Spot, s) {
		return
	}
	w.all.clipboard.CopyAndSay(t.Text)
}
