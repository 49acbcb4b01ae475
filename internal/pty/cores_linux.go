package pty

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// yieldCore offers this thread's core to any other that could run, and reports whether the system can do that.
func yieldCore() bool {
	_, _, errno := unix.RawSyscall(unix.SYS_SCHED_YIELD, 0, 0, 0)
	return errno == 0
}

// currentCore returns the number of the core that this thread is on.
func currentCore() int {
	var core int32
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&core)), 0, 0)
	return int(core)
}

// avoidCore moves this thread off a core, if it is there and may use another.
// Nothing stays pinned, since a child that the thread starts later would be too.
func avoidCore(core int) {
	if currentCore() != core {
		return
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var allowed unix.CPUSet
	if unix.SchedGetaffinity(0, &allowed) != nil {
		return
	}
	others := allowed
	others.Clear(core)
	if others.Count() > 0 && unix.SchedSetaffinity(0, &others) == nil {
		_ = unix.SchedSetaffinity(0, &allowed)
	}
}
