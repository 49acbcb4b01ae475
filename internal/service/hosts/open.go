package hosts

import (
	"fmt"
	"path"
	"strings"

	"boringterminal/internal/limits"
	"boringterminal/internal/safetext"
	"boringterminal/internal/wire"
)

// fromHome returns the absolute form of a folder, as one would name it just after logging in.
func fromHome(home, dir string) string {
	if dir == "" || path.IsAbs(dir) {
		return dir
	}
	if dir == "~" || strings.HasPrefix(dir, "~/") {
		dir = dir[1:]
	}
	return path.Join(home, dir)
}

// Opened is a session that a host has started.
type Opened struct {
	ID wire.ID
	// Group is the one that its worktree asks for, and Notice what its opener should hear.
	Group, Notice string
}

func (h *host) open(open wire.Open) (Opened, error) {
	far := open
	far.Host, far.Env, far.Limits = "", nil, limits.Set{}
	far.Beside, far.Placement, far.Focus, far.IfEmpty = 0, wire.Placement{}, false, false
	h.mu.Lock()
	l, hello := h.link, h.hello
	if machine := h.login.Host; machine != nil {
		far.Env, far.Cwd = machine.Env, fromHome(machine.Home, open.Cwd)
	}
	for _, p := range h.proxies {
		if p.id == open.Beside {
			far.Beside = p.farID
		}
	}
	h.mu.Unlock()
	request := wire.Request{Op: wire.OpOpen, Open: &far}
	switch {
	case l == nil:
		return Opened{}, unreachable(h.name, "so nothing was opened")
	case hello.Protocol != 0 && !hello.Can(request.Needs()):
		return Opened{}, h.explain(skewError{hello})
	}

	reply, err := l.ask(request, patienceFor(&request))
	if err == nil {
		_, err = l.ask(wire.Request{Op: wire.OpSync}, callPatience)
	}
	if err != nil {
		return Opened{}, h.explain(err)
	}
	p := h.proxyOf(reply.ID)
	if p == nil {
		return Opened{}, fmt.Errorf("%s closed the new session at once, or the list here is full", h.name)
	}
	if open.Worktree == "" { // where else it goes is decided here
		reply.Group = ""
	}
	notice := safetext.Escape(string(reply.Text[:min(len(reply.Text), keptString)]))
	return Opened{p.id, reply.Group, notice}, nil
}
