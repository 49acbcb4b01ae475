// Package service is the process that owns every session: their order, the socket that clients
// reach them through, their saved state, and the upgrade that moves them all onto a new binary.
//
// Each session has a goroutine, and each connection two. They meet in a [Service], under one
// mutex that is never held while waiting for a session, a client or the disk.
package service

import (
	"log"
	"os"
	"slices"
	"sync"
	"time"

	"boringterminal/internal/config"
	"boringterminal/internal/paths"
	"boringterminal/internal/safetext"
	"boringterminal/internal/service/store"
	"boringterminal/internal/session"
	"boringterminal/internal/wire"
)

// A Service is the sessions of one instance and the clients connected to them.
type Service struct {
	dirs  paths.Dirs
	owner int // the one user who may connect
	store *store.Store
	saver *saver
	// quiet is signalled when the service may have neither sessions nor clients.
	quiet chan struct{}
	// scoped is closed once new children would start outside the launcher's systemd scope.
	scoped chan struct{}
	// stopped is closed when the service has left, and the process may end.
	stopped chan struct{}

	// lifecycle is held by whatever replaces the socket or the process: repair, upgrade and exit.
	// An exit never releases it.
	lifecycle sync.Mutex
	door      door
	upgrading sync.Mutex
	// opening makes one session at a time, so that ids are in order and IfEmpty is exact.
	opening sync.Mutex
	// reloading keeps an older reading of the config from following a newer.
	reloading sync.Mutex

	mu        sync.Mutex
	entries   []*entry // in sidebar order
	closing   map[*session.Session]bool
	conns     map[*conn]bool
	watchers  map[watcher]bool
	window    *window // nil without one
	config    config.Config
	stopping  bool
	unvisited *time.Timer   // ends a new service that nobody connects to; nil once someone has
	holdOpen  time.Time     // until when it stays, even if empty
	awaited   chan struct{} // receives as each paused client returns
	refit     *time.Timer   // resizes the hidden sessions
	shared
}

// shared is the service's own part of an upgrade's snapshot.
type shared struct {
	NextID wire.ID `json:"next_id"`
	Layout []byte  `json:"layout,omitempty"`
	// Size is the window's terminal area, or was when there last was one.
	Size  session.Size `json:"size"`
	Theme *wire.Theme  `json:"theme,omitempty"`
	// Select is the session that the next window should select.
	Select wire.ID `json:"select,omitempty"`
	// Notices are the latest problems; no window has yet seen the last Unseen of them.
	Notices []wire.Notice `json:"notices,omitempty"`
	Unseen  int           `json:"unseen,omitempty"`
}

// An entry is a session and the summary that it last published.
type entry struct {
	*session.Session
	summary wire.Session
}

const (
	// MaxSessions is below what macOS's 511 pseudo-terminals and 1,024 selectable descriptors allow.
	MaxSessions = 256
	maxNotices  = 16
)

func newService(dirs paths.Dirs) *Service {
	s := &Service{
		dirs:     dirs,
		owner:    os.Geteuid(),
		store:    store.New(dirs.State),
		quiet:    make(chan struct{}, 1),
		stopped:  make(chan struct{}),
		scoped:   make(chan struct{}),
		closing:  map[*session.Session]bool{},
		conns:    map[*conn]bool{},
		watchers: map[watcher]bool{},
		shared:   shared{NextID: 1, Size: session.DefaultSize},
	}
	s.saver = newSaver(s)
	s.config, _ = config.Load(dirs.ConfigFile()) // the window reports bad lines
	return s
}

// find returns a session's entry, or nil. The caller holds mu.
func (s *Service) find(id wire.ID) *entry {
	if i := s.index(id); i >= 0 {
		return s.entries[i]
	}
	return nil
}

func (s *Service) index(id wire.ID) int {
	return slices.IndexFunc(s.entries, func(e *entry) bool { return e.summary.ID == id })
}

// session returns a session by its id.
func (s *Service) session(id wire.ID) (*session.Session, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if e := s.find(id); e != nil {
		return e.Session, nil
	}
	return nil, session.Missing(id)
}

// sessions returns the sessions in order.
func (s *Service) sessions() []*session.Session {
	s.mu.Lock()
	defer s.mu.Unlock()
	list := make([]*session.Session, len(s.entries))
	for i, e := range s.entries {
		list[i] = e.Session
	}
	return list
}

// Changed implements session.Host.
func (s *Service) Changed(summary wire.Session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.find(summary.ID)
	if e == nil {
		return
	}
	old := e.summary
	if old.Name != summary.Name || old.Cwd != summary.Cwd || old.Cols != summary.Cols || old.Rows != summary.Rows {
		s.saver.listChanged()
	}
	if e.summary = summary; s.window != nil && isChatter(old, summary) {
		s.window.touchLater(summary.ID)
		s.tellWatchers(wire.Changed, summary)
		return
	}
	s.announce(wire.Changed, summary)
}

// Settled implements session.Host.
func (s *Service) Settled(id wire.ID) { s.saver.textChanged(id) }

// Clipboard implements session.Host. Without a window the text goes nowhere.
func (s *Service) Clipboard(clipboard wire.Clipboard) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.window != nil {
		s.window.setClipboard(clipboard)
	}
}

// Notice implements session.Host. It logs a problem and shows it in this window or the next.
func (s *Service) Notice(notice wire.Notice) {
	notice.Text = safetext.Escape(notice.Text)
	log.Print(notice.Text)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Notices = append(s.Notices, notice)
	s.Notices = s.Notices[max(0, len(s.Notices)-maxNotices):]
	s.Unseen = min(s.Unseen+1, len(s.Notices))
	if s.window != nil {
		s.window.refresh()
	}
}

func (s *Service) report(err error) { s.Notice(wire.Notice{Text: err.Error()}) }

// A watcher is an `events` request.
type watcher struct {
	conn *conn
	seq  uint64
}

// announce tells the window and the watchers about one session. The caller holds mu.
func (s *Service) announce(event string, summary wire.Session) {
	if s.window != nil {
		s.window.touch(summary.ID)
	}
	s.tellWatchers(event, summary)
}

func (s *Service) tellWatchers(event string, summary wire.Session) {
	for w := range s.watchers {
		if w.conn.out.full() {
			delete(s.watchers, w)
			w.conn.reply(w.seq, wire.Reply{}, errBehind)
			continue
		}
		w.conn.reply(w.seq, wire.Reply{More: true, Change: &wire.Change{Event: event, Session: summary}}, nil)
	}
}

var errBehind = &wire.Error{Message: "events came faster than they were read; run it again, and 'boringterminal list' to catch up"}

// mayBeQuiet has the main goroutine see whether it is time to exit.
func (s *Service) mayBeQuiet() {
	select {
	case s.quiet <- struct{}{}:
	default:
	}
}
