package server

import (
	"fmt"
	"log"

	"boringterminal/internal/safetext"
	"boringterminal/internal/wire"
)

const maxNotices = 16

// Notice logs a problem, and shows it in this window or the next, and to whoever has joined.
func (s *Server) Notice(notice wire.Notice) {
	notice.Text = safetext.Escape(notice.Text)
	log.Print(notice.Text)
	s.mu.Lock()
	defer s.mu.Unlock()
	k := &s.kept
	k.Notices = append(k.Notices, notice)
	k.Notices = k.Notices[max(0, len(k.Notices)-maxNotices):]
	k.Unseen = min(k.Unseen+1, len(k.Notices))
	s.deliver()
	for _, f := range s.guests() {
		f.tell(wire.Message{Notice: &notice})
	}
}

// deliver gives the window, if there is one, what has been kept for it. The caller holds mu.
func (s *Server) deliver() {
	k := &s.kept
	if s.window == nil {
		return
	}
	if _, err := s.registry.Find(k.Select); err == nil {
		s.window.tell(wire.Message{Select: &wire.Select{ID: k.Select}})
	}
	for _, notice := range k.Notices[len(k.Notices)-k.Unseen:] {
		s.window.tell(wire.Message{Notice: &notice})
	}
	k.Select, k.Unseen = 0, 0
}

// Clipboard passes a program's OSC 52 write to the window, and to any other viewer that is typing in that session.
func (s *Server) Clipboard(clipboard wire.Clipboard) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.window != nil {
		s.window.setClipboard(clipboard)
	}
	for _, f := range s.guests() {
		if f.focuses(clipboard.ID) {
			f.setClipboard(clipboard)
		}
	}
}

// guests returns the followers other than the window. The caller holds mu.
func (s *Server) guests() (guests []*follower) {
	for c := range s.conns {
		if c.follower != nil && c.follower != s.window {
			guests = append(guests, c.follower)
		}
	}
	return guests
}

func (s *Server) raise(raise *wire.Raise) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.window != nil {
		s.window.tell(wire.Message{Raise: raise})
	}
}

// startNotices returns, to the first client only, the first few things that went wrong as the service started.
func (s *Server) startNotices() (notices []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.visited {
		return nil
	}
	s.visited = true
	for _, notice := range s.kept.Notices[:min(len(s.kept.Notices), 3)] {
		notices = append(notices, fmt.Sprintf("%.600s", notice.Text))
	}
	return notices
}

// A watcher is an `events` request.
type watcher struct {
	conn   *conn
	seq    uint64
	behind bool // it has been ended for that
}

var errBehind = &wire.Error{Message: "events came faster than they were read; run it again, and 'boringterminal list' to catch up"}

func (w *watcher) Changed(change wire.Change, _ wire.Session) {
	switch {
	case w.behind:
	case w.conn.out.full():
		w.behind = true
		go func() {
			w.conn.cancel(w.seq)
			w.conn.reply(w.seq, wire.Reply{}, errBehind)
		}()
	default:
		w.conn.reply(w.seq, wire.Reply{More: true, Change: &change}, nil)
	}
}

func (*watcher) Rearranged() {}
