package client

import (
	"context"

	"boringterminal/internal/wire"
)

// AddHost starts to follow another machine, and returns the id of its row at once. If its first
// attempt fails, the host is removed again, with a notice.
func (c *Client) AddHost(ctx context.Context, host wire.Host) (wire.ID, error) {
	reply, err := c.Call(ctx, wire.Request{Op: wire.OpHostAdd, Host: &host})
	if err != nil {
		return 0, err
	}
	return reply.ID, nil
}

// ConnectHost has a host that is not connected tried at once, with env unless that is nil.
func (c *Client) ConnectHost(ctx context.Context, name string, env []string) error {
	return c.do(ctx, wire.Request{Op: wire.OpHostConnect, Host: &wire.Host{Name: name, Env: env}})
}

// AwaitHost returns once a host is connected and its sessions are listed, or with why its attempt
// failed. That can take as long as its user takes to answer ssh.
func (c *Client) AwaitHost(ctx context.Context, name string) error {
	return c.do(ctx, wire.Request{Op: wire.OpHostWait, Host: &wire.Host{Name: name}})
}

// RemoveHost forgets a host. Its sessions go on running there.
func (c *Client) RemoveHost(ctx context.Context, name string) error {
	return c.do(ctx, wire.Request{Op: wire.OpHostRemove, Host: &wire.Host{Name: name}})
}
