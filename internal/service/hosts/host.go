package hosts

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"boringterminal/internal/remote"
	"boringterminal/internal/wire"
)

// A host is one other machine.
type host struct {
	set    *Set
	name   string
	row    wire.ID
	token  string
	relay  Relay
	ctx    context.Context // ends when it is removed
	cancel func()
	wake   chan struct{} // there may be reason to connect

	// listing is held while the registry is told of its sessions, so that it hears in order.
	listing sync.Mutex

	mu       sync.Mutex
	wanted   wire.Host
	trial    bool
	status   wire.Link
	awaiting map[*func(error)]bool
	login    login

	link      *link // nil while it is unreachable
	hello     wire.Hello
	roundTrip time.Duration

	proxies    map[wire.ID]*proxy // by their ids there
	viewings   map[wire.ViewerID]*viewing
	lastViewer wire.ViewerID
	waits      map[*wait]bool
	sizes      sizes
	search     search
}

func (h *host) current() *link {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.link
}

func (h *host) newLink() *link {
	l := newLink()
	_ = l.post(wire.Request{Op: wire.OpLink, Text: h.token}) // an empty queue has room
	return l
}

func (h *host) await(done func(error)) (cancel func()) {
	h.mu.Lock()
	status := h.status
	waiting := status.State == wire.Connecting || status.State == wire.Retrying
	if waiting {
		h.awaiting[&done] = true
	}
	h.mu.Unlock()
	if status.State == wire.Failed {
		done(errors.New(status.Error))
	} else if !waiting {
		done(nil)
	}
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.awaiting, &done)
	}
}

func (h *host) answerAwaiting(err error) {
	h.mu.Lock()
	awaiting := slices.Collect(maps.Keys(h.awaiting))
	clear(h.awaiting)
	h.mu.Unlock()
	for _, done := range awaiting {
		(*done)(err)
	}
}

// gain makes l the link, once the host's sessions are listed. The caller holds listing.
func (h *host) gain(l *link) {
	if theme := h.set.service.Theme(); theme != nil {
		_ = l.post(wire.Request{Op: wire.OpTheme, Theme: theme}) // a link that fails is noticed by its reader
	}
	h.mu.Lock()
	h.status = wire.Link{Name: h.name, State: wire.Connected, Version: remote.Line(h.hello.Version)}
	h.trial = false
	if h.link != l {
		h.link = l
		h.showAgain()
		h.waitAgain()
		h.sendSizes()
	}
	h.mu.Unlock()
	h.publishAll()
	h.set.service.HostsChanged()
	h.answerAwaiting(nil)
}

// setState says that the host is not connected. With a cause, an attempt has failed, which is the
// end of a host that has never connected.
func (h *host) setState(state wire.LinkState, cause error) {
	var failure error
	if cause != nil {
		failure = fmt.Errorf("%s: %s", h.name, remote.Line(cause.Error()))
	}
	h.listing.Lock()
	h.mu.Lock()
	removed, refused := h.ctx.Err() != nil, h.trial && failure != nil
	if !removed {
		h.link, h.status.State = nil, state
	}
	if !removed && failure != nil {
		h.status.Error = failure.Error()
	}
	h.mu.Unlock()
	h.publishAll()
	h.listing.Unlock()
	if removed || failure == nil {
		return
	}

	if refused || state == wire.Failed {
		h.set.service.Notice(wire.Notice{Text: failure.Error()})
	}
	if refused {
		h.set.refuse(h, failure)
	}
	h.answerAwaiting(failure)
}

// stop ends the link for good, and takes the host's rows off the list.
func (h *host) stop(why error) {
	h.cancel()
	h.listing.Lock()
	defer h.listing.Unlock()
	h.mu.Lock()
	h.link, h.status.State, h.status.Error = nil, wire.Failed, why.Error()
	h.mu.Unlock()
	for _, p := range h.listed() {
		h.unlist(p)
	}
	h.set.service.CloseRelay(h.row)
	h.answerAwaiting(why)
}
