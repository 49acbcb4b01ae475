package ui

import (
	"context"
	"fmt"
	"image"
	"strings"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/disk"
	"boringterminal/internal/kit"
	"boringterminal/internal/remote"
	"boringterminal/internal/ui/hosts"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/roster"
	"boringterminal/internal/wire"
)

// uploadStall is how long an upload may make no progress. It is longer than a dead link takes to be noticed.
const uploadStall = 20 * time.Second

func (ws *Windows) hostNamed(name string) hosts.Host {
	return hosts.Host{Name: name, Link: ws.link(name)}
}

// askHost asks for a machine's name, and offers those in the ssh config once that has been read.
func (w *Window) askHost() {
	dialog := w.askName("Add Host", "Add", "", "A name that ssh knows, or user@machine", func(name string) {
		if err := remote.CheckName(name); err != nil {
			w.all.report(err)
			return
		}
		host := wire.Host{Name: name, Env: w.all.caller.Env}
		w.obtain(roster.Patience, func(ctx context.Context) (wire.ID, error) { return w.roster.AddHost(ctx, host) }, nil, nil)
	})
	home := w.roster.Home
	var names []string
	w.roster.Request(func(context.Context) (err error) {
		names, err = disk.Do(home+"/.ssh", func() ([]string, error) { return remote.ConfiguredNames(home), nil })
		return err
	}, func(error) { dialog.Suggestions = names })
}

func (w *Window) hostMenu(at image.Point, row *wire.Session) {
	items := w.items(row.ID, action.NewSession, action.Ports)
	if name, env := row.Link.Name, w.all.caller.Env; row.Link.State != wire.Connected {
		items = []overlay.Item{{Label: "Connect Now", Do: func() {
			w.roster.Request(func(ctx context.Context) error { return w.roster.ConnectHost(ctx, name, env) }, w.all.report)
		}}}
	}
	items = append(items, overlay.Item{}, overlay.Item{Label: "Remove Host…", Do: func() { w.closeSession(row) }})
	w.present(overlay.NewMenu(at, items...))
}

// listPorts shows every forwarded port, each as an item that closes it.
func (w *Window) listPorts() {
	var all []hosts.Host
	for _, s := range w.roster.Ordered() {
		if s.Link.Name != "" {
			all = append(all, w.all.hostNamed(s.Link.Name))
		}
	}
	var items []overlay.Item
	w.roster.Request(func(ctx context.Context) error {
		for _, h := range all {
			ports, _ := h.Forwards(ctx) // a link that is not running has none
			for _, port := range ports {
				items = append(items, overlay.Item{Label: fmt.Sprintf("Stop forwarding port %d to %s", port, brief(h.Name)), Do: func() {
					w.roster.Request(func(ctx context.Context) error { return h.Unforward(ctx, port) }, w.all.report)
				}})
			}
		}
		return ctx.Err()
	}, func(err error) {
		w.all.report(err)
		if len(items) == 0 {
			w.all.Notify("No port is forwarded. Clicking a host's localhost link forwards one")
		} else if w.modal == nil {
			w.present(overlay.NewMenu(w.stage.Area.Min.Add(image.Pt(w.look.Px(20), w.look.Px(20))), items...))
		}
	})
}

// forwardAndOpen opens a URL that a host printed, once the loopback ports that it needs lead there.
func (w *Window) forwardAndOpen(h hosts.Host, uri string) {
	ports := remote.LoopbackPorts(uri)
	w.roster.Request(func(ctx context.Context) error {
		for _, port := range ports {
			if err := h.Forward(ctx, port); err != nil {
				return fmt.Errorf("link not opened: %w", err)
			}
		}
		return nil
	}, func(err error) {
		if err != nil {
			w.all.report(err)
			return
		}
		for _, port := range ports {
			w.all.Notify(fmt.Sprintf("Port %d now leads to %s", port, h.Name))
		}
		w.all.host.Open(uri)
	})
}

// openThere opens a host's file in the editor, or its folder in a shell, in a session on that host.
func (w *Window) openThere(s *wire.Session, uri string, line int) {
	h := w.all.hostNamed(s.Host)
	var path string
	var folder bool
	w.roster.Request(func(ctx context.Context) (err error) {
		if path, err = hosts.Path(uri); err == nil {
			path, folder, err = h.Find(ctx, path)
		}
		return err
	}, func(err error) {
		open := w.near(s.ID)
		switch {
		case err != nil:
			w.all.report(err)
		case folder:
			open.Host, open.Cwd = s.Host, path
			w.start(open, nil, nil)
		default:
			w.runEditor(open, path, line, nil)
		}
	})
}

// upload copies files to a session's host, and then pastes their paths there. What is typed meanwhile
// waits, and is dropped if the upload fails, since it was about the files.
func (w *Window) upload(p paste, host string, paths []string) {
	ahead, typed := &w.keyboard.ahead, p.Events
	ctx, cancel := context.WithCancel(context.Background())
	p.Queue = ahead.Hold(p.Dest, time.Now(), uploadStall)
	p.Events, p.Cancel = typed, cancel
	describe := func(name string, percent int) {
		p.Doing = fmt.Sprintf("Copying %s to %s: %d%%", brief(name), brief(host), percent)
		p.Extend(time.Now().Add(uploadStall))
	}
	describe(paths[0][strings.LastIndexByte(paths[0], '/')+1:], 0)
	h, post := w.all.hostNamed(host), w.all.host.Post
	go func() {
		defer cancel()
		far, err := h.Send(ctx, paths, func(name string, percent int) { post(func() { describe(name, percent) }) })
		post(func() {
			switch {
			case !ahead.Release(p.Queue):
			case err != nil:
				w.all.report(err)
				w.discard(p.Events)
			default:
				p.text = quoted(far)
				w.paste(p)
			}
		})
	}()
}

// reachable reports whether input can go to a session, and says so if its host is the obstacle.
func (w *Window) reachable(id wire.ID, tell bool) bool {
	s := w.roster.Sessions[id]
	if s != nil && s.Unreachable && tell {
		w.all.Notify("Not sent: " + kit.Safe(s.Host) + " is unreachable")
	}
	return s != nil && !s.Unreachable
}
