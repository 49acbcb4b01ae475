package pty

import (
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// On macOS the last close detaches the terminal, and /dev/tty cannot be opened again.
func TestOutputAfterTheChildClosedItsTerminal(t *testing.T) {
	eachSystem(t, func(t *testing.T, system System, w Waiter) {
		p := shell(t, system, `exec </dev/null >/dev/null 2>&1; sleep 0.1; echo back >/dev/tty; sleep 60`)
		expect(t, p, w, "", "back")
	})
}

func TestAChildInheritsNoIgnoredOrBlockedSignal(t *testing.T) {
	ignored := []os.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGTSTP, syscall.SIGTTOU, syscall.SIGPIPE}
	signal.Ignore(ignored...)
	defer signal.Reset(ignored...)
	eachSystem(t, func(t *testing.T, _ System, w Waiter) {
		runtime.LockOSThread() // never unlocked, so the thread and its mask end with the test
		blocked := unix.Sigset_t{Val: [16]uint64{1<<(syscall.SIGUSR1-1) | 1<<(syscall.SIGWINCH-1)}}
		if err := unix.PthreadSigmask(unix.SIG_BLOCK, &blocked, nil); err != nil {
			t.Fatal(err)
		}
		p := start(t, Command{Path: "/usr/bin/env", Args: []string{"env", "cat", "/proc/self/status", "-"}})
		expect(t, p, w, "", fmt.Sprintf("SigBlk:\t%016x\r\nSigIgn:\t%016x", 0, 0))
	})
}
