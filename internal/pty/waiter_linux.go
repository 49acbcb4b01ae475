package pty

import (
	"os"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// An epollWaiter parks its goroutine in Go's poller, and so holds no thread.
//
// What Go polls is not the terminal but an epoll set that holds it, armed only during a Wait.
// Given the terminal itself, Go would wake an idle thread for every 4 KB of a flood.
type epollWaiter struct {
	set   int
	file  *os.File
	raw   syscall.RawConn
	woken atomic.Bool

	added   bool // the terminal is in the set
	fired   bool // it was reported, which disarms it
	exited  bool // pidfd was reported
	pidfd   int  // or -1
	harvest func(uintptr) bool
}

// linger is how long a flowing terminal is awaited in the kernel, which is cheaper than parking.
// Wake is not heard meanwhile, so it is short.
const linger = 200 * time.Microsecond

// NewWaiter returns a Waiter, which must be closed.
func NewWaiter() (Waiter, error) {
	set, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, err
	}
	err = unix.SetNonblock(set, true) // which makes NewFile poll it
	w := &epollWaiter{set: set, file: os.NewFile(uintptr(set), "epoll"), pidfd: -1}
	if err == nil {
		w.raw, err = w.file.SyscallConn()
	}
	if err == nil {
		err = w.file.SetReadDeadline(time.Time{}) // fails if Go's poller refused it
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	w.harvest = func(uintptr) bool {
		var events [2]unix.EpollEvent
		// Raw, as it cannot block: an ordinary system call would also wake the runtime's monitor thread.
		n, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(set), uintptr(unsafe.Pointer(&events)), uintptr(len(events)), 0, 0, 0)
		if errno != 0 {
			return true
		}
		for _, event := range events[:n] {
			w.fired, w.exited = w.fired || event.Fd >= 0, w.exited || event.Fd < 0
		}
		return n > 0
	}
	return w, nil
}

func (w *epollWaiter) Wait(want Want, deadline time.Time) bool {
	var events uint32 // epoll and poll use the same bits
	if want.Read {
		events |= unix.EPOLLIN
	}
	if want.Write {
		events |= unix.EPOLLOUT
	}
	if want.Soon && events != 0 {
		fds := [1]unix.PollFd{{Fd: int32(want.FD), Events: int16(events)}}
		timeout := unix.NsecToTimespec(linger.Nanoseconds())
		if n, _ := unix.Ppoll(fds[:], &timeout, nil); n != 0 {
			return false
		}
	}
	// Wake sets its flag before its deadline, so one or the other is seen.
	_ = w.file.SetReadDeadline(deadline)
	if w.woken.Swap(false) {
		return false
	}
	if events != 0 {
		w.arm(want.FD, events)
	}
	w.fired, w.exited = false, false
	_ = w.raw.Read(w.harvest)
	if events != 0 && !w.fired {
		w.arm(want.FD, 0)
	}
	w.woken.Store(false) // the caller now looks at everything that a Wake could have meant
	return w.exited
}

func (w *epollWaiter) arm(fd int, events uint32) {
	op := unix.EPOLL_CTL_MOD
	if !w.added {
		op = unix.EPOLL_CTL_ADD
	}
	if unix.EpollCtl(w.set, op, fd, &unix.EpollEvent{Events: events | unix.EPOLLONESHOT, Fd: int32(fd)}) == nil {
		w.added = true
	} else { // out of kernel memory: poll rather than sleep for ever
		_ = w.file.SetReadDeadline(time.Now().Add(10 * time.Millisecond))
	}
}

func (w *epollWaiter) Wake() {
	w.woken.Store(true)
	_ = w.file.SetReadDeadline(time.Unix(1, 0))
}

func (w *epollWaiter) WatchExit(pid int) {
	if w.pidfd >= 0 {
		_ = unix.Close(w.pidfd)
		w.pidfd = -1
	}
	if pid == 0 {
		return
	}
	if fd, err := unix.PidfdOpen(pid, 0); err == nil {
		w.pidfd = fd
		_ = unix.EpollCtl(w.set, unix.EPOLL_CTL_ADD, fd, &unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLONESHOT, Fd: -1})
	}
}

func (w *epollWaiter) Close() {
	w.WatchExit(0)
	_ = w.file.Close()
}
