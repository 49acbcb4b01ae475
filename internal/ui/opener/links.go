package opener

import (
	"context"
	"fmt"

	"boringterminal/internal/link"
	"boringterminal/internal/remote"
	"boringterminal/internal/safetext"
	"boringterminal/internal/ui/hosts"
	"boringterminal/internal/ui/links"
	"boringterminal/internal/ui/notice"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/wire"
)

func (o *Opener) newResolver() *links.Resolver {
	return links.New(o.roster.Post, o.window.Learned)
}

// resolver returns the one for the disk of a session's machine, and the session as that machine sees it.
func (o *Opener) resolver(s *wire.Session) (*links.Resolver, *wire.Session) {
	if s.Host == "" {
		return o.Local, s
	}
	r := o.far[s.Host]
	if r == nil {
		r = o.newResolver()
		r.Disk = links.Disk{IsFile: o.roster.Host(s.Host).IsFile, Decide: hosts.Decide, Home: hosts.Home}
		o.far[s.Host] = r
	}
	there := *s
	if there.CwdHost == there.Host {
		there.CwdHost = ""
	}
	return r, &there
}

// LinkAt returns the link at a spot in a session, as far as that is known without waiting.
func (o *Opener) LinkAt(spot pane.Spot, s *wire.Session) pane.Link {
	r, there := o.resolver(s)
	return r.At(spot, there)
}

// OpenLink opens the link at a spot in a session, now or later, and reports whether there is or may be one.
func (o *Opener) OpenLink(spot pane.Spot, s *wire.Session) bool {
	r, there := o.resolver(s)
	return r.Click(spot, there, func(c links.Click) {
		switch d := c.Decision; {
		case s.Host == "" || d.Verdict != link.Open:
			o.follow(c)
		case link.NeedsDisk(d.URI):
			o.openThere(s, d.URI, c.Link.Line)
		default:
			o.forwardAndOpen(o.roster.Host(s.Host), d.URI)
		}
	})
}

// follow does with a clicked link what the policy allows.
func (o *Opener) follow(c links.Click) {
	switch d := c.Decision; {
	case d.Verdict == link.Refuse:
		o.roster.Notices.Notify(d.Why)
	case len(o.config.Editor) > 0 && c.Link.Path != "": // an editor runs nothing, so there is nothing to ask
		o.runEditor(o.nearHere(), c.Link.Path, c.Link.Line, nil)
	case d.Verdict == link.Open:
		o.system.Open(d.URI)
	default:
		o.window.Present(&overlay.Dialog{
			Title: "Open this link?", Body: notice.Sentence(d.Why), Quote: []string{safetext.Disarm(d.URI)},
			Verb: "Open", Accept: func() { o.system.Open(d.URI) }, OnCancel: true,
		})
	}
}

// forwardAndOpen opens a URL that a host printed, once the loopback ports that it needs lead there.
func (o *Opener) forwardAndOpen(h hosts.Host, uri string) {
	ports := remote.LoopbackPorts(uri)
	o.roster.Request(func(ctx context.Context) error {
		for _, port := range ports {
			if err := h.Forward(ctx, port); err != nil {
				return fmt.Errorf("link not opened: %w", err)
			}
		}
		return nil
	}, func(err error) {
		if err != nil {
			o.roster.Notices.Report(err)
			return
		}
		for _, port := range ports {
			o.roster.Notices.Notify(fmt.Sprintf("Port %d now leads to %s", port, h.Name))
		}
		o.system.Open(uri)
	})
}

// openThere opens a host's file in the editor, or its folder in a shell, in a session on that host.
func (o *Opener) openThere(s *wire.Session, uri string, line int) {
	h := o.roster.Host(s.Host)
	var path string
	var folder bool
	o.roster.Request(func(ctx context.Context) (err error) {
		if path, err = hosts.Path(uri); err == nil {
			path, folder, err = h.Find(ctx, path)
		}
		return err
	}, func(err error) {
		open := o.roster.Near(s.ID)
		open.Host = s.Host // even if the session has gone
		switch {
		case err != nil:
			o.roster.Notices.Report(err)
		case folder:
			open.Cwd = path
			o.window.Start(open, nil, nil)
		default:
			o.runEditor(open, path, line, nil)
		}
	})
}

// Forget drops what the disks have answered, since files come and go.
func (o *Opener) Forget() {
	o.Local.Forget()
	for _, r := range o.far {
		r.Forget()
	}
}
