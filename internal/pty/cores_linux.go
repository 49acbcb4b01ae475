package pty

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Yield offers this thread's core to any other that could run, and reports whether the system can do that.
func Yield() bool {
	_, _, errno := unix.RawSyscall(unix.SYS_SCHED_YIELD, 0, 0, 0)
	return errno == 0
}

// Core returns the number of the core that this thread is on.
func Core() int {
	var core int32
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&core)), 0, 0)
	return int(core)
}

// AvoidCore moves this thread off a core, if it is there and may use another.
// Nothing stays pinned, since a child that the thread starts later would be too.
func AvoidCore(core int) {
	if Core() != core {
		return
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var allowed unix.CPUSet
	if unix.SchedGetaffinity(0, &allowed) != nil {
		return
	}
	others := allowed
	if others.Clear(core); others.Count() > 0 && unix.SchedSetaffinity(0, &others) == nil {
		_ = unix.SchedSetaffinity(0, &allowed)
	}
}
