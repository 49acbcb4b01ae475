//go:build linux && !wayland

package app

import "github.com/go-gl/glfw/v3.3/glfw"

func desktopID(w *glfw.Window) uintptr { return uintptr(w.GetX11Window()) }

func (h host) ToggleFullScreen() { h.frame.ToggleFullScreen() }
