package pty

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	getTermios = unix.TCGETS
	setTermios = unix.TCSETS

	onMac = false
)

// readNow reads a descriptor that never blocks, so Go's scheduler need not hear of it:
// a flood makes 50,000 such calls a second.
func readNow(fd int, buf []byte) (int, error) {
	n, _, errno := unix.RawSyscall(unix.SYS_READ, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(buf))), uintptr(len(buf)))
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}

// query makes an ioctl that returns a number. It is raw as well: one follows each
// status report, and an ordinary system call would wake the runtime's monitor thread every time.
func query(fd int, request uintptr) (int, error) {
	var n int32
	if _, _, errno := unix.RawSyscall(unix.SYS_IOCTL, uintptr(fd), request, uintptr(unsafe.Pointer(&n))); errno != 0 {
		return 0, errno
	}
	return int(n), nil
}

func foreground(fd int) (int, error) { return query(fd, unix.TIOCGPGRP) }

// openPeer opens the slave of a master, or returns -1.
func openPeer(master int) int {
	fd, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(master), unix.TIOCGPTPEER, unix.O_RDWR|unix.O_NOCTTY|unix.O_CLOEXEC)
	if errno != 0 {
		return -1
	}
	return int(fd)
}

// unread asks the slave, since the master would tell of output.
func unread(master int) int {
	peer := openPeer(master)
	if peer < 0 {
		return 0
	}
	defer func() { _ = unix.Close(peer) }()
	n, _ := query(peer, unix.TIOCINQ)
	return n
}

// executable names this binary even after its file has been replaced or removed.
func executable() string { return "/proc/self/exe" }
