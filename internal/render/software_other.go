//go:build !linux || wayland

package render

import "github.com/go-gl/glfw/v3.3/glfw"

// Only X11 has a software painter.

func softwareSuits() bool              { return false }
func displayHasGPU() bool              { return true }
func newSoftware(*glfw.Window) painter { return nil }
