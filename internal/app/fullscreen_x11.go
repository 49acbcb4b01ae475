//go:build linux && !wayland

package app

func (h host) ToggleFullScreen() { h.desktop.ToggleFullScreen(uint32(h.window.GetX11Window())) }
