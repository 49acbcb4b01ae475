package pty

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	getTermios = unix.TCGETS
	setTermios = unix.TCSETS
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

// ProcessName returns the short name of the program that a process runs, or "".
func ProcessName(pid int) string {
	fd, err := unix.Open("/proc/"+strconv.Itoa(pid)+"/comm", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	defer func() { _ = unix.Close(fd) }()
	var name [64]byte
	n, _ := readNow(fd, name[:])
	return strings.TrimSuffix(string(name[:n]), "\n")
}

// GroupMember returns a process of a group that shell started, or 0. Linux lists no group, only children.
func GroupMember(group, shell int) int {
	children, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%[1]d/children", shell))
	for field := range strings.FieldsSeq(string(children)) {
		pid, _ := strconv.Atoi(field)
		if its, err := unix.Getpgid(pid); err == nil && its == group {
			return pid
		}
	}
	return 0
}

// ProcessDir returns a process's working folder, or "".
func ProcessDir(pid int) string {
	dir, _ := os.Readlink("/proc/" + strconv.Itoa(pid) + "/cwd")
	return strings.TrimSuffix(dir, " (deleted)")
}
