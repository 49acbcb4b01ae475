package service

import (
	"errors"
	"os"
	"slices"
	"strconv"

	"golang.org/x/sys/unix"
)

var errNoDescriptors = errors.New("the service has run out of file descriptors; close some sessions, or raise 'ulimit -n' and start it again")

// descriptorReserve is kept free of sessions, so that clients can always connect to close one,
// and state can always be saved or handed over.
const descriptorReserve = 24

// openDescriptors lists this process's descriptors, and the one that it took to list them.
func openDescriptors() (fds []int) {
	dir, err := os.Open("/dev/fd")
	if err != nil {
		return nil
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(0)
	for _, name := range names {
		if fd, err := strconv.Atoi(name); err == nil {
			fds = append(fds, fd)
		}
	}
	return fds
}

func descriptorsToSpare() bool {
	var limit unix.Rlimit
	return unix.Getrlimit(unix.RLIMIT_NOFILE, &limit) != nil || uint64(len(openDescriptors())+descriptorReserve) <= limit.Cur
}

// closeInherited closes what the launcher left open, but for keep. Sessions would inherit it, and
// a pipe among it would never reach its end. Everything that Go opens is close-on-exec, and so is spared.
func closeInherited(keep []int) {
	for _, fd := range openDescriptors() {
		if flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0); err == nil && flags&unix.FD_CLOEXEC == 0 && fd > 2 && !slices.Contains(keep, fd) {
			_ = unix.Close(fd)
		}
	}
}
