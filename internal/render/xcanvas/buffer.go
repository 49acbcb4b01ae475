//go:build linux && !wayland

package xcanvas

/*
#include <X11/Xlib.h>
#include <X11/extensions/XShm.h>

static int ignore(Display *display, XErrorEvent *error) { return 0; }

// share attaches or detaches a segment. The server may refuse, which must not end the process.
static ShmSeg share(Display *display, int id, ShmSeg attached) {
	XShmSegmentInfo info = {.shmid = id, .shmseg = attached, .readOnly = True};
	XSync(display, False);
	XErrorHandler usual = XSetErrorHandler(ignore);
	if (attached)
		XShmDetach(display, &info);
	else
		XShmAttach(display, &info);
	XSync(display, False);
	XSetErrorHandler(usual);
	return info.shmseg;
}
*/
import "C"

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// A buffer is memory for pixels, which the X server shares if it can (MIT-SHM).
type buffer struct {
	pixels  []uint32
	segment C.ShmSeg // 0 unless shared
	memory  []byte   // the segment's
}

func newBuffer(display *C.Display, pixels int) buffer {
	if b, ok := newShared(display, pixels); ok {
		return b
	}
	return buffer{pixels: make([]uint32, pixels)}
}

func newShared(display *C.Display, pixels int) (b buffer, ok bool) {
	if C.XShmQueryExtension(display) == 0 {
		return b, false
	}
	id, err := unix.SysvShmGet(unix.IPC_PRIVATE, 4*pixels, unix.IPC_CREAT|0o600)
	if err != nil {
		return b, false
	}
	b.memory, err = unix.SysvShmAttach(id, 0, 0)
	_, _ = unix.SysvShmCtl(id, unix.IPC_RMID, nil) // it goes with its last user, however this process ends
	if err != nil {
		return b, false
	}
	b.pixels, b.segment = unsafe.Slice((*uint32)(unsafe.Pointer(&b.memory[0])), pixels), C.share(display, C.int(id), 0)
	// A server on another machine, or outside this container, may find another segment by the same
	// number, and report no error. Only the count of this one's users tells.
	var status unix.SysvShmDesc
	if _, err := unix.SysvShmCtl(id, unix.IPC_STAT, &status); err != nil || status.Nattch < 2 {
		b.release(display)
		return b, false
	}
	return b, true
}

func (b *buffer) release(display *C.Display) {
	if b.segment != 0 {
		C.share(display, 0, b.segment)
	}
	if b.memory != nil {
		_ = unix.SysvShmDetach(b.memory)
	}
	*b = buffer{}
}
