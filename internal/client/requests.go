package client

import (
	"context"
	"fmt"

	"boringterminal/internal/limits"
	"boringterminal/internal/wire"
)

// Open starts a session and returns its id. One that gets this process's environment gets its limits too.
func (c *Client) Open(ctx context.Context, open wire.Open) (wire.ID, error) {
	if open.Env != nil && open.Limits.Umask == nil {
		open.Limits = limits.Current()
	}
	reply, err := c.Call(ctx, wire.Request{Op: wire.OpOpen, Open: &open})
	if err != nil {
		return 0, err
	}
	return reply.ID, nil
}

// List returns the sessions in sidebar order. The slice is never nil.
func (c *Client) List(ctx context.Context) ([]wire.Session, error) {
	reply, err := c.Call(ctx, wire.Request{Op: wire.OpList})
	if err != nil {
		return nil, err
	}
	return append([]wire.Session{}, reply.Sessions...), nil
}

// Read returns some of a session's text. Soft-wrapped lines are joined, and each line ends with a newline.
func (c *Client) Read(ctx context.Context, id wire.ID, get wire.Get) (string, error) {
	reply, err := c.Call(ctx, wire.Request{Op: wire.OpGet, ID: id, History: get.History, Lines: get.Lines, LastOutput: get.LastOutput})
	if err != nil {
		return "", err
	}
	return string(reply.Text), nil
}

// Type types into a session, and clears its reasons.
func (c *Client) Type(ctx context.Context, id wire.ID, send wire.Send) error {
	return c.do(ctx, wire.Request{Op: wire.OpSend, ID: id, Data: send.Data, Paste: send.Paste, Keys: wire.KeysOf(send.Keys), Enter: send.Enter, If: send.If})
}

// Wait returns the session once it is in one of the states, which may include Blocked and Ready.
// It fails if the session exits or closes instead. Give it a time-out through ctx.
func (c *Client) Wait(ctx context.Context, id wire.ID, until ...wire.State) (wire.Session, error) {
	reply, err := c.Call(ctx, wire.Request{Op: wire.OpWait, ID: id, Until: until})
	if err != nil {
		return wire.Session{}, err
	}
	if len(reply.Sessions) != 1 {
		return wire.Session{}, fmt.Errorf("%w: a wait was answered without its session", wire.ErrMalformed)
	}
	return reply.Sessions[0], nil
}

// Events calls each with every change from now on, and returns when ctx ends or the service does.
// Other requests on this client wait while each runs.
func (c *Client) Events(ctx context.Context, each func(wire.Change)) error {
	pending, err := c.begin(wire.Request{Op: wire.OpEvents}, each)
	if err == nil {
		_, err = c.finish(ctx, pending)
	}
	return err
}

// Resume runs the command that a restored session offers.
func (c *Client) Resume(ctx context.Context, id wire.ID) error {
	return c.do(ctx, wire.Request{Op: wire.OpResume, ID: id})
}

// Focus has a window select a session, now or when one next opens.
func (c *Client) Focus(ctx context.Context, id wire.ID) error {
	return c.do(ctx, wire.Request{Op: wire.OpFocus, ID: id})
}

// CloseSession hangs up on a session's processes and forgets it.
func (c *Client) CloseSession(ctx context.Context, id wire.ID) error {
	return c.do(ctx, wire.Request{Op: wire.OpClose, ID: id})
}

// CloseUndoably is CloseSession, but the session stays alive and unseen for half a minute.
func (c *Client) CloseUndoably(ctx context.Context, id wire.ID) error {
	return c.do(ctx, wire.Request{Op: wire.OpClose, ID: id, Undoable: true})
}

// Reopen brings back the session that was last closed so, and has a window select it.
func (c *Client) Reopen(ctx context.Context) (wire.ID, error) {
	reply, err := c.Call(ctx, wire.Request{Op: wire.OpReopen})
	if err != nil {
		return 0, err
	}
	return reply.ID, nil
}

// RemoveWorktree has git remove the worktree that a session is in, without force, and then closes the session.
func (c *Client) RemoveWorktree(ctx context.Context, id wire.ID) error {
	return c.do(ctx, wire.Request{Op: wire.OpRemoveWorktree, ID: id})
}

// Rename gives a session a name, which beats its titles. An empty one removes it.
func (c *Client) Rename(ctx context.Context, id wire.ID, name string) error {
	return c.do(ctx, wire.Request{Op: wire.OpRename, ID: id, Text: name})
}

// Edit changes the layout. Those who follow the sessions get the result in their next Sessions.
func (c *Client) Edit(ctx context.Context, edit wire.Edit) error {
	return c.do(ctx, wire.Request{Op: wire.OpEdit, Edit: &edit})
}

// PostEdit is Edit that does not wait, for a drag. A refusal comes as a Notice.
func (c *Client) PostEdit(edit wire.Edit) { _ = c.post(wire.Request{Op: wire.OpEdit, Edit: &edit}) }

// MarkUnread gives a session a dot until it is next focused.
func (c *Client) MarkUnread(ctx context.Context, id wire.ID) error {
	return c.do(ctx, wire.Request{Op: wire.OpUnread, ID: id})
}

// Search counts the matches in every session that has any, in sidebar order.
// It holds up no other request, and ending ctx abandons it.
func (c *Client) Search(ctx context.Context, query string) ([]wire.Matches, error) {
	return c.search(ctx, wire.Request{Op: wire.OpSearch, Text: query})
}

// SearchRegexp is Search for a regular expression. One that is malformed has no matches.
func (c *Client) SearchRegexp(ctx context.Context, expression string) ([]wire.Matches, error) {
	return c.search(ctx, wire.Request{Op: wire.OpSearch, Text: expression, Regexp: true})
}

func (c *Client) search(ctx context.Context, request wire.Request) ([]wire.Matches, error) {
	reply, err := c.Call(ctx, request)
	if err != nil {
		return nil, err
	}
	return reply.Matches, nil
}

// Raise passes a launch on to the process that has the windows, if there is one.
func (c *Client) Raise(ctx context.Context, raise wire.Raise) error {
	return c.do(ctx, wire.Request{Op: wire.OpRaise, Raise: &raise})
}

// Status describes the service.
func (c *Client) Status(ctx context.Context) (wire.Status, error) {
	reply, err := c.Call(ctx, wire.Request{Op: wire.OpStatus})
	if err != nil {
		return wire.Status{}, err
	}
	if reply.Status == nil {
		return wire.Status{}, fmt.Errorf("%w: the status is missing", wire.ErrMalformed)
	}
	return *reply.Status, nil
}

// Stop ends and forgets every session, and ends the service. With live sessions it needs force.
// When it returns, another service can start.
func (c *Client) Stop(ctx context.Context, force bool) error {
	return c.do(ctx, wire.Request{Op: wire.OpStop, Force: force})
}
