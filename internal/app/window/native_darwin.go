package window

import "github.com/go-gl/glfw/v3.3/glfw"

func nativeWindow(w *glfw.Window) uintptr { return uintptr(w.GetCocoaWindow()) }
