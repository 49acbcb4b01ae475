package service

import (
	"fmt"
	"os"

	"boringterminal/internal/remote"
	"boringterminal/internal/service/hosts"
	"boringterminal/internal/wire"
)

// relays is the service as its hosts see it.
type relays struct{ *Service }

func (r relays) Relay(name string) hosts.Relay      { return remote.LinkTo(r.dirs, name) }
func (r relays) CloseRelay(row wire.ID)             { _ = r.closeLocal(row) } // it may never have started
func (r relays) Theme() *wire.Theme                 { return r.server.Theme() }
func (r relays) Notice(notice wire.Notice)          { r.server.Notice(notice) }
func (r relays) Clipboard(clipboard wire.Clipboard) { r.server.Clipboard(clipboard) }
func (r relays) HostsChanged()                      { r.saver.listChanged() }

func (r relays) NewIDs(count int) wire.ID {
	l := r.launcher
	l.mu.Lock()
	defer l.mu.Unlock()
	first := l.registry.NextID()
	l.reserve(first + wire.ID(count) - 1)
	return first
}

func (r relays) StartRelay(row wire.ID, host wire.Host, replace bool) (wire.ID, error) {
	listed, missing := r.registry.Summary(row)
	if missing == nil && listed.State != wire.Exited && !replace {
		return row, nil
	}
	self, err := os.Executable()
	if err != nil {
		return 0, fmt.Errorf("cannot start the link to %s: %w", host.Name, err)
	}
	request := wire.Open{Name: host.Name, Env: host.Env, Command: append([]string{self}, remote.RelayArgs(host.Name, host.Install, host.Command)...)}
	if request.Env == nil {
		request.Env = os.Environ()
	}
	dir := firstFolder()
	if relay := findLocal(r.registry, row); relay != nil {
		relay.End() // first, since both would want the same socket
		return row, r.launcher.relaunch(relay, request, dir)
	}
	return r.launcher.openIn(dir, request, opening{id: row, link: wire.Link{Name: host.Name, State: wire.Connecting}})
}
