package hosts

import (
	"maps"
	"time"

	"boringterminal/internal/session"
	"boringterminal/internal/wire"
)

// sizesDelay gathers the sizes of all of a host's sessions, which come one by one.
const sizesDelay = 20 * time.Millisecond

// sizes are those that a host's sessions should have while hidden.
type sizes struct {
	byID map[wire.ID]session.Size // by their ids there
	due  bool
}

// Follow implements registry.Session.
func (p *proxy) Follow(size session.Size) {
	h := p.host
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.sizes.byID[p.farID] == size && p.far.Cols == size.Cols && p.far.Rows == size.Rows {
		return
	}
	if h.sizes.byID == nil {
		h.sizes.byID = map[wire.ID]session.Size{}
	}
	h.sizes.byID[p.farID] = size
	if !h.sizes.due {
		h.sizes.due = true
		time.AfterFunc(sizesDelay, func() {
			h.mu.Lock()
			defer h.mu.Unlock()
			h.sendSizes()
		})
	}
}

// sendSizes speaks as viewer 0, which shows nothing. The largest size stands for the window's area.
func (h *host) sendSizes() {
	h.sizes.due = false
	maps.DeleteFunc(h.sizes.byID, func(farID wire.ID, _ session.Size) bool { return h.proxies[farID] == nil })
	var show wire.Show
	for farID, p := range h.proxies {
		size, given := h.sizes.byID[farID]
		if !given { // or the host would give it the area, which may be only a pane's
			size = session.Size{Cols: p.far.Cols, Rows: p.far.Rows}
		}
		show.Hidden = append(show.Hidden, wire.Pane{ID: farID, Cols: size.Cols, Rows: size.Rows})
		if size.Cols*size.Rows > show.Cols*show.Rows {
			show.Cols, show.Rows, show.CellWidth, show.CellHeight = size.Cols, size.Rows, size.CellWidth, size.CellHeight
		}
	}
	if h.link != nil && len(h.sizes.byID) > 0 {
		_ = h.link.post(wire.Request{Op: wire.OpShow, Show: &show})
	}
}
