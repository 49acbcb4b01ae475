//go:build linux && wayland

package app

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func desktopID(*glfw.Window) uintptr { return 0 }

// windowedSize is the size to return to, which GLFW does not keep.
var windowedSize image.Point

// ToggleFullScreen uses the primary monitor, because Wayland does not tell GLFW where a window is.
func (h host) ToggleFullScreen() {
	if h.window.GetMonitor() != nil {
		h.window.SetMonitor(nil, 0, 0, windowedSize.X, windowedSize.Y, glfw.DontCare)
		return
	}
	if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		windowedSize = image.Pt(h.window.GetSize())
		mode := monitor.GetVideoMode()
		h.window.SetAttrib(glfw.AutoIconify, glfw.False)
		h.window.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, glfw.DontCare)
	}
}
