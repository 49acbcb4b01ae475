package server

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"boringterminal/internal/session"
	"boringterminal/internal/wire"
)

// maxViewers bounds those of one connection.
const maxViewers = 256

// A viewer is one of a follower's windows, previews or screens.
type viewer struct {
	conn *conn
	id   wire.ViewerID
	show wire.Show // guarded by the server's mutex

	link    *link        // nil unless it is on another machine
	carried atomic.Int32 // frames whose images may still wait on the carrier
}

// Frame implements session.Viewer.
func (v *viewer) Frame(frame wire.Frame) {
	frame.Viewer = v.id
	if carrier := v.carrier(); carrier != nil && len(frame.Images) > 0 {
		defer v.carryImages(carrier, frame)
		frame.Images = nil
	}
	v.conn.out.putFrame(frame.Pieces())
}

func shows(panes []wire.Pane, id wire.ID) bool {
	return slices.ContainsFunc(panes, func(pane wire.Pane) bool { return pane.ID == id })
}

func paneSize(show wire.Show, cols, rows int) session.Size {
	return session.Size{Cols: cols, Rows: rows, CellWidth: show.CellWidth, CellHeight: show.CellHeight}.Clamped()
}

// viewer returns one of c's viewers, or nil.
func (s *Server) viewer(c *conn, id wire.ViewerID) session.Viewer {
	s.mu.Lock()
	defer s.mu.Unlock()
	if c.follower == nil || c.follower.viewers[id] == nil {
		return nil
	}
	return c.follower.viewers[id]
}

func (s *Server) show(c *conn, id wire.ViewerID, show wire.Show) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	f := c.follower
	switch {
	case f == nil:
		return errors.New("only a client that has attached or joined can show sessions")
	case f.viewers[id] == nil && len(f.viewers) == maxViewers:
		return fmt.Errorf("there are %d windows, which is the limit; close some", maxViewers)
	case f.viewers[id] == nil:
		f.viewers[id] = &viewer{conn: c, id: id, link: f.link}
	}
	s.replaceShow(f.viewers[id], show)
	s.sizer.shown(f.viewers[id], show)
	s.showChanged()
	return nil
}

func (s *Server) leave(c *conn, id wire.ViewerID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if f := c.follower; f != nil && f.viewers[id] != nil {
		s.dropViewer(f, id)
		s.showChanged()
	}
}

// Hide takes a session from every viewer, and then off the list. See [registry.Registry.Hide].
func (s *Server) Hide(id wire.ID) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	hidden, err := s.registry.Find(id)
	if err != nil {
		return err
	}
	for c := range s.conns {
		if c.follower == nil {
			continue
		}
		for _, v := range c.follower.viewers {
			hidden.Leave(v)
			v.show.Panes = slices.DeleteFunc(slices.Clone(v.show.Panes), func(pane wire.Pane) bool { return pane.ID == id })
		}
	}
	return s.registry.Hide(id)
}

// dropViewer, replaceShow and showChanged are called with mu held.
func (s *Server) dropViewer(f *follower, id wire.ViewerID) {
	s.replaceShow(f.viewers[id], wire.Show{})
	s.sizer.left(f.viewers[id])
	delete(f.viewers, id)
}

func (s *Server) replaceShow(v *viewer, show wire.Show) {
	for _, pane := range v.show.Panes {
		if hidden, err := s.registry.Find(pane.ID); err == nil && !shows(show.Panes, pane.ID) {
			hidden.Leave(v)
		}
	}
	v.show = show
	for _, pane := range show.Panes {
		if shown, err := s.registry.Find(pane.ID); err == nil {
			shown.View(v, session.Viewing{
				Size: paneSize(show, pane.Cols, pane.Rows), Focused: v.focuses(pane.ID),
				Role: show.Role, Claim: show.Claim, Credits: show.Credits, Legacy: !v.conn.peer.Can(wire.Viewers),
			})
		}
	}
}

func (s *Server) showChanged() {
	close(s.shown)
	s.shown = make(chan struct{})
}

func (v *viewer) focuses(id wire.ID) bool {
	return v.show.Keyboard && v.show.Selected == id && v.show.Role != wire.Passive
}

func (f *follower) focuses(id wire.ID) bool {
	for _, v := range f.viewers {
		if v.focuses(id) {
			return true
		}
	}
	return false
}

func (f *follower) selects(id wire.ID) bool {
	for _, v := range f.viewers {
		if v.show.Selected == id && v.show.Role != wire.Passive {
			return true
		}
	}
	return false
}
