//go:build linux

package e2e

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/godbus/dbus/v5"

	"boringterminal/internal/testbed"
)

// A logind is a stand-in that counts inhibitor locks. As in the real one, a lock is the writing end of a pipe.
type logind struct {
	t     *testing.T
	locks atomic.Int64
	sent  chan *os.File // our own copies of those ends
}

func newLogind(t *testing.T, bus *testbed.Bus) *logind {
	l, conn := &logind{t: t, sent: make(chan *os.File, 64)}, bus.Connect()
	err := conn.Export(l, "/org/freedesktop/login1", "org.freedesktop.login1.Manager")
	if err == nil {
		_, err = conn.RequestName("org.freedesktop.login1", dbus.NameFlagDoNotQueue)
	}
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func (l *logind) Inhibit(what, who, _, mode string) (dbus.UnixFD, *dbus.Error) {
	if what != "idle" || who != "Boring Terminal" || mode != "block" {
		l.t.Errorf("%s asks to %s %s", who, mode, what)
	}
	r, w, err := os.Pipe()
	if err != nil {
		return 0, dbus.MakeFailedError(err)
	}
	l.locks.Add(1)
	fd := w.Fd()
	l.sent <- w
	go func() {
		defer r.Close()
		_, _ = io.Copy(io.Discard, r)
		l.locks.Add(-1)
	}()
	return dbus.UnixFD(fd), nil
}

// awaitLock waits until the service holds the next lock that was sent, and leaves it the only holder.
func (l *logind) awaitLock(service int) {
	l.t.Helper()
	testbed.Eventually(l.t, "a call of Inhibit", func() bool { return len(l.sent) > 0 })
	ours := <-l.sent
	defer ours.Close()
	pipe, _ := ours.Stat()
	testbed.Eventually(l.t, "the service to hold the lock", func() bool {
		files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", service))
		return slices.ContainsFunc(files, func(file string) bool {
			info, err := os.Stat(file)
			return err == nil && os.SameFile(info, pipe)
		})
	})
}

func TestTheMachineStaysAwakeWhileAProgramWorks(t *testing.T) {
	t.Parallel()
	bus, in := testbed.NewBus(t), testbed.NewInstance(t)
	logind := newLogind(t, bus)
	in.Setenv("DBUS_SYSTEM_BUS_ADDRESS", bus.Address)
	id := in.Open("--", "sh", "-c", `while read state; do printf '\033]7501;state=%s\033\\' "$state"; done`)
	service := in.ServicePid()
	expect := func(when string, locks int64) {
		t.Helper()
		if locks > 0 {
			logind.awaitLock(service)
		}
		testbed.Await(t, "the number of locks "+when, locks, logind.locks.Load)
	}

	in.Send(id, "working")
	expect("while it works", 1)
	in.Run("service", "upgrade")
	expect("after an upgrade", 1)
	in.WriteConfig("keep-awake = false\n")
	expect("when turned off", 0)
	in.WriteConfig("keep-awake = true\n")
	expect("when turned on", 1)
	in.Send(id, "blocked")
	expect("while it waits for its user", 0)
	in.Send(id, "working")
	expect("when it works again", 1)
	in.Run("close", strconv.Itoa(id))
	expect("once it is closed", 0)
}
