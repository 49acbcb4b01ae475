package server

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"runtime/debug"

	"boringterminal/internal/version"
	"boringterminal/internal/wire"
)

// accept acts on one request, and waits for nothing: a window's keys come this way too.
func (c *conn) accept(r *wire.Request) {
	if !c.expect(r) {
		return
	}
	defer c.survive(r)
	if err := r.Validate(); err != nil {
		c.reply(r.Seq, wire.Reply{}, err)
		return
	}
	c.handle(r)
}

// survive, deferred, keeps a bug in serving one request from ending every session.
func (c *conn) survive(r *wire.Request) {
	if fault := recover(); fault != nil {
		log.Printf("panic in %q: %v\n%s", r.Op, fault, debug.Stack())
		c.reply(r.Seq, wire.Reply{}, fmt.Errorf("the service failed at %q; 'boringterminal service status' names its log", r.Op))
	}
}

// background answers a request that may be slow, without holding up the keys behind it.
func (c *conn) background(r *wire.Request, work func() (wire.Reply, error)) {
	c.server.working.Add(1)
	go func() {
		defer c.server.working.Add(-1)
		defer c.survive(r)
		reply, err := work()
		c.reply(r.Seq, reply, err)
	}()
}

func (c *conn) handle(r *wire.Request) {
	s := c.server
	done := func(err error) { c.reply(r.Seq, wire.Reply{}, err) }
	switch r.Op {
	case wire.OpKey, wire.OpCredit, wire.OpMouse, wire.OpPaste, wire.OpWrite, wire.OpPasteHeld, wire.OpCommand,
		wire.OpGet, wire.OpSend, wire.OpRename, wire.OpUnread, wire.OpWait:
		c.passOn(r)

	case wire.OpOpen:
		c.background(r, func() (wire.Reply, error) { return s.service.Open(*r.Open) })
	case wire.OpRemoveWorktree:
		c.background(r, func() (wire.Reply, error) { return wire.Reply{}, s.service.RemoveWorktree(r.ID) })
	case wire.OpReopen:
		id, err := s.service.Reopen()
		c.reply(r.Seq, wire.Reply{ID: id}, err)
	case wire.OpHostAdd, wire.OpHostConnect, wire.OpHostWait, wire.OpHostRemove:
		c.handleHost(r)
	case wire.OpResume:
		c.background(r, func() (wire.Reply, error) { return wire.Reply{}, s.service.Resume(r.ID) })
	case wire.OpClose:
		s.service.Close(r.ID, r.Undoable, done)
	case wire.OpStop:
		s.service.Stop(r.Force, done)
	case wire.OpStatus:
		c.reply(r.Seq, wire.Reply{Status: s.status()}, nil)

	case wire.OpList:
		c.background(r, func() (wire.Reply, error) { return wire.Reply{Sessions: s.registry.List()}, nil })
	case wire.OpSearch:
		ctx, cancel := context.WithCancel(context.Background())
		c.onCancel(r.Seq, cancel)
		c.background(r, func() (wire.Reply, error) {
			defer cancel()
			return wire.Reply{Matches: s.registry.Search(ctx, r.Query())}, nil
		})
	case wire.OpEvents:
		c.onCancel(r.Seq, s.registry.Subscribe(&watcher{conn: c, seq: r.Seq}))
	case wire.OpMove:
		done(s.registry.Edit(wire.Edit{Op: wire.EditOrder, Order: r.Order}))
	case wire.OpEdit:
		done(s.registry.Edit(*r.Edit))

	case wire.OpAttach, wire.OpJoin, wire.OpLink:
		s.follow(c, r)
	case wire.OpCarry:
		done(s.carry(c, r.Text))
	case wire.OpSync:
		c.background(r, func() (wire.Reply, error) {
			s.sync(c, r.ID)
			return wire.Reply{}, nil
		})
	case wire.OpShow:
		done(s.show(c, r.Viewer, *r.Show))
	case wire.OpLeave:
		s.leave(c, r.Viewer)
		done(nil)
	case wire.OpFocus:
		c.background(r, func() (wire.Reply, error) { return wire.Reply{}, s.focus(r.ID) })
	case wire.OpRaise:
		s.raise(cmp.Or(r.Raise, &wire.Raise{}))
		done(nil)
	case wire.OpTheme:
		s.setTheme(r.Theme)
		done(nil)
	case wire.OpWindows:
		s.SetWindows(r.Data)
		done(nil)

	case wire.OpCancel:
		c.cancel(r.Cancel)
		done(nil)
	case wire.OpResumed:
		s.noteReturn()
		done(nil)
	default:
		done(fmt.Errorf("the service, version %s, does not understand the request %.40q; run 'boringterminal service upgrade'", version.String(), r.Op))
	}
}

func (c *conn) handleHost(r *wire.Request) {
	hosts := c.server.service.Hosts()
	if r.Op == wire.OpHostWait {
		c.onCancel(r.Seq, hosts.Await(r.Host.Name, func(err error) { c.reply(r.Seq, wire.Reply{}, err) }))
		return
	}
	c.background(r, func() (reply wire.Reply, err error) {
		switch r.Op {
		case wire.OpHostAdd:
			reply.ID, err = hosts.Add(*r.Host)
		case wire.OpHostConnect:
			err = hosts.Connect(*r.Host)
		default:
			err = hosts.Remove(r.Host.Name)
		}
		return reply, err
	})
}

// passOn gives a request to the session that it names.
func (c *conn) passOn(r *wire.Request) {
	answer := func(reply wire.Reply, err error) { c.reply(r.Seq, reply, err) }
	target, err := c.server.registry.Find(r.ID)
	if err != nil {
		answer(wire.Reply{}, err)
		return
	}
	from := c.server.viewer(c, r.Viewer)
	if v, ok := from.(*viewer); ok && r.Op == wire.OpCredit {
		v.pace(func() { target.Handle(r, from, answer) })
	} else if cancel := target.Handle(r, from, answer); cancel != nil {
		c.onCancel(r.Seq, cancel)
	}
}

func (s *Server) setTheme(theme *wire.Theme) {
	s.mu.Lock()
	s.kept.Theme = theme
	s.mu.Unlock()
	s.service.ThemeChanged()
}
