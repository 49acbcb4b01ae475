package server

import (
	"reflect"
	"slices"
	"sync"
	"time"

	"boringterminal/internal/layout"
	"boringterminal/internal/service/registry"
	"boringterminal/internal/wire"
)

const (
	// chatterDelay gathers the titles and messages of working sessions, so that ten wake a window no more than one.
	chatterDelay = 200 * time.Millisecond
	// maxUntold bounds the selections, raises and notices that wait for a follower. The oldest go.
	maxUntold = 64
)

// A follower is a connection that hears of every change, and may show sessions.
//
// What it is to be told is worked out only when it has read all that went before. So changes
// coalesce, and one that is stopped costs no memory.
type follower struct {
	conn        *conn
	viewers     map[wire.ViewerID]*viewer // guarded by the server's mutex
	link        *link                     // nil unless it is another machine
	unsubscribe func()
	due         chan struct{} // there may be something to tell
	// flushing keeps one flush from ending before an earlier one has been sent.
	flushing sync.Mutex

	mu        sync.Mutex
	stale     map[wire.ID]bool
	layout    *layout.Layout // as last sent; while it is nil, the next update has every session
	untold    []wire.Message
	clipboard [2]*wire.Clipboard // the clipboard proper, and the primary selection
	gathering bool               // chatter, until a timer ends
}

// follow makes c a follower, and answers with the list.
func (s *Server) follow(c *conn, r *wire.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.Op == wire.OpAttach && s.window != nil && s.window.conn != c {
		c.reply(r.Seq, wire.Reply{}, wire.ErrWindowExists)
		return
	}
	fresh := c.follower == nil
	if fresh {
		c.follower = &follower{conn: c, viewers: map[wire.ViewerID]*viewer{}, due: make(chan struct{}, 1), stale: map[wire.ID]bool{}}
		if r.Op == wire.OpLink {
			c.follower.link = &link{name: r.Text}
			s.replaceLink(c, r.Text)
		}
		c.follower.unsubscribe = s.registry.Subscribe(c.follower)
	}
	reply := wire.Reply{Windows: s.kept.Windows}
	s.registry.Read(func(entries []registry.Entry, arranged *layout.Layout) {
		reply.Sessions, reply.Layout = registry.Summaries(entries), arranged.Encode()
	})
	if c.follower.link == nil {
		c.reply(r.Seq, reply, nil)
	}
	c.follower.startOver()
	if fresh {
		go c.follower.run() // only now, so that no update is older than the reply
	}
	if r.Op == wire.OpAttach {
		s.window = c.follower
		s.deliver()
	}
	if r.Op == wire.OpAttach && !c.peer.Can(wire.Viewers) {
		c.follower.tell(wire.Message{Notice: &wire.Notice{Text: oldWindow}})
	}
}

const oldWindow = "this window is from an older version than the service; quit and reopen it, which ends no session"

// unfollow hides all that c shows.
func (s *Server) unfollow(c *conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f := c.follower
	if f == nil {
		return
	}
	f.unsubscribe()
	for id := range f.viewers {
		s.dropViewer(f, id)
	}
	if s.window == f {
		s.window = nil
	}
	c.follower = nil
	s.showChanged()
}

func (f *follower) run() {
	for {
		select {
		case <-f.due:
		case <-f.conn.out.done:
			return
		}
		f.conn.out.awaitSent()
		f.conn.server.intake.RLock()
		f.flush()
		f.conn.server.intake.RUnlock()
	}
}

func (f *follower) wake() {
	select {
	case f.due <- struct{}{}:
	default:
	}
}

// flush sends all that the follower has yet to be told.
func (f *follower) flush() {
	f.flushing.Lock()
	defer f.flushing.Unlock()
	var messages []wire.Message
	f.conn.server.registry.Read(func(entries []registry.Entry, arranged *layout.Layout) {
		f.mu.Lock()
		defer f.mu.Unlock()
		messages = append(f.updates(entries, arranged), f.untold...)
		for _, clipboard := range f.clipboard {
			if clipboard != nil {
				messages = append(messages, wire.Message{Clipboard: clipboard})
			}
		}
		clear(f.stale)
		f.layout, f.untold, f.clipboard = arranged, nil, [2]*wire.Clipboard{}
	})
	for _, message := range messages {
		f.conn.send(message)
	}
}

func (f *follower) updates(entries []registry.Entry, arranged *layout.Layout) (messages []wire.Message) {
	last := &wire.Update{Order: append([]wire.ID{}, arranged.Order()...)}
	if arranged != f.layout {
		last.Layout = arranged.Encode()
	}
	changed := registry.Summaries(slices.DeleteFunc(entries, func(e registry.Entry) bool { return f.layout != nil && !f.stale[e.Summary.ID] }))
	part := sessionsPart
	if f.link != nil { // which takes smaller packets
		part = 1
	}
	for ; len(changed) > part; changed = changed[part:] {
		messages = append(messages, wire.Message{Update: &wire.Update{Changed: changed[:part], More: true}})
	}
	last.Changed = changed
	if len(changed) > 0 || last.Layout != nil {
		messages = append(messages, wire.Message{Update: last})
	}
	return messages
}

// startOver has the whole list sent, since a client takes a session that it has not been told of as closed.
func (f *follower) startOver() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.layout = nil
	f.wake()
}

// Changed implements registry.Subscriber.
func (f *follower) Changed(change wire.Change, old wire.Session) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if change.Event == wire.Closed {
		delete(f.stale, change.ID)
		return
	}
	f.stale[change.ID] = true
	delay, chatter := chatterDelay, isChatter(old, change.Session)
	if f.link != nil {
		delay, chatter = linkChatterDelay, onlySaysMore(old, change.Session)
	}
	switch {
	case !chatter:
		f.wake()
	case !f.gathering:
		f.gathering = true
		time.AfterFunc(delay, f.endGathering)
	}
}

func (f *follower) endGathering() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.gathering = false
	f.wake()
}

// Rearranged implements registry.Subscriber.
func (f *follower) Rearranged() { f.wake() }

// isChatter reports whether a session that is not in use has only said more about its work.
func isChatter(old, now wire.Session) bool {
	return now.State == wire.Working && onlySaysMore(old, now)
}

func onlySaysMore(old, now wire.Session) bool {
	old.Title, old.Records, old.Progress = now.Title, now.Records, now.Progress
	return !now.Focused && reflect.DeepEqual(old, now)
}

// tell sends a message after the next update.
func (f *follower) tell(message wire.Message) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.untold = append(f.untold[max(0, len(f.untold)+1-maxUntold):], message)
	f.wake()
}

func (f *follower) setClipboard(clipboard wire.Clipboard) {
	if f.link != nil && len(clipboard.Text) > maxLinkClipboard {
		f.tell(wire.Message{Notice: &wire.Notice{ID: clipboard.ID, Text: "a program copied over 2 MiB, which is more than a link takes"}})
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if clipboard.Primary {
		f.clipboard[1] = &clipboard
	} else {
		f.clipboard[0] = &clipboard
	}
	f.wake()
}
