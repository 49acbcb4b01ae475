//go:build linux

package main

import (
	"fmt"
	"os"
	"time"

	"boringterminal/internal/testbed"
	"boringterminal/internal/testbed/sshd"
)

const hostName = "box"

// A host is another machine and the link to it. Each way of cutting that
// waits for the link to come back unasked, and then checks the numbered lines.
type host struct {
	t         testbed.T
	near, far *testbed.Instance
	server    *sshd.Server
	counter   *counter
	// row is the host's own session; relay and service are process ids.
	row, relay, service int
	// logins is how many there had been when the link last came back.
	logins int
}

// newHost has the program install itself on a bare machine, so that runs the static build if there is one.
func newHost(t testbed.T, near *testbed.Instance) *host {
	h := &host{t: t, near: near, far: testbed.NewInstanceOf(t, near.Binary)}
	h.server = sshd.New(t, hostName, h.far, sshd.Options{Trip: 20 * time.Millisecond, Rate: 100e6 / 8})
	t.Cleanup(func() { near.Try("host", "remove", hostName) }) // or it would start the far service again
	near.Run(append([]string{"host", "add", hostName, "--install", "--"}, h.server.Command()...)...)
	h.row, h.service, h.logins = near.Host(hostName).ID, h.far.ServicePid(), h.server.Logins()
	h.relay = near.Session(h.row).Pid
	installed, err := os.Readlink(fmt.Sprintf("/proc/%d/exe", h.service))
	if err != nil {
		t.Fatalf("the host's service: %v", err)
	}
	h.far.Binary = installed
	h.counter = newCounter(t, near)
	return h
}

// drop ends the connection at once, and lets no other be made until meanwhile returns.
func (h *host) drop(meanwhile func()) {
	h.checkSteady()
	h.server.Cut()
	h.server.Drop()
	h.awaitDown(func() {})
	meanwhile()
	h.mend()
}

// silence stops the packets until the link is given up, as a sleep does.
func (h *host) silence(meanwhile func()) {
	h.checkSteady()
	h.server.Cut()
	h.awaitDown(meanwhile)
	h.mend()
}

// stall stops the packets for too short a time to cost the connection.
func (h *host) stall() {
	h.server.Cut()
	time.Sleep(time.Second)
	h.server.Mend()
	h.awaitUp()
}

func (h *host) upgrade() {
	h.far.Run("service", "upgrade")
	h.awaitUp()
}

func (h *host) state() string { return h.near.Host(hostName).State }

func (h *host) awaitDown(meanwhile func()) {
	testbed.Await(h.t, "the cut link's state", "retrying", func() string { meanwhile(); return h.state() })
}

func (h *host) mend() {
	h.server.Mend()
	h.awaitConnected()
	h.logins = h.server.Logins()
	h.counter.check()
}

func (h *host) awaitConnected() { testbed.Await(h.t, "the link's state", "connected", h.state) }

// awaitUp expects lines to come again, with no new login.
func (h *host) awaitUp() {
	h.awaitConnected()
	h.counter.check()
	h.checkSteady()
}

// checkSteady fails if the link has died by itself, as it would with a crash of its far end.
func (h *host) checkSteady() {
	if h.server.Logins() != h.logins {
		h.t.Fatalf("the link was lost without a cut; its row shows:\n%s", h.near.Text(h.row))
	}
}
