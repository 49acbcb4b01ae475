//go:build linux && wayland

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"
)

// knowsPositions says whether a window can be asked where it is, and be put there.
const knowsPositions = false

func desktopID(*glfw.Window) uintptr { return 0 }

// ToggleFullScreen uses the primary monitor, because Wayland does not tell GLFW where a window is.
func (w *Window) ToggleFullScreen() {
	if w.glfw.GetMonitor() != nil {
		w.glfw.SetMonitor(nil, 0, 0, w.place.normal.Dx(), w.place.normal.Dy(), glfw.DontCare)
		return
	}
	if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		mode := monitor.GetVideoMode()
		w.glfw.SetAttrib(glfw.AutoIconify, glfw.False)
		w.glfw.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, glfw.DontCare)
	}
}
