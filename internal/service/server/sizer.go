package server

import (
	"image"
	"sync"
	"time"

	"boringterminal/internal/layout"
	"boringterminal/internal/service/registry"
	"boringterminal/internal/session"
	"boringterminal/internal/wire"
)

// refitDelay lets a drag end before hidden sessions reflow and their programs redraw.
const refitDelay = 150 * time.Millisecond

// A sizer gives hidden sessions the size that they will have when shown, so that they wrap rightly meanwhile.
// Of several windows it follows one until that closes, since every change makes every hidden program redraw.
type sizer struct {
	registry *registry.Registry

	mu     sync.Mutex
	timer  *time.Timer
	leader *viewer // nil once it has gone
	// area is the leader's terminal area, or was. Until one has given it, only the panes of splits are resized.
	area  session.Size
	given bool
	panes map[wire.ID]session.Size // of hidden splits, by the leader's word
	split map[wire.ID]bool         // the sessions that were in a split at the last refit
}

func newSizer(sessions *registry.Registry) *sizer {
	z := &sizer{registry: sessions, area: session.DefaultSize}
	sessions.Subscribe(z)
	return z
}

func (z *sizer) shown(v *viewer, show wire.Show) {
	z.mu.Lock()
	defer z.mu.Unlock()
	z.schedule() // what it has just hidden may have been at its size
	leads := z.leader == nil || z.leader == v
	if !leads || show.Role != wire.Sizing || show.Cols <= 0 || show.Rows <= 0 {
		return
	}
	z.leader, z.area, z.given = v, paneSize(show, show.Cols, show.Rows), true
	z.panes = map[wire.ID]session.Size{}
	for _, pane := range append(show.Hidden, show.Panes...) {
		z.panes[pane.ID] = paneSize(show, pane.Cols, pane.Rows)
	}
}

func (z *sizer) left(v *viewer) {
	z.mu.Lock()
	defer z.mu.Unlock()
	if z.leader == v {
		z.leader = nil
	}
	z.schedule()
}

func (z *sizer) schedule() {
	if z.timer == nil {
		z.timer = time.AfterFunc(refitDelay, z.refit)
	}
	z.timer.Reset(refitDelay)
}

// Changed implements registry.Subscriber.
func (*sizer) Changed(wire.Change, wire.Session) {}

// Rearranged implements registry.Subscriber.
func (z *sizer) Rearranged() {
	z.mu.Lock()
	defer z.mu.Unlock()
	if z.leader == nil { // a window would say what has changed
		z.panes = nil
		z.schedule()
	}
}

func (z *sizer) refit() {
	z.registry.Read(func(entries []registry.Entry, arranged *layout.Layout) {
		z.mu.Lock()
		defer z.mu.Unlock()
		split := map[wire.ID]bool{}
		for _, e := range entries {
			id := e.Summary.ID
			split[id] = arranged.SplitOf(id) != nil
			if z.given || split[id] || z.split[id] {
				e.Follow(z.size(id, arranged))
			}
		}
		z.split = split
	})
}

// size returns a session's share of the area. The caller holds mu.
func (z *sizer) size(id wire.ID, arranged *layout.Layout) session.Size {
	if size, told := z.panes[id]; told {
		return size
	}
	size := z.area
	if split := arranged.SplitOf(id); split != nil {
		for _, pane := range split.Root.Place(layout.Space{Area: image.Rect(0, 0, size.Cols, size.Rows), Gap: 1}) {
			if pane.ID == id {
				size.Cols, size.Rows = pane.Rect.Dx(), pane.Rect.Dy()
			}
		}
	}
	return size.Clamped()
}

func (z *sizer) sizeFor(id wire.ID, at wire.Placement) session.Size {
	arranged := z.registry.Layout().Clone()
	_ = arranged.Add(id, at) // where it cannot go, it has the whole area
	z.mu.Lock()
	defer z.mu.Unlock()
	return z.size(id, arranged)
}

func (z *sizer) lastArea() session.Size {
	z.mu.Lock()
	defer z.mu.Unlock()
	return z.area
}

func (z *sizer) restore(area session.Size) {
	z.mu.Lock()
	defer z.mu.Unlock()
	z.area = area.Clamped()
}
