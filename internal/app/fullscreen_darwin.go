package app

func (h host) ToggleFullScreen() { h.desktop.ToggleFullScreen() }
