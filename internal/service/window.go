package service

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"time"

	"boringterminal/internal/session"
	"boringterminal/internal/wire"
)

// A window is the one client that shows sessions. Its fields are guarded by the service's mutex.
type window struct {
	conn *conn
	show wire.Show
	// shown is closed and replaced at each Show.
	shown chan struct{}

	// What it has yet to be told. That is worked out when its socket has room, so changes
	// coalesce, and a stopped window costs no memory.
	queued    bool
	order     []wire.ID // as last sent
	stale     map[wire.ID]bool
	clipboard [2]*wire.Clipboard // the clipboard proper, and the primary selection
	raise     bool
	gathering bool // chatter, until a timer ends
}

const (
	// refitDelay lets a drag end before hidden sessions reflow and their programs redraw.
	refitDelay = 150 * time.Millisecond
	// chatterDelay gathers the titles and messages of working sessions, so that ten wake the window no more than one.
	chatterDelay = 200 * time.Millisecond
	// focusPatience is how long `focus` waits for the window to obey, so that a `list` after it agrees.
	focusPatience = 2 * time.Second
)

// Frame implements session.Display.
func (w *window) Frame(frame wire.Frame) { w.conn.out.put(parcel{write: frame.Write}) }

func (w *window) touch(id wire.ID) {
	if w.conn.service.find(id) != nil {
		w.stale[id] = true
	} else {
		delete(w.stale, id)
	}
	w.refresh()
}

// touchLater is touch for a change that can wait.
func (w *window) touchLater(id wire.ID) {
	if w.stale[id] = true; w.gathering {
		return
	}
	w.gathering = true
	time.AfterFunc(chatterDelay, func() {
		s := w.conn.service
		s.mu.Lock()
		defer s.mu.Unlock()
		w.gathering = false
		w.refresh()
	})
}

// isChatter reports whether a session that is not in use has only said more about its work.
func isChatter(old, now wire.Session) bool {
	old.Title, old.Records, old.Progress = now.Title, now.Records, now.Progress
	return now.State == wire.Working && !now.Focused && reflect.DeepEqual(old, now)
}

func (w *window) setClipboard(clipboard wire.Clipboard) {
	if clipboard.Primary {
		w.clipboard[1] = &clipboard
	} else {
		w.clipboard[0] = &clipboard
	}
	w.refresh()
}

// refresh sees to it that the window hears of everything that has changed.
func (w *window) refresh() {
	if w.queued {
		return
	}
	w.queued = true
	w.conn.out.put(parcel{write: func(socket io.Writer) error {
		for _, message := range w.news() {
			packet, err := wire.Encode(&message)
			if err == nil {
				_, err = socket.Write(packet)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}})
}

// news takes what the window has yet to be told.
func (w *window) news() (messages []wire.Message) {
	s := w.conn.service
	s.mu.Lock()
	defer s.mu.Unlock()
	if w.queued = false; s.window != w {
		return nil
	}
	order, changed := make([]wire.ID, 0, len(s.entries)), []wire.Session(nil)
	for _, e := range s.entries {
		if order = append(order, e.summary.ID); !w.stale[e.summary.ID] {
			continue
		}
		if len(changed) == sessionsPart {
			messages, changed = append(messages, wire.Message{Update: &wire.Update{Changed: changed, More: true}}), nil
		}
		changed = append(changed, e.summary)
	}
	if len(changed) > 0 || w.order == nil || !slices.Equal(order, w.order) {
		messages = append(messages, wire.Message{Update: &wire.Update{Order: order, Changed: changed}})
	}
	if s.find(s.Select) != nil {
		messages = append(messages, wire.Message{Select: &wire.Select{ID: s.Select}})
	}
	if w.raise {
		messages = append(messages, wire.Message{Raise: &wire.Raise{}})
	}
	for _, clipboard := range w.clipboard {
		if clipboard != nil {
			messages = append(messages, wire.Message{Clipboard: clipboard})
		}
	}
	for _, notice := range s.Notices[len(s.Notices)-s.Unseen:] {
		messages = append(messages, wire.Message{Notice: &notice})
	}
	clear(w.stale)
	w.order, w.raise, w.clipboard, s.Select, s.Unseen = order, false, [2]*wire.Clipboard{}, 0, 0
	return messages
}

func (s *Service) attach(c *conn, seq uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.window != nil && s.window.conn != c {
		c.reply(seq, wire.Reply{}, wire.ErrWindowExists)
		return
	}
	if s.window == nil {
		s.window = &window{conn: c, shown: make(chan struct{}), stale: map[wire.ID]bool{}}
	}
	reply := wire.Reply{Layout: s.Layout}
	for _, e := range s.entries {
		reply.Sessions = append(reply.Sessions, e.summary)
		s.window.stale[e.summary.ID] = true
	}
	c.reply(seq, reply, nil)
	s.window.refresh()
}

// detach forgets the window if it is c. Nothing is focused without one.
func (s *Service) detach(c *conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	w := s.window
	if w == nil || w.conn != c {
		return
	}
	for _, e := range s.entries {
		if inPanes(w.show.Panes, e.summary.ID) >= 0 {
			e.Hide()
		}
	}
	close(w.shown)
	s.window = nil
}

func inPanes(panes []wire.Pane, id wire.ID) int {
	return slices.IndexFunc(panes, func(pane wire.Pane) bool { return pane.ID == id })
}

func paneSize(show wire.Show, cols, rows int) session.Size {
	return session.Size{Cols: cols, Rows: rows, CellWidth: show.CellWidth, CellHeight: show.CellHeight}.Clamped()
}

func (s *Service) show(c *conn, show wire.Show) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	w := s.window
	switch {
	case w == nil || w.conn != c:
		return errors.New("only the window can show sessions; attach first")
	case len(show.Panes) > wire.MaxPanes:
		return fmt.Errorf("the window can show at most %d sessions", wire.MaxPanes)
	}
	for _, e := range s.entries {
		id := e.summary.ID
		if i := inPanes(show.Panes, id); i >= 0 {
			e.Show(w, paneSize(show, show.Panes[i].Cols, show.Panes[i].Rows), show.Keyboard && show.Selected == id)
		} else if inPanes(w.show.Panes, id) >= 0 {
			e.Hide()
		}
	}
	if show.Cols > 0 && show.Rows > 0 {
		s.Size = paneSize(show, show.Cols, show.Rows)
		if s.refit == nil {
			s.refit = time.AfterFunc(refitDelay, s.refitHidden)
		}
		s.refit.Reset(refitDelay)
	}
	close(w.shown)
	w.show, w.shown = show, make(chan struct{})
	return nil
}

// refitHidden gives hidden sessions the size that they will have when shown, so that they wrap rightly meanwhile.
func (s *Service) refitHidden() {
	s.mu.Lock()
	defer s.mu.Unlock()
	var show wire.Show
	if s.window != nil {
		show = s.window.show
	}
	for _, e := range s.entries {
		if i := inPanes(show.Hidden, e.summary.ID); i >= 0 {
			e.Follow(paneSize(show, show.Hidden[i].Cols, show.Hidden[i].Rows))
		} else {
			e.Follow(s.Size)
		}
	}
}

// focus has the window select a session, and waits a little for it to say that it has.
func (s *Service) focus(id wire.ID) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.find(id) == nil {
		return session.Missing(id)
	}
	s.Select = id
	if s.window != nil {
		s.window.refresh()
	}
	patience := time.NewTimer(focusPatience)
	defer patience.Stop()
	for waiting := true; waiting && s.window != nil && s.window.show.Selected != id; {
		shown := s.window.shown
		s.mu.Unlock()
		select {
		case <-shown:
		case <-patience.C:
			waiting = false
		}
		s.mu.Lock()
	}
	return nil
}

func (s *Service) raise() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.window != nil {
		s.window.raise = true
		s.window.refresh()
	}
}

func (s *Service) setTheme(theme *wire.Theme) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Theme = theme
	s.configureAll()
}

func (s *Service) setLayout(layout []byte) error {
	if len(layout) > wire.MaxLayout {
		return fmt.Errorf("the layout is over the limit of %d MiB", wire.MaxLayout>>20)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Equal(layout, s.Layout) {
		s.Layout = layout
		s.saver.listChanged()
	}
	return nil
}
