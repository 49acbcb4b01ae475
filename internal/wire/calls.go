package wire

import (
	"context"
	"fmt"
	"strings"
)

func (c *Client) do(ctx context.Context, request Request) error {
	_, err := c.call(ctx, request, nil)
	return err
}

// text makes a request whose answer is text, which may come in parts.
func (c *Client) text(ctx context.Context, request Request) (string, error) {
	pending, text, err := c.beginText(request)
	if err != nil {
		return "", err
	}
	return c.finishText(ctx, pending, text)
}

func (c *Client) beginText(request Request) (*call, *strings.Builder, error) {
	text := new(strings.Builder)
	pending, err := c.begin(request, func(part *Reply) { text.Write(part.Text) })
	return pending, text, err
}

func (c *Client) finishText(ctx context.Context, pending *call, text *strings.Builder) (string, error) {
	reply, err := c.finish(ctx, pending)
	if err != nil {
		return "", err
	}
	text.Write(reply.Text)
	return text.String(), nil
}

// Open starts a session and returns its id.
func (c *Client) Open(ctx context.Context, open Open) (ID, error) {
	reply, err := c.call(ctx, Request{Op: OpOpen, Open: &open}, nil)
	if err != nil {
		return 0, err
	}
	return reply.ID, nil
}

// List returns the sessions in sidebar order. The slice is never nil.
func (c *Client) List(ctx context.Context) ([]Session, error) {
	sessions := []Session{}
	collect := func(part *Reply) { sessions = append(sessions, part.Sessions...) }
	reply, err := c.call(ctx, Request{Op: OpList}, collect)
	if err != nil {
		return nil, err
	}
	collect(reply)
	return sessions, nil
}

// Get returns a session's screen as lines of text, after its scrollback if history is true.
// Soft-wrapped lines are joined, and each line ends with a newline.
func (c *Client) Get(ctx context.Context, id ID, history bool) (string, error) {
	return c.text(ctx, Request{Op: OpGet, ID: id, History: history})
}

// Send types data into a session as it is, then Enter if enter is true, and clears the session's reasons.
func (c *Client) Send(ctx context.Context, id ID, data []byte, enter bool) error {
	if err := checkInput(len(data)); err != nil {
		return err
	}
	return c.do(ctx, Request{Op: OpSend, ID: id, Data: data, Enter: enter})
}

// Type types into a session, and clears its reasons.
func (c *Client) Type(ctx context.Context, id ID, send Send) error {
	if err := checkInput(len(send.Data)); err != nil {
		return err
	}
	return c.do(ctx, Request{Op: OpSend, ID: id, Data: send.Data, Paste: send.Paste, Keys: send.Keys, Enter: send.Enter, If: send.If})
}

// Read returns some of a session's text.
func (c *Client) Read(ctx context.Context, id ID, get Get) (string, error) {
	return c.text(ctx, Request{Op: OpGet, ID: id, History: get.History, Lines: get.Lines, LastOutput: get.LastOutput})
}

// Resume runs the command that a restored session offers.
func (c *Client) Resume(ctx context.Context, id ID) error {
	return c.do(ctx, Request{Op: OpResume, ID: id})
}

func checkInput(size int) error {
	if size > MaxInput {
		return fmt.Errorf("the text is over the limit of %d MiB; send it in parts", MaxInput>>20)
	}
	return nil
}

// Wait returns the session once it is in one of the states, which may include Blocked.
// It fails if the session exits or closes instead. Give it a time-out through ctx.
func (c *Client) Wait(ctx context.Context, id ID, until ...State) (Session, error) {
	reply, err := c.call(ctx, Request{Op: OpWait, ID: id, Until: until}, nil)
	if err != nil {
		return Session{}, err
	}
	if len(reply.Sessions) != 1 {
		return Session{}, fmt.Errorf("%w: a wait was answered without its session", ErrMalformed)
	}
	return reply.Sessions[0], nil
}

// Events calls each with every change from now on, and returns when ctx ends or the service does.
// Other requests on this client wait while each runs.
func (c *Client) Events(ctx context.Context, each func(Change)) error {
	_, err := c.call(ctx, Request{Op: OpEvents}, func(part *Reply) {
		if part.Change != nil {
			each(*part.Change)
		}
	})
	return err
}

// Focus has the window select a session, now or when it next opens.
func (c *Client) Focus(ctx context.Context, id ID) error {
	return c.do(ctx, Request{Op: OpFocus, ID: id})
}

// CloseSession hangs up on a session's processes and forgets it.
func (c *Client) CloseSession(ctx context.Context, id ID) error {
	return c.do(ctx, Request{Op: OpClose, ID: id})
}

// Rename gives a session a name, which beats its titles. An empty one removes it.
func (c *Client) Rename(ctx context.Context, id ID, name string) error {
	return c.do(ctx, Request{Op: OpRename, ID: id, Text: name})
}

// Reorder puts the listed sessions first, in this order. Unknown ids are ignored.
func (c *Client) Reorder(ctx context.Context, order []ID) error {
	return c.do(ctx, Request{Op: OpMove, Order: order})
}

// MarkUnread gives a session a dot until it is next focused.
func (c *Client) MarkUnread(ctx context.Context, id ID) error {
	return c.do(ctx, Request{Op: OpUnread, ID: id})
}

// Search counts the matches in every session that has any, in sidebar order.
// It holds up no other request, and ending ctx abandons it.
func (c *Client) Search(ctx context.Context, query string) ([]Matches, error) {
	reply, err := c.call(ctx, Request{Op: OpSearch, Text: query}, nil)
	if err != nil {
		return nil, err
	}
	return reply.Matches, nil
}

// Raise brings the window, if there is one, to the front.
func (c *Client) Raise(ctx context.Context) error { return c.do(ctx, Request{Op: OpRaise}) }

// Status describes the service.
func (c *Client) Status(ctx context.Context) (Status, error) {
	reply, err := c.call(ctx, Request{Op: OpStatus}, nil)
	if err != nil {
		return Status{}, err
	}
	if reply.Status == nil {
		return Status{}, fmt.Errorf("%w: the status is missing", ErrMalformed)
	}
	return *reply.Status, nil
}

// Stop ends and forgets every session, and ends the service. With live sessions it needs force.
// When it returns, another service can start.
func (c *Client) Stop(ctx context.Context, force bool) error {
	return c.do(ctx, Request{Op: OpStop, Force: force})
}
