//go:build linux && wayland

package window

import "github.com/go-gl/glfw/v3.3/glfw"

func nativeWindow(*glfw.Window) uintptr { return 0 }
