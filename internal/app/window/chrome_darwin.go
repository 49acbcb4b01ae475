package window

import "github.com/go-gl/glfw/v3.3/glfw"

// knowsPositions says whether a window can be asked where it is, and be put there.
const knowsPositions = true

func desktopID(w *glfw.Window) uintptr { return nativeWindow(w) }

// ToggleFullScreen implements [ui.Surface].
func (w *Window) ToggleFullScreen() { w.frame.ToggleFullScreen() }
