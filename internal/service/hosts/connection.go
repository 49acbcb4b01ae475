package hosts

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"boringterminal/internal/version"
	"boringterminal/internal/wire"
)

const (
	// greetPatience is how long a service that has been reached has to say hello and list its sessions.
	greetPatience = 20 * time.Second
	// A host gets noticeBurst notices, and then one in each noticeRest. The rest are dropped.
	noticeBurst, noticeRest = 8, 10 * time.Second
	// Likewise for changes to its sessions, but there the rest wait, so that it cannot hog the list.
	changeBurst, changeRest = 1000, 2 * time.Millisecond
)

// A connection is the reading side of one link.
type connection struct {
	host    *host
	link    *link
	end     func(cause error)
	overdue *time.Timer // until the first whole list

	listed           bool
	changed          map[wire.ID]wire.Session // the parts of an update so far
	notices, changes allowance
}

// An allowance is a token bucket, kept as the time at which it is next full.
type allowance struct{ fullAt time.Time }

// spend returns how long it would be until n could be afforded.
func (a *allowance) spend(n, burst int, each time.Duration) time.Duration {
	if now := time.Now(); a.fullAt.Before(now) {
		a.fullAt = now
	}
	a.fullAt = a.fullAt.Add(time.Duration(n) * each)
	return time.Until(a.fullAt) - time.Duration(burst)*each
}

// A skewError says which side is too old.
type skewError struct{ far wire.Hello }

func (e skewError) Error() string {
	if e.far.Protocol > wire.Protocol {
		return fmt.Sprintf("version %s here is too old for its service, version %.40s; upgrade this machine", version.String(), e.far.Version)
	}
	return fmt.Sprintf("its service, version %.40s, is too old for this; run 'boringterminal service upgrade' there, which ends no session", e.far.Version)
}

// dial returns a stream that lasts as long as ctx.
func (c *connection) dial(ctx context.Context) (io.ReadWriter, error) {
	stream, err := c.host.relay.Dial(ctx)
	if err == nil {
		context.AfterFunc(ctx, func() { _ = stream.Close() })
	}
	return stream, err
}

func greet(stream io.ReadWriter) (wire.Hello, error) {
	writeErr := wire.WriteHello(stream, wire.NewHello())
	far, err := wire.ReadHello(stream)
	switch {
	case errors.Is(err, wire.ErrMalformed):
		return far, broken("%v", err)
	case err != nil:
		return far, err
	case far.Error != "":
		return far, errors.New(far.Error)
	case far.Protocol != wire.Protocol || !far.Can(wire.Hosts):
		return far, skewError{far}
	}
	return far, writeErr
}

func (c *connection) serve(ctx context.Context) error {
	stream, err := c.dial(ctx)
	if err != nil {
		return err
	}
	asked := time.Now()
	hello, err := greet(stream)
	if err != nil {
		return plainly(err)
	}
	h := c.host
	h.mu.Lock()
	h.hello, h.roundTrip = hello, time.Since(asked)
	h.mu.Unlock()
	go c.link.write(stream)

	for in := newGate(stream, c.host.viewed); ; {
		listed := c.listed
		got, err := in.next()
		switch {
		case err != nil:
		case got.message != nil:
			err = c.receive(got.message)
		default:
			err = h.receiveFrame(got.frame)
		}
		if err != nil {
			return plainly(err)
		}
		if c.listed && !listed {
			go func() { c.end(plainly(c.carryImages(ctx))) }()
		}
	}
}

func plainly(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errLoggedOut
	}
	return err
}

// carryImages takes the link's images on a stream of their own, where they delay no echo.
func (c *connection) carryImages(ctx context.Context) error {
	stream, err := c.dial(ctx)
	if err != nil {
		return err
	}
	if _, err := greet(stream); err != nil {
		return err
	}
	packet, err := wire.Encode(&wire.Request{Op: wire.OpCarry, Text: c.host.token})
	if err == nil {
		_, err = stream.Write(packet)
	}
	for in := newGate(stream, c.host.viewed); err == nil; {
		var got arrival
		if got, err = in.next(); err == nil && got.message == nil {
			c.host.receiveImages(got.frame)
		}
	}
	return err
}

func (c *connection) receive(m *wire.Message) error {
	h := c.host
	switch {
	case m.Update != nil:
		return c.update(m.Update)
	case m.Reply != nil:
		return c.link.receive(m.Reply)
	case m.Clipboard != nil:
		h.receiveClipboard(*m.Clipboard)
	case m.Notice != nil:
		c.notice(*m.Notice)
	case m.Upgraded != nil:
		time.Sleep(c.changes.spend(changeBurst, changeBurst, changeRest))
		h.upgraded(*m.Upgraded)
	case m.Stopping:
		return errors.New("its service was stopped")
	}
	return nil
}

func (c *connection) notice(notice wire.Notice) {
	if before := c.notices; c.notices.spend(1, noticeBurst, noticeRest) > 0 {
		c.notices = before
		return
	}
	local := wire.Notice{Text: c.host.name + ": " + notice.Text}
	if p := c.host.proxyOf(notice.ID); p != nil {
		local.ID, local.Text = p.id, p.translate(local.Text)
	}
	c.host.set.service.Notice(local)
}

func (c *connection) update(u *wire.Update) error {
	for _, far := range u.Changed {
		if far.Host == "" && far.Link.Name == "" { // a host's own hosts are not followed
			c.changed[far.ID] = far
		}
	}
	if len(c.changed) > wire.MaxSessions {
		return errTooMany
	}
	if u.More {
		return nil
	}

	h := c.host
	h.listing.Lock()
	changes, err := h.relist(u.Order, c.changed)
	if err == nil && !c.listed && h.ctx.Err() == nil {
		c.listed = true
		c.overdue.Stop()
		h.gain(c.link)
	}
	h.listing.Unlock()
	clear(c.changed)
	time.Sleep(c.changes.spend(1+changes, changeBurst, changeRest))
	return err
}
