//go:build linux && !wayland

package app

/*
#cgo LDFLAGS: -lX11
#include <X11/XKBlib.h>
#include <X11/Xproto.h>
#include <X11/keysym.h>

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
	"boringterminal/internal/input"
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

// movableKeys are those that XKB options put in other places, such as Escape on Caps Lock.
var movableKeys = map[C.KeySym]input.Code{
	C.XK_Escape: input.KeyEscape, C.XK_BackSpace: input.KeyBackspace, C.XK_Delete: input.KeyDelete,
	C.XK_Tab: input.KeyTab, C.XK_Return: input.KeyEnter, C.XK_Caps_Lock: input.KeyCapsLock,
	C.XK_Control_L: input.KeyLeftCtrl, C.XK_Control_R: input.KeyRightCtrl,
	C.XK_Alt_L: input.KeyLeftAlt, C.XK_Alt_R: input.KeyRightAlt,
	C.XK_Super_L: input.KeyLeftSuper, C.XK_Super_R: input.KeyRightSuper,
	C.XK_ISO_Level3_Shift: input.KeyLevel3Shift, C.XK_ISO_Level5_Shift: input.KeyLevel5Shift,
}

// remapped returns the movable key that a scancode stands for, or 0. GLFW goes
// by a key's place alone, and so also takes AltGr for Alt.
func remapped(scancode int) input.Code {
	return movableKeys[C.XkbKeycodeToKeysym(xDisplay(), C.KeyCode(scancode), 0, 0)]
}
