package hosts

import (
	"maps"
	"slices"
	"time"

	"boringterminal/internal/session"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

const (
	// A far session gets a credit for each creditTime of the round trip, so that a flood stays fluid,
	// but few enough that an echo never waits behind many frames.
	creditTime = 25 * time.Millisecond
	maxCredits = 8
	// maxPicture bounds what is kept of a session that nobody views.
	maxPicture = 512 << 10
	// maxUnread bounds the pixels given to a viewer since its last credit.
	maxUnread = 2 * maxFrame
	// maxBacklog does so for the rest of its frames, since each new link or upgrade renews the host's credits.
	maxBacklog = 64 << 20
)

// A viewing is one viewer's of one far session. On the host it is a viewer of its own, with a number
// that is never used again, so that a frame left over from another is known.
type viewing struct {
	proxy  *proxy
	to     session.Viewer
	how    session.Viewing
	number wire.ViewerID

	credits int // that the host was given at first
	allowed int // how many frames it may now send
	spare   int // credits still to come for frames that were not the host's
	unread  int // bytes of pixels
	backlog int // bytes of frame data
	picture *picture
}

// viewingBy and focused need the host's mu held.
func (p *proxy) viewingBy(from session.Viewer) *viewing {
	for _, v := range p.host.viewings {
		if v.proxy == p && v.to == from {
			return v
		}
	}
	return nil
}

func (p *proxy) focused() bool {
	for _, v := range p.host.viewings {
		if v.proxy == p && v.how.Focused && v.how.Role != wire.Passive {
			return true
		}
	}
	return false
}

// View implements registry.Session. The last picture shows at once, until the present one comes.
func (p *proxy) View(to session.Viewer, how session.Viewing) {
	if how.Legacy { // it cannot read the host's frames
		return
	}
	h := p.host
	h.mu.Lock()
	defer h.mu.Unlock()
	v, wasFocused := p.viewingBy(to), p.focused()
	switch {
	case v == nil:
		v = &viewing{proxy: p, to: to, how: how}
		h.beginViewing(v)
		if p.picture != nil {
			v.deliverOwn(wire.Frame{First: true, Data: p.picture})
		}
	case v.how != how || how.Claim:
		v.how = how
		h.show(v)
	}
	if p.focused() != wasFocused {
		h.publishSoon(p)
	}
}

// Leave implements registry.Session.
func (p *proxy) Leave(to session.Viewer) {
	h := p.host
	h.mu.Lock()
	defer h.mu.Unlock()
	v := p.viewingBy(to)
	if v == nil {
		return
	}
	h.endViewing(v)
	h.publishSoon(p)
	go p.keep(v.picture)
}

func (p *proxy) keep(last *picture) {
	if data := last.whole(); len(data) > 0 && len(data) <= maxPicture {
		p.host.mu.Lock()
		defer p.host.mu.Unlock()
		p.picture = data
	}
}

// From here to receiveFrame, all need mu held. A post that fails has found the link ended or hopelessly behind.

func (h *host) beginViewing(v *viewing) {
	h.lastViewer++
	v.number, v.picture = h.lastViewer, &picture{}
	v.credits = min(wire.Credits+int(h.roundTrip/creditTime), maxCredits)
	v.allowed = v.credits
	h.viewings[v.number] = v
	h.show(v)
}

func (h *host) endViewing(v *viewing) {
	delete(h.viewings, v.number)
	if h.link != nil {
		_ = h.link.post(wire.Request{Op: wire.OpLeave, Viewer: v.number})
	}
}

func (h *host) show(v *viewing) {
	if h.link == nil {
		return
	}
	farID, size := v.proxy.farID, v.how.Size
	_ = h.link.post(wire.Request{Op: wire.OpShow, Viewer: v.number, Show: &wire.Show{
		Panes: []wire.Pane{{ID: farID, Cols: size.Cols, Rows: size.Rows}}, Selected: farID, Keyboard: v.how.Focused,
		CellWidth: size.CellWidth, CellHeight: size.CellHeight, Role: v.how.Role, Claim: v.how.Claim, Credits: v.credits,
	}})
}

// showAgain starts every viewing afresh.
func (h *host) showAgain() {
	for _, v := range slices.Collect(maps.Values(h.viewings)) {
		h.endViewing(v)
		go v.proxy.keep(v.picture)
		h.beginViewing(&viewing{proxy: v.proxy, to: v.to, how: v.how, spare: v.spare + v.credits - min(v.allowed, v.credits), unread: v.unread, backlog: v.backlog})
	}
}

// deliver gives the viewer a frame, less any images that it has no room for.
func (v *viewing) deliver(frame wire.Frame) {
	frame.Images = slices.DeleteFunc(frame.Images, func(m view.Image) bool {
		v.unread += len(m.Pixels.Pix)
		return v.unread > maxUnread
	})
	frame.ID, frame.Viewer = v.proxy.id, 0
	v.to.Frame(frame)
}

// deliverOwn is for a frame whose credit is not the host's.
func (v *viewing) deliverOwn(frame wire.Frame) {
	v.spare++
	v.deliver(frame)
}

func (h *host) viewed() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.lastViewer > 0
}

func (h *host) viewing(number wire.ViewerID) (v *viewing, known bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.viewings[number], 0 < number && number <= h.lastViewer
}

// receiveFrame checks a frame as a window would, so that no window meets a damaged one.
func (h *host) receiveFrame(frame wire.Frame) error {
	v, known := h.viewing(frame.Viewer)
	switch {
	case !known || v != nil && frame.ID != v.proxy.farID:
		return broken("a frame that was not asked for")
	case v == nil:
		return nil
	}
	if err := v.picture.apply(frame); err != nil {
		return broken("%v", err)
	}
	if err := h.passOn(v, frame); err != nil {
		return err
	}
	v.picture.delivered()
	return nil
}

func (h *host) passOn(v *viewing, frame wire.Frame) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if v.allowed == 0 {
		return broken("more frames than were asked for")
	}
	if v.backlog > maxBacklog {
		return broken("over %d MiB of frames that have not been read", maxBacklog>>20)
	}
	v.allowed, v.backlog = v.allowed-1, v.backlog+len(frame.Data)
	if h.viewings[v.number] == v {
		v.deliver(frame)
	}
	return nil
}

// receiveImages takes pixels that have come apart from their frame.
func (h *host) receiveImages(frame wire.Frame) {
	v, _ := h.viewing(frame.Viewer)
	if v == nil {
		return
	}
	images := v.picture.awaited(frame.Images)
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(images) > 0 && h.viewings[v.number] == v {
		v.deliverOwn(wire.Frame{Images: images})
	}
}

func (h *host) credit(p *proxy, from session.Viewer) {
	h.mu.Lock()
	defer h.mu.Unlock()
	v := p.viewingBy(from)
	if v == nil {
		return
	}
	v.unread, v.backlog = 0, 0
	switch {
	case v.spare > 0:
		v.spare--
	case h.link != nil && v.allowed < v.credits:
		v.allowed++
		_ = h.link.post(wire.Request{Op: wire.OpCredit, ID: p.farID, Viewer: v.number})
	}
}
