package trampoline

import "github.com/ebitengine/purego"

// From <sys/signal.h>.
const (
	signalCount = 32 // NSIG
	byDefault   = 0  // SIG_DFL
	setMask     = 3  // SIG_SETMASK
)

// resetSignals undoes what an exec would keep: signals that are ignored, as under nohup, or blocked.
// The mask is the thread's, and initialisation stays on one thread.
func resetSignals() {
	var (
		handle func(signal int32, handler uintptr) uintptr
		mask   func(how int32, set, old *uint32) int32
	)
	purego.RegisterLibFunc(&handle, purego.RTLD_DEFAULT, "signal")
	purego.RegisterLibFunc(&mask, purego.RTLD_DEFAULT, "pthread_sigmask")
	for signal := int32(1); signal < signalCount; signal++ {
		handle(signal, byDefault)
	}
	mask(setMask, new(uint32), nil)
}
