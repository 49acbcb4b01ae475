//go:build darwin || wayland

package app

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"boringterminal/internal/input"
)

// sizedInPoints says whether windows are measured in points rather than pixels.
const sizedInPoints = true

// Only X11 needs a window's position, an icon set on it, a primary selection or keys looked up again.

func windowOrigin(*glfw.Window) image.Point { return image.Point{} }
func decorate(*glfw.Window)                 {}
func setPrimary(string)                     {}
func remapped(int) input.Code               { return 0 }
