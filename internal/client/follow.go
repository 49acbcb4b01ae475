package client

import (
	"context"
	"fmt"
	"math"
	"slices"

	"boringterminal/internal/layout"
	"boringterminal/internal/wire"
)

// A subscription is what a client that follows the sessions must remember.
type subscription struct {
	op     wire.Op     // OpAttach or OpJoin
	handle func(Event) // nil until then
	mirror mirror      // belongs to the reading goroutine

	viewers    map[wire.ViewerID]*Viewer
	lastViewer wire.ViewerID

	// The last of each, to say again to the next service.
	theme   *wire.Theme
	windows []byte
}

// rejoinSeq numbers the attach that follows a reconnection, which no caller waits for.
const rejoinSeq = math.MaxUint64

// Attached is where a follower starts from.
type Attached struct {
	Sessions Sessions
	// Windows is the last blob given to SetWindows, by this process or an earlier one.
	Windows []byte
}

// Attach makes this client the one that has the windows. If there is one already it fails with
// wire.ErrWindowExists and the client stays usable: Raise hands a launch over to the first.
// From now on the client reconnects by itself, and starts another service if it must.
//
// handle is called with each event in order, on one goroutine, perhaps before Attach returns.
// It must not wait for a reply from this client.
func (c *Client) Attach(ctx context.Context, handle func(Event)) (Attached, error) {
	return c.follow(ctx, wire.OpAttach, handle)
}

// Join is Attach for any other client that shows sessions. There may be many. None gets Select or Raise,
// and a lost service ends it with Stopped.
func (c *Client) Join(ctx context.Context, handle func(Event)) (Attached, error) {
	return c.follow(ctx, wire.OpJoin, handle)
}

func (c *Client) follow(ctx context.Context, op wire.Op, handle func(Event)) (Attached, error) {
	c.setHandler(op, handle)
	reply, err := c.Call(ctx, wire.Request{Op: op})
	var arranged *layout.Layout
	if err == nil {
		arranged, err = decodeLayout(reply.Layout)
	}
	if err != nil {
		c.setHandler("", nil)
		return Attached{}, err
	}
	return Attached{Sessions{reply.Sessions, arranged}, reply.Windows}, nil
}

func (c *Client) setHandler(op wire.Op, handle func(Event)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.follows.op, c.follows.handle = op, handle
}

// rejoin queues what makes a new connection the same follower. The caller holds mu.
func (c *Client) rejoin() {
	f := &c.follows
	if f.handle == nil {
		return
	}
	_ = c.postLocked(wire.Request{Seq: rejoinSeq, Op: f.op})
	if f.theme != nil {
		_ = c.postLocked(wire.Request{Op: wire.OpTheme, Theme: f.theme})
	}
	if f.windows != nil {
		_ = c.postLocked(wire.Request{Op: wire.OpWindows, Data: f.windows})
	}
	for _, v := range f.viewers {
		v.showAgain()
	}
}

// SetTheme sets the colours that every session reports, now and in future. It never blocks.
func (c *Client) SetTheme(theme wire.Theme) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.follows.theme = &theme
	_ = c.postLocked(wire.Request{Op: wire.OpTheme, Theme: &theme})
}

// SetWindows stores the windows' selections and geometry, which the service saves and does not read.
// It never blocks, and fails only past wire.MaxWindows.
func (c *Client) SetWindows(blob []byte) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	err := c.postLocked(wire.Request{Op: wire.OpWindows, Data: blob})
	if err == nil {
		c.follows.windows = slices.Clone(blob)
	}
	return err
}

func (c *Client) emit(event Event) {
	c.mu.Lock()
	handle := c.follows.handle
	c.mu.Unlock()
	if handle != nil {
		handle(event)
	}
}

func (c *Client) receiveNews(message *wire.Message) error {
	switch {
	case message.Update != nil:
		sessions, err := c.follows.mirror.apply(message.Update)
		if err != nil || message.Update.More {
			return err
		}
		c.emit(sessions)
	case message.Select != nil:
		c.emit(Select(*message.Select))
	case message.Raise != nil:
		c.emit(Raise(*message.Raise))
	case message.Clipboard != nil:
		c.emit(Clipboard(*message.Clipboard))
	case message.Notice != nil:
		c.emit(Notice(*message.Notice))
	}
	return nil
}

// A mirror rebuilds the service's list from its updates.
type mirror struct {
	sessions map[wire.ID]wire.Session
	layout   *layout.Layout
}

// apply returns the list after update, unless that is only a part.
func (m *mirror) apply(update *wire.Update) (_ Sessions, err error) {
	if m.sessions == nil {
		m.sessions, m.layout = map[wire.ID]wire.Session{}, &layout.Layout{}
	}
	for _, session := range update.Changed {
		m.sessions[session.ID] = session
	}
	if update.More {
		return Sessions{}, nil
	}
	if update.Layout != nil {
		if m.layout, err = decodeLayout(update.Layout); err != nil {
			return Sessions{}, err
		}
	}
	list := make([]wire.Session, 0, len(update.Order))
	for _, id := range update.Order {
		if session, ok := m.sessions[id]; ok {
			list = append(list, session)
		}
	}
	clear(m.sessions)
	for _, session := range list {
		m.sessions[session.ID] = session
	}
	return Sessions{list, m.layout}, nil
}

func decodeLayout(data []byte) (*layout.Layout, error) {
	decoded, err := layout.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%w: %v", wire.ErrMalformed, err)
	}
	return decoded, nil
}
