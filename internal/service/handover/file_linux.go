package handover

import (
	"os"

	"golang.org/x/sys/unix"
)

// anonymousFile returns a file that lives in memory, so that a full disk stops no upgrade.
func anonymousFile(dir string) (*os.File, error) {
	fd, err := unix.MemfdCreate("handover", unix.MFD_CLOEXEC)
	if err != nil {
		return unlinkedFile(dir)
	}
	return os.NewFile(uintptr(fd), "handover"), nil
}
