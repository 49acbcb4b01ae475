package pty

import (
	"runtime"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestAwaitOutputEndsWithOutputOrAtItsDeadline(t *testing.T) {
	p := shell(t, "/", `read x`)
	deadline := time.Now().Add(20 * time.Millisecond)
	if p.AwaitOutput(deadline); time.Now().Before(deadline) {
		t.Error("it returned early with no output")
	}
	if _, err := p.Write([]byte("a")); err != nil {
		t.Fatal(err)
	}
	deadline = time.Now().Add(patience)
	p.AwaitOutput(deadline)
	buf := make([]byte, 8)
	if n, err := p.Read(buf); string(buf[:n]) != "a" || !time.Now().Before(deadline) {
		t.Errorf("the echo is %q (%v), or it did not end the wait", buf[:n], err)
	}
}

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
		core := Core()
		if AvoidCore(core); Core() != core {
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
