package commands

import (
	"context"
	"fmt"
	"image"

	"boringterminal/internal/action"
	"boringterminal/internal/disk"
	"boringterminal/internal/kit"
	"boringterminal/internal/remote"
	"boringterminal/internal/ui/hosts"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/picker"
	"boringterminal/internal/ui/roster"
	"boringterminal/internal/wire"
)

// askHost asks for a machine's name, and offers those in the ssh config once that has been read.
func (c *Commands) askHost() {
	dialog := c.askName("Add Host", "Add", "", "A name that ssh knows, or user@machine", func(name string) {
		if err := remote.CheckName(name); err != nil {
			c.roster.Notices.Report(err)
			return
		}
		host := wire.Host{Name: name, Env: c.roster.Caller.Env}
		c.window.Obtain(roster.Patience, func(ctx context.Context) (wire.ID, error) { return c.roster.AddHost(ctx, host) }, nil, nil)
	})
	home := c.roster.Home
	var names []string
	c.roster.Request(func(context.Context) (err error) {
		names, err = disk.Do(home+"/.ssh", func() ([]string, error) { return remote.ConfiguredNames(home), nil })
		return err
	}, func(error) { dialog.Suggestions = names })
}

func (c *Commands) hostMenu(at image.Point, row *wire.Session) {
	items := c.items(row.ID, action.NewSession, action.Ports)
	if name, env := row.Link.Name, c.roster.Caller.Env; row.Link.State != wire.Connected {
		items = []overlay.Item{{Label: "Connect Now", Do: func() {
			c.roster.Try(func(ctx context.Context) error { return c.roster.ConnectHost(ctx, name, env) })
		}}}
	}
	items = append(items, overlay.Item{}, overlay.Item{Label: "Remove Host…", Do: func() { c.Close(row) }})
	c.window.Present(overlay.NewMenu(at, items...))
}

// listPorts shows every forwarded port, each as an item that closes it.
func (c *Commands) listPorts() {
	var all []hosts.Host
	for _, s := range c.roster.Ordered() {
		if s.Link.Name != "" {
			all = append(all, c.roster.Host(s.Link.Name))
		}
	}
	var items []picker.Item
	c.roster.Request(func(ctx context.Context) error {
		for _, h := range all {
			ports, _ := h.Forwards(ctx) // a link that is not running has none
			for _, port := range ports {
				items = append(items, picker.Item{Label: fmt.Sprintf("Port %d on %s", port, kit.Brief(h.Name)), Do: func() {
					c.roster.Try(func(ctx context.Context) error { return h.Unforward(ctx, port) })
				}})
			}
		}
		return ctx.Err()
	}, func(err error) {
		c.roster.Notices.Report(err)
		if len(items) == 0 {
			c.roster.Notices.Notify("No port is forwarded. Clicking a host's localhost link forwards one")
		} else {
			c.window.Offer(picker.New("Choose a port to stop forwarding", items))
		}
	})
}
