//go:build linux && !wayland

package window

/*
#cgo LDFLAGS: -lX11
#include <X11/Xlib.h>
#include <X11/Xproto.h>

static XErrorHandler fatal;

static int onError(Display *display, XErrorEvent *error) {
	switch (error->request_code) {
	case X_ChangeProperty:
	case X_GetProperty:
	case X_SendEvent:
		return 0;
	}
	return fatal(display, error);
}

static void installErrorHandler(void) {
	XErrorHandler previous = XSetErrorHandler(onError);
	if (previous != onError)
		fatal = previous;
}
*/
import "C"

import (
	"image"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"boringterminal/assets/icon"
)

// sizedInPoints says whether windows are measured in points rather than pixels.
const sizedInPoints = false

// survivePeers keeps Xlib from ending the process when GLFW answers a paste
// or a drop, which it does unchecked, and the other program's window has gone.
func survivePeers() { C.installErrorHandler() }

func nativeWindow(*glfw.Window) uintptr { return 0 }

func windowOrigin(w *glfw.Window) image.Point { return image.Pt(w.GetPos()) }

func decorate(w *glfw.Window) { w.SetIcon([]image.Image{icon.Draw(64)}) }

// maxCopy returns how many bytes a selection may hold. GLFW hands one over in a
// single request, and one that is too long for the server ends the process.
func maxCopy() int {
	const header = 28 // of a big ChangeProperty
	return 4*int(max(C.XExtendedMaxRequestSize(xDisplay()), C.XMaxRequestSize(xDisplay()))) - header
}

func xDisplay() *C.Display { return (*C.Display)(unsafe.Pointer(glfw.GetX11Display())) }

func setPrimary(text string) { glfw.SetX11SelectionString(text) }
