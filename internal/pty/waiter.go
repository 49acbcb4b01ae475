package pty

import (
	"errors"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A Waiter puts one goroutine to sleep until it has something to do. It may wake it for nothing.
type Waiter interface {
	// Wait returns when the descriptor is ready as wanted, at the deadline unless that is zero, or on Wake.
	// It reports whether the process given to WatchExit has ended.
	Wait(want Want, deadline time.Time) (exited bool)
	// Wake ends the current or the next Wait. Any goroutine may call it, but not after Close.
	Wake()
	// WatchExit has Wait also return when a process ends, where the system can tell.
	// It replaces the last such process, and 0 means none.
	WatchExit(pid int)
	Close()
}

// Want says what to wait for. With neither Read nor Write, FD is ignored.
// A Waiter serves only one descriptor in its life.
type Want struct {
	FD          int
	Read, Write bool
	// Soon says that output is flowing, so the wait will probably last microseconds.
	Soon bool
}

// A selectWaiter is the Waiter for macOS, where select is the one call known to work on a terminal.
// It holds a thread while it waits.
type selectWaiter struct{ wakeRead, wakeWrite int }

// selectLimit is FD_SETSIZE.
const selectLimit = 1024

func newSelectWaiter() (Waiter, error) {
	var ends [2]int
	syscall.ForkLock.RLock()
	err := unix.Pipe(ends[:])
	if err == nil {
		unix.CloseOnExec(ends[0])
		unix.CloseOnExec(ends[1])
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, err
	}
	w := &selectWaiter{ends[0], ends[1]}
	err = errors.Join(unix.SetNonblock(ends[0], true), unix.SetNonblock(ends[1], true))
	if ends[1] >= selectLimit-16 { // leaves room for the master, which is opened next
		err = unix.EMFILE
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

func (w *selectWaiter) Wait(want Want, deadline time.Time) bool {
	var read, write unix.FdSet
	read.Set(w.wakeRead)
	highest := w.wakeRead
	if want.FD >= selectLimit { // all that is left is to poll it
		want, deadline = Want{}, time.Now().Add(10*time.Millisecond)
	}
	if want.Read {
		read.Set(want.FD)
		highest = max(highest, want.FD)
	}
	if want.Write {
		write.Set(want.FD)
		highest = max(highest, want.FD)
	}
	var timeout *unix.Timeval
	if !deadline.IsZero() {
		left := unix.NsecToTimeval(max(time.Until(deadline), 0).Nanoseconds())
		timeout = &left
	}
	if _, err := unix.Select(highest+1, &read, &write, nil, timeout); err == nil && read.IsSet(w.wakeRead) {
		var wakes [256]byte
		_, _ = unix.Read(w.wakeRead, wakes[:])
	}
	return false
}

// Wake ignores a full pipe, which wakes the reader just as well.
func (w *selectWaiter) Wake() { _, _ = unix.Write(w.wakeWrite, []byte{0}) }

func (w *selectWaiter) WatchExit(int) {}

func (w *selectWaiter) Close() {
	_ = unix.Close(w.wakeRead)
	_ = unix.Close(w.wakeWrite)
}
