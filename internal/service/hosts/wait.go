package hosts

import (
	"errors"

	"boringterminal/internal/wire"
)

// A wait is a `wait` on a far session. It outlasts the link, and is made again of the next.
type wait struct {
	proxy  *proxy
	until  []wire.State
	answer func(wire.Reply, error)
	cancel func() // nil while no link has it
}

func (h *host) wait(p *proxy, until []wire.State, answer func(wire.Reply, error)) (cancel func()) {
	w := &wait{proxy: p, until: until, answer: answer}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.waits[w] = true
	if h.link != nil {
		h.sendWait(w)
	}
	return func() {
		if h.endWait(w) && w.cancel != nil {
			w.cancel()
		}
	}
}

// endWait reports whether the wait still stood.
func (h *host) endWait(w *wait) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	stood := h.waits[w]
	delete(h.waits, w)
	return stood
}

// waitAgain and sendWait need mu held, and a link.
func (h *host) waitAgain() {
	for w := range h.waits {
		h.sendWait(w)
	}
}

func (h *host) sendWait(w *wait) {
	l := h.link
	var err error
	w.cancel, err = l.call(wire.Request{Op: wire.OpWait, ID: w.proxy.farID, Until: w.until}, 0, func(reply wire.Reply, err error) {
		h.waitEnded(l, w, reply, err)
	})
	if err != nil {
		go h.waitEnded(l, w, wire.Reply{}, err)
	}
}

func (h *host) waitEnded(l *link, w *wait, far wire.Reply, err error) {
	if errors.Is(err, wire.ErrUnreachable) || !h.endWait(w) {
		return
	}
	if err == nil && len(far.Sessions) != 1 {
		err = errors.New("it answered a wait without its session")
	}
	if err != nil {
		w.answer(wire.Reply{}, w.proxy.explain(err))
		return
	}
	answer := func(wire.Reply, error) {
		h.mu.Lock()
		summary := w.proxy.localize(far.Sessions[0])
		h.mu.Unlock()
		summary.Group = h.set.registry.Layout().GroupName(summary.ID)
		w.answer(wire.Reply{Sessions: []wire.Session{summary}}, nil)
	}
	// So that a `list` which follows agrees.
	if _, err := l.call(wire.Request{Op: wire.OpSync}, callPatience, answer); err != nil {
		answer(wire.Reply{}, nil)
	}
}

func (h *host) failWaits(p *proxy, err error) {
	var failed []*wait
	h.mu.Lock()
	for w := range h.waits {
		if w.proxy == p {
			delete(h.waits, w)
			failed = append(failed, w)
		}
	}
	h.mu.Unlock()
	for _, w := range failed {
		w.answer(wire.Reply{}, err)
	}
}
