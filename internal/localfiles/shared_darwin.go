package localfiles

import (
	"bytes"
	"syscall"
	"unsafe"

	"boringterminal/internal/vt/graphics"
)

// openShared maps the object, which on macOS has no path and cannot be read.
// Its size can be set only once, so the mapping cannot be cut short under us.
func openShared(name string) (graphics.File, error) {
	cname, err := syscall.BytePtrFromString(name)
	if err != nil {
		return nil, err
	}
	// shm_open always sets close-on-exec.
	fd, _, errno := syscall.Syscall(syscall.SYS_SHM_OPEN, uintptr(unsafe.Pointer(cname)), syscall.O_RDONLY, 0)
	if errno != 0 {
		return nil, errno
	}
	defer syscall.Close(int(fd))
	_, _, _ = syscall.Syscall(syscall.SYS_SHM_UNLINK, uintptr(unsafe.Pointer(cname)), 0, 0)

	var stat syscall.Stat_t
	if err := syscall.Fstat(int(fd), &stat); err != nil {
		return nil, err
	}
	data, err := syscall.Mmap(int(fd), 0, int(stat.Size), syscall.PROT_READ, syscall.MAP_SHARED)
	if err != nil {
		return nil, err
	}
	return mapping{bytes.NewReader(data), data}, nil
}

type mapping struct {
	*bytes.Reader
	data []byte
}

func (m mapping) Close() error { return syscall.Munmap(m.data) }
