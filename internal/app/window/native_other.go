//go:build darwin || wayland

package window

import (
	"image"
	"math"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// sizedInPoints says whether windows are measured in points rather than pixels.
const sizedInPoints = true

// Only X11 needs a window's position, an icon set on it, a primary selection, a limit
// on copying or an error handler.

func windowOrigin(*glfw.Window) image.Point { return image.Point{} }
func survivePeers()                         {}
func decorate(*glfw.Window)                 {}
func setPrimary(string)                     {}
func maxCopy() int                          { return math.MaxInt }
