package service

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"

	"boringterminal/internal/session"
	"boringterminal/internal/version"
	"boringterminal/internal/wire"
)

// handle acts on one request, and waits for nothing: the window's keys come this way too.
func (c *conn) handle(r *wire.Request) {
	s := c.service
	done := func(err error) { c.reply(r.Seq, wire.Reply{}, err) }
	switch {
	case r.Op == wire.OpOpen && r.Open != nil:
		c.background(r, func() (wire.Reply, error) {
			id, err := s.open(*r.Open)
			return wire.Reply{ID: id}, err
		})
	case r.Op == wire.OpList:
		c.background(r, func() (wire.Reply, error) { return wire.Reply{Sessions: s.list()}, nil })
	case r.Op == wire.OpSearch:
		ctx, cancel := context.WithCancel(context.Background())
		c.onCancel(r.Seq, cancel)
		c.background(r, func() (wire.Reply, error) {
			defer cancel()
			return wire.Reply{Matches: s.search(ctx, r.Text)}, nil
		})
	case r.Op == wire.OpEvents:
		c.onCancel(r.Seq, s.watch(watcher{c, r.Seq}))
	case r.Op == wire.OpStatus:
		c.reply(r.Seq, wire.Reply{Status: s.status()}, nil)
	case r.Op == wire.OpFocus:
		c.background(r, func() (wire.Reply, error) { return wire.Reply{}, s.focus(r.ID) })
	case r.Op == wire.OpClose:
		done(s.close(r.ID))
	case r.Op == wire.OpMove:
		s.reorder(r.Order)
		done(nil)
	case r.Op == wire.OpRaise:
		s.raise()
		done(nil)
	case r.Op == wire.OpStop:
		go s.stop(r.Force, done)
	case r.Op == wire.OpCancel:
		c.cancel(r.Cancel)
		done(nil)
	case r.Op == wire.OpResumed:
		s.resumed()
	case r.Op == wire.OpAttach:
		s.attach(c, r.Seq)
	case r.Op == wire.OpShow && r.Show != nil:
		done(s.show(c, *r.Show))
	case r.Op == wire.OpTheme && r.Theme != nil:
		s.setTheme(r.Theme)
		done(nil)
	case r.Op == wire.OpLayout:
		done(s.setLayout(r.Data))
	default:
		c.handleSession(r, done)
	}
}

// handleSession passes on a request that one session answers, from its own goroutine.
func (c *conn) handleSession(r *wire.Request, done func(error)) {
	text := func(text string, err error) { c.reply(r.Seq, wire.Reply{Text: []byte(text)}, err) }
	var act func(*session.Session)
	switch {
	case r.Op == wire.OpKey && r.Key != nil:
		act = func(s *session.Session) { s.Key(*r.Key); done(nil) }
	case r.Op == wire.OpCredit:
		act = func(s *session.Session) { s.Credit(); done(nil) }
	case r.Op == wire.OpMouse && r.Mouse != nil:
		act = func(s *session.Session) { s.Mouse(*r.Mouse); done(nil) }
	case r.Op == wire.OpPaste:
		act = func(s *session.Session) { s.Paste(string(r.Data), done) }
	case r.Op == wire.OpCommand && r.Command != nil:
		act = func(s *session.Session) { s.Command(*r.Command, text) }
	case r.Op == wire.OpGet:
		act = func(s *session.Session) { s.Text(r.History, text) }
	case r.Op == wire.OpSend:
		act = func(s *session.Session) { s.Send(r.Data, r.Enter, done) }
	case r.Op == wire.OpRename:
		act = func(s *session.Session) { s.Rename(r.Text, done) }
	case r.Op == wire.OpUnread:
		act = func(s *session.Session) { s.MarkUnread(done) }
	case r.Op == wire.OpWait && r.Seq != 0:
		act = func(s *session.Session) {
			c.onCancel(r.Seq, s.Wait(r.Until, func(summary wire.Session, err error) {
				c.reply(r.Seq, wire.Reply{Sessions: []wire.Session{summary}}, err)
			}))
		}
	default:
		done(fmt.Errorf("the service, version %s, does not understand the request %.40q; run 'boringterminal service upgrade'", version.String(), r.Op))
		return
	}
	if s, err := c.service.session(r.ID); err != nil {
		done(err)
	} else {
		act(s)
	}
}

// listPatience is how long a busy session can hold up the list, before its last summary stands in.
const listPatience = 3 * time.Second

// list asks every session afresh, since the summaries that they publish may lag by a moment.
func (s *Service) list() []wire.Session {
	sessions := s.sessions()
	published := make(chan struct{}, len(sessions))
	for _, session := range sessions {
		session.Publish(func() { published <- struct{}{} })
	}
	patience, cancel := context.WithTimeout(context.Background(), listPatience)
	defer cancel()
	for range sessions {
		select {
		case <-published:
		case <-patience.Done():
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	list := make([]wire.Session, len(s.entries))
	for i, e := range s.entries {
		list[i] = e.summary
	}
	return list
}

// search goes through one session at a time, which leaves a core for typing.
func (s *Service) search(ctx context.Context, query string) (found []wire.Matches) {
	for _, session := range s.sessions() {
		if ctx.Err() != nil {
			return nil
		}
		if matches := session.Search(query); matches.Count > 0 {
			found = append(found, matches)
		}
	}
	return found
}

func (s *Service) watch(w watcher) (cancel func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if w.seq != 0 {
		s.watchers[w] = true
	}
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.watchers, w)
	}
}

func (s *Service) status() *wire.Status {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	status := &wire.Status{
		PID: os.Getpid(), Version: version.String(), Protocol: wire.Protocol, Socket: s.dirs.Socket(), Log: s.dirs.Log(),
		Goroutines: runtime.NumGoroutine(), Descriptors: len(openDescriptors()), HeapBytes: memory.HeapAlloc,
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	status.Sessions, status.Live, status.Window, status.Notices = len(s.entries), s.live(), s.window != nil, slices.Clone(s.Notices)
	return status
}

// live counts the sessions that have not exited. The caller holds mu.
func (s *Service) live() (count int) {
	for _, e := range s.entries {
		if e.summary.State != wire.Exited {
			count++
		}
	}
	return count
}

func (s *Service) reorder(order []wire.ID) {
	rank := map[wire.ID]int{}
	for i, id := range order {
		rank[id] = i - len(order) // below the 0 of those not listed
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	slices.SortStableFunc(s.entries, func(a, b *entry) int { return rank[a.summary.ID] - rank[b.summary.ID] })
	s.saver.listChanged()
	if s.window != nil {
		s.window.refresh()
	}
}

// close hangs up on a session and forgets it at once. Its goroutine stays to reap the child.
func (s *Service) close(id wire.ID) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := s.index(id)
	if i < 0 {
		return session.Missing(id)
	}
	e := s.entries[i]
	s.entries = slices.Delete(s.entries, i, i+1)
	s.closing[e.Session] = true
	e.Close()
	go func() {
		<-e.Done()
		s.mu.Lock()
		delete(s.closing, e.Session)
		s.mu.Unlock()
		s.mayBeQuiet()
	}()
	s.saver.listChanged()
	s.announce(wire.Closed, e.summary)
	return nil
}
