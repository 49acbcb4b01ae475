package pty

import (
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

const (
	getTermios = unix.TIOCGETA
	setTermios = unix.TIOCSETA
)

func readNow(fd int, buf []byte) (int, error) { return unix.Read(fd, buf) }

func foreground(fd int) (int, error) { return unix.IoctlGetInt(fd, unix.TIOCGPGRP) }

// openPeer returns -1: on macOS the last close of a controlling terminal detaches it, so /dev/tty cannot reopen it.
func openPeer(int) int { return -1 }

// NewWaiter returns a Waiter, which must be closed.
func NewWaiter() (Waiter, error) { return newSelectWaiter() }

// ProcessName returns the short name of the program that a process runs, or "".
func ProcessName(pid int) string {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return ""
	}
	return unix.ByteSliceToString(info.Proc.P_comm[:])
}

// GroupMember returns a process of a group, or 0.
func GroupMember(group, _ int) int {
	members, err := unix.SysctlKinfoProcSlice("kern.proc.pgrp", group)
	if err != nil || len(members) == 0 {
		return 0
	}
	return int(members[0].Proc.P_pid)
}

// The layout of struct proc_vnodepathinfo, from <sys/proc_info.h>.
const (
	procPIDVnodePathInfo = 9
	vnodePathInfoSize    = 2352
	cwdOffset, cwdSize   = 152, 1024
)

var procPIDInfo = sync.OnceValue(func() (call func(pid, flavor int32, arg uint64, buf unsafe.Pointer, size int32) int32) {
	if address, err := purego.Dlsym(purego.RTLD_DEFAULT, "proc_pidinfo"); err == nil {
		purego.RegisterFunc(&call, address)
	}
	return call
})

// ProcessDir returns a process's working folder, or "".
func ProcessDir(pid int) string {
	call, info := procPIDInfo(), new([vnodePathInfoSize]byte)
	if call == nil || call(int32(pid), procPIDVnodePathInfo, 0, unsafe.Pointer(info), vnodePathInfoSize) != vnodePathInfoSize {
		return ""
	}
	return unix.ByteSliceToString(info[cwdOffset : cwdOffset+cwdSize])
}
