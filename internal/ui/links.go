package ui

import (
	"boringterminal/internal/link"
	"boringterminal/internal/safetext"
	"boringterminal/internal/ui/hosts"
	"boringterminal/internal/ui/links"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/wire"
)

func (w *Window) newResolver() *links.Resolver {
	return links.New(w.all.host.Post, func() { w.mouse.stale = true })
}

// resolver returns the one for the disk of a session's machine, and the session as that machine sees it.
func (w *Window) resolver(s *wire.Session) (*links.Resolver, *wire.Session) {
	if s.Host == "" {
		return w.links, s
	}
	r := w.farLinks[s.Host]
	if r == nil {
		r = w.newResolver()
		r.Disk = links.Disk{IsFile: w.all.hostNamed(s.Host).IsFile, Decide: hosts.Decide, Home: hosts.Home}
		w.farLinks[s.Host] = r
	}
	there := *s
	if there.CwdHost == there.Host {
		there.CwdHost = ""
	}
	return r, &there
}

// linkAt returns the link at a spot in a session, as far as that is known without waiting.
func (w *Window) linkAt(spot pane.Spot, s *wire.Session) pane.Link {
	r, there := w.resolver(s)
	return r.At(spot, there)
}

// openLink opens the link at a spot in a session, now or later, and reports whether there is or may be one.
func (w *Window) openLink(spot pane.Spot, s *wire.Session) bool {
	r, there := w.resolver(s)
	return r.Click(spot, there, func(c links.Click) {
		switch d := c.Decision; {
		case s.Host == "" || d.Verdict != link.Open:
			w.follow(c)
		case link.NeedsDisk(d.URI):
			w.openThere(s, d.URI, c.Link.Line)
		default:
			w.forwardAndOpen(w.all.hostNamed(s.Host), d.URI)
		}
	})
}

// follow does with a clicked link what the policy allows.
func (w *Window) follow(c links.Click) {
	switch d := c.Decision; {
	case d.Verdict == link.Refuse:
		w.all.Notify(d.Why)
	case len(w.all.settings.Editor) > 0 && c.Link.Path != "": // an editor runs nothing, so there is nothing to ask
		w.runEditor(w.nearHere(), c.Link.Path, c.Link.Line, nil)
	case d.Verdict == link.Open:
		w.all.host.Open(d.URI)
	default:
		w.present(&overlay.Dialog{
			Title: "Open this link?", Body: sentence(d.Why), Quote: []string{safetext.Disarm(d.URI)},
			Verb: "Open", Accept: func() { w.all.host.Open(d.URI) }, OnCancel: true,
		})
	}
}
