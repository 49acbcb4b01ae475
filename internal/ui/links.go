package ui

import (
	"boringterminal/internal/link"
	"boringterminal/internal/safetext"
	"boringterminal/internal/ui/links"
	"boringterminal/internal/ui/overlay"
)

// follow does with a clicked link what the policy allows.
func (w *Window) follow(c links.Click) {
	switch d := c.Decision; {
	case d.Verdict == link.Refuse:
		w.all.Notify(d.Why)
	case len(w.all.settings.Editor) > 0 && c.Link.Path != "": // an editor runs nothing, so there is nothing to ask
		w.runEditor(c.Link.Path, c.Link.Line, nil)
	case d.Verdict == link.Open:
		w.all.host.Open(d.URI)
	default:
		w.present(&overlay.Dialog{
			Title: "Open this link?", Body: sentence(d.Why), Quote: []string{safetext.Disarm(d.URI)},
			Verb: "Open", Accept: func() { w.all.host.Open(d.URI) }, OnCancel: true,
		})
	}
}
