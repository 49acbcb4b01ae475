package desktop

import (
	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// Values from the Extended Window Manager Hints.
const (
	stateToggle     = 2
	fromApplication = 1
	allWorkspaces   = 0xFFFFFFFF
)

// A Window is one of GLFW's windows, as the desktop sees it.
type Window struct {
	id xproto.Window // 0 on Wayland, and once detached
}

func (d *Desktop) attach(id uintptr) *Window { return &Window{xproto.Window(id)} }

// Detach forgets the window. Call it before GLFW destroys it.
func (w *Window) Detach() { w.id = 0 }

// ToggleFullScreen asks the window manager to fill the window's monitor with it, or to put it back.
// GLFW's own full screen is for games: it stops the screen saver, and minimises a window that loses the keyboard.
func (w *Window) ToggleFullScreen() {
	id := w.id
	// The window manager is free to ignore the request, so a failure is not reported.
	_, _ = askX11(func(conn *xgb.Conn, root xproto.Window) (struct{}, error) {
		const toManager = xproto.EventMaskSubstructureRedirect | xproto.EventMaskSubstructureNotify
		data := []uint32{stateToggle, uint32(atom(conn, "_NET_WM_STATE_FULLSCREEN")), 0, fromApplication, 0}
		message := xproto.ClientMessageEvent{Format: 32, Window: id, Type: atom(conn, "_NET_WM_STATE"), Data: xproto.ClientMessageDataUnionData32New(data)}
		return struct{}{}, xproto.SendEventChecked(conn, false, root, toManager, string(message.Bytes())).Check()
	})
}

// OnThisWorkspace reports whether the window is on the workspace that the user is looking at.
// It is true where that is not known.
func (w *Window) OnThisWorkspace() bool {
	id := w.id
	if id == 0 {
		return true
	}
	elsewhere, _ := askX11(func(conn *xgb.Conn, root xproto.Window) (bool, error) {
		current, known := cardinal(conn, root, "_NET_CURRENT_DESKTOP")
		own, placed := cardinal(conn, id, "_NET_WM_DESKTOP")
		return known && placed && own != current && own != allWorkspaces, nil
	})
	return !elsewhere
}

// Visible reports whether any of the window can be seen. When it turns true
// again Wake is called. X11 does not say, so there it is always true.
func (w *Window) Visible() bool { return true }

// Resizing reports whether a drag of the window's edge holds up the event pump. Here it never does.
func (w *Window) Resizing() bool { return false }

// LeaveFullScreen calls then once the window can be hidden, which here is at once.
func (w *Window) LeaveFullScreen(then func()) { then() }

// SetTitleBar makes the macOS title bar match the theme.
func (w *Window) SetTitleBar(dark bool) {}
