package pty

import (
	"runtime"
	"testing"

	"golang.org/x/sys/unix"
)

func TestAvoidCoreMovesAThreadAndLeavesItFree(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var before, after unix.CPUSet
	if err := unix.SchedGetaffinity(0, &before); err != nil {
		t.Fatal(err)
	}
	const tries = 20 // the scheduler may move it back at any time
	moves := 0
	for range tries {
		core := currentCore()
		if avoidCore(core); currentCore() != core {
			moves++
		}
	}
	if (moves > tries/2) != (before.Count() > 1) {
		t.Errorf("it moved %d times in %d, with %d cores to use", moves, tries, before.Count())
	}
	if err := unix.SchedGetaffinity(0, &after); err != nil || after != before {
		t.Errorf("it may use %d cores, not %d (%v)", after.Count(), before.Count(), err)
	}
}
