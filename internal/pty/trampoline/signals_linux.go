package trampoline

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// resetSignals undoes what an exec would keep: signals that are ignored, as under nohup, or blocked.
// The mask is the thread's, and initialisation stays on one thread.
func resetSignals() {
	const signals = 64
	var byDefault [4]uint64 // a struct sigaction of zeros
	for signal := uintptr(1); signal <= signals; signal++ {
		_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, signal, uintptr(unsafe.Pointer(&byDefault)), 0, signals/8, 0, 0)
	}
	_ = unix.PthreadSigmask(unix.SIG_SETMASK, new(unix.Sigset_t), nil)
}
