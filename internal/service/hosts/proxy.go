package hosts

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"boringterminal/internal/input"
	"boringterminal/internal/safetext"
	"boringterminal/internal/session"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// A proxy is a session on a host, as the registry lists it. The host's mu guards it.
type proxy struct {
	host      *host
	id, farID wire.ID
	far       wire.Session // as the host last gave it
	published wire.Session // guarded by listing too

	picture   []byte    // frame data of what was last shown, or nil
	droppedAt time.Time // when the user was last told that input was dropped
}

// droppedRest keeps a sentence typed at an unreachable session from being a notice for each letter.
const droppedRest = 2 * time.Second

// Handle implements registry.Session. It also takes OpClose, OpResume and OpRemoveWorktree.
func (p *proxy) Handle(r *wire.Request, from session.Viewer, answer func(wire.Reply, error)) (cancel func()) {
	h := p.host
	switch r.Op {
	case wire.OpWait:
		return h.wait(p, r.Until, answer)
	case wire.OpCredit:
		h.credit(p, from)
		answer(wire.Reply{}, nil)
		return nil
	}
	far := *r
	far.ID, far.Viewer, far.Undoable = p.farID, 0, false
	h.mu.Lock()
	l := h.link
	if v := p.viewingBy(from); v != nil {
		far.Viewer = v.number
	}
	h.mu.Unlock()

	var err error
	switch {
	case l == nil:
		err = p.refuse(r)
	case r.Seq == 0 && isInput(r.Op):
		err = p.explain(l.post(far))
	default:
		if _, err = l.call(far, patienceFor(&far), p.afterSync(l, r.Op, answer)); err == nil {
			return nil
		}
		err = p.explain(err)
	}
	answer(wire.Reply{}, err)
	return nil
}

func isInput(op wire.Op) bool {
	return op == wire.OpKey || op == wire.OpMouse || op == wire.OpPaste || op == wire.OpWrite
}

// worktreePatience outlasts the far service's own.
const worktreePatience = 11 * time.Minute

func patienceFor(r *wire.Request) time.Duration {
	if r.Needs() == wire.Worktrees {
		return worktreePatience
	}
	return callPatience
}

// refuse returns the error for a request that finds the link down, or nil if that is not worth saying.
func (p *proxy) refuse(r *wire.Request) error {
	h := p.host
	if r.Seq != 0 || r.Op == wire.OpClose {
		return unreachable(h.name, "so nothing was done")
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	typed := r.Op == wire.OpPaste || r.Op == wire.OpWrite || r.Op == wire.OpKey && input.Key(*r.Key).Types()
	if !typed || time.Since(p.droppedAt) < droppedRest {
		return nil
	}
	p.droppedAt = time.Now()
	return unreachable(h.name, "so what you typed was dropped")
}

// afterSync passes a reply on. If the request changed the list, it first brings that up to date,
// so that a `list` which follows agrees without waiting for the host itself.
func (p *proxy) afterSync(l *link, op wire.Op, answer func(wire.Reply, error)) func(wire.Reply, error) {
	return func(far wire.Reply, err error) {
		reply := wire.Reply{Text: plainAnswer(far.Text, op)}
		if err == nil && op != wire.OpGet && op != wire.OpCommand {
			synced := func(wire.Reply, error) { answer(reply, nil) } // it was done, whatever has become of the link
			if _, err := l.call(wire.Request{Op: wire.OpSync, ID: p.farID}, callPatience, synced); err == nil {
				return
			}
		}
		answer(reply, p.explain(err))
	}
}

// plainAnswer is plainText, but keeps the mark with which a command may say that an output was cut.
func plainAnswer(answer []byte, op wire.Op) []byte {
	text := string(answer)
	if op == wire.OpCommand {
		text, _ = view.ParseOutput(text)
	}
	return append(answer[:len(answer)-len(text)], plainText(text)...)
}

var sessionNumber = regexp.MustCompile(`\b(session|get|resume) \d+\b`)

// translate puts the session's id here in the place of its id there.
func (p *proxy) translate(text string) string {
	return sessionNumber.ReplaceAllStringFunc(text, func(phrase string) string {
		word := sessionNumber.FindStringSubmatch(phrase)[1]
		if phrase != word+" "+strconv.FormatUint(uint64(p.farID), 10) {
			return phrase
		}
		return fmt.Sprint(word, " ", p.id)
	})
}

func (p *proxy) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, wire.ErrNoSession):
		return session.Missing(p.id)
	case errors.Is(err, wire.ErrUnreachable):
		return p.host.explain(err)
	}
	return p.host.explain(errors.New(p.translate(err.Error())))
}

// explain names the host in its error, and keeps that text.
func (h *host) explain(err error) error {
	if errors.Is(err, wire.ErrUnreachable) {
		return unreachable(h.name, "and may not have got that")
	}
	return fmt.Errorf("%s: %s", h.name, safetext.Escape(err.Error()))
}

// Publish implements registry.Session. The last word from the host stands.
func (p *proxy) Publish(done func()) { done() }
