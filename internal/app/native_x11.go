//go:build linux && !wayland

package app

/*
#cgo LDFLAGS: -lX11
#include <X11/XKBlib.h>
#include <X11/keysym.h>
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

func nativeWindow(*glfw.Window) uintptr { return 0 }

func windowOrigin(w *glfw.Window) image.Point { return image.Pt(w.GetPos()) }

func decorate(w *glfw.Window) { w.SetIcon([]image.Image{icon.Draw(64)}) }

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
	display := (*C.Display)(unsafe.Pointer(glfw.GetX11Display()))
	return movableKeys[C.XkbKeycodeToKeysym(display, C.KeyCode(scancode), 0, 0)]
}
