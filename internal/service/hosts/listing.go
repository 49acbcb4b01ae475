package hosts

import (
	"cmp"
	"maps"
	"path"
	"reflect"
	"slices"

	"boringterminal/internal/remote"
	"boringterminal/internal/session"
	"boringterminal/internal/wire"
)

// The methods here keep the registry in step with a host. Those that call it need listing held.

var errTooMany = broken("over %d sessions", wire.MaxSessions)

func (h *host) proxyOf(farID wire.ID) *proxy {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.proxies[farID]
}

func (h *host) listed() []*proxy {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.SortedFunc(maps.Values(h.proxies), func(a, b *proxy) int { return cmp.Compare(a.id, b.id) })
}

// relist makes the host's sessions those in order, and returns how many changes that took.
func (h *host) relist(order []wire.ID, changed map[wire.ID]wire.Session) (changes int, err error) {
	if h.ctx.Err() != nil {
		return 0, nil
	}
	present := map[wire.ID]bool{}
	var added []wire.Session
	for _, farID := range order {
		far, isChanged := changed[farID]
		p := h.proxyOf(farID)
		switch {
		case p != nil && isChanged:
			h.mu.Lock()
			p.far = far
			h.mu.Unlock()
			h.publish(p)
		case isChanged:
			added = append(added, far)
		}
		present[farID] = p != nil
	}
	for _, p := range h.listed() {
		if !present[p.farID] {
			h.unlist(p)
			changes++
		}
	}
	if len(added) == 0 {
		return changes + len(changed), nil
	}

	if len(h.listed())+len(added) > wire.MaxSessions {
		return 0, errTooMany
	}
	// This machine's own sessions always have room.
	added = added[:min(len(added), max(wire.MaxListed-wire.MaxSessions-len(h.set.registry.Layout().Order()), 0))]
	first := h.set.service.NewIDs(len(added))
	for i, far := range added {
		h.list(&proxy{host: h, id: first + wire.ID(i), farID: far.ID, far: far})
	}
	return changes + len(changed), nil
}

func (h *host) list(p *proxy) {
	at := h.placement()
	h.mu.Lock()
	h.proxies[p.farID] = p
	p.published = p.summary()
	h.mu.Unlock()
	_ = h.set.registry.Add(p, p.published, at) // where it cannot go there, it goes last
}

// placement is below the last of the host's rows that is in no group.
func (h *host) placement() (at wire.Placement) {
	for _, e := range h.set.registry.Entries() {
		if s := e.Summary; (s.ID == h.row || s.Host == h.name) && s.Group == "" {
			at.After = s.ID
		}
	}
	return at
}

func (h *host) unlist(p *proxy) {
	h.mu.Lock()
	delete(h.proxies, p.farID)
	for _, v := range h.viewings {
		if v.proxy == p {
			h.endViewing(v)
		}
	}
	h.mu.Unlock()
	_ = h.set.registry.Remove(p.id) // only this removes it
	h.failWaits(p, session.Missing(p.id))
}

func (h *host) publish(p *proxy) {
	h.mu.Lock()
	summary := p.summary()
	isNew := !reflect.DeepEqual(summary, p.published)
	p.published = summary
	h.mu.Unlock()
	if isNew {
		h.set.registry.Update(summary)
	}
}

// publishAll follows a change to the link.
func (h *host) publishAll() {
	h.mu.Lock()
	status := h.status
	h.mu.Unlock()
	h.set.registry.SetLink(h.row, status)
	for _, p := range h.listed() {
		h.publish(p)
	}
}

// publishSoon is for a caller that may not call the registry.
func (h *host) publishSoon(p *proxy) {
	go func() {
		h.listing.Lock()
		defer h.listing.Unlock()
		h.publish(p)
	}()
}

// summary returns the far one as this machine lists it. The caller holds the host's mu.
func (p *proxy) summary() wire.Session { return p.localize(p.far) }

func (p *proxy) localize(far wire.Session) wire.Session {
	h := p.host
	far.ID, far.Host, far.Link = p.id, h.name, wire.Link{}
	far.CwdHost = cmp.Or(far.CwdHost, h.name) // so that nothing takes its folder for one here
	far.Title = cmp.Or(far.Title, path.Base(far.Cwd))
	far.Unreachable, far.Focused = h.link == nil, p.focused()
	return far
}

// upgraded follows an upgrade of the host's service, which starts every picture again.
func (h *host) upgraded(hello wire.Hello) {
	h.listing.Lock()
	defer h.listing.Unlock()
	h.mu.Lock()
	h.hello, h.status.Version = hello, remote.Line(hello.Version)
	if h.link != nil {
		h.showAgain()
	}
	h.mu.Unlock()
	h.publishAll()
}

// receiveClipboard takes a write only from the session that the user is typing in.
func (h *host) receiveClipboard(clipboard wire.Clipboard) {
	h.mu.Lock()
	p := h.proxies[clipboard.ID]
	allowed := p != nil && p.focused()
	h.mu.Unlock()
	if allowed {
		clipboard.ID = p.id
		h.set.service.Clipboard(clipboard)
	}
}
