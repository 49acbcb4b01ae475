package desktop

import "boringterminal/internal/desktop/cocoa"

const (
	occlusionVisible uint = 1 << 1 // NSWindowOcclusionStateVisible

	occlusionNotification = "NSWindowDidChangeOcclusionStateNotification"
	windowedNotification  = "NSWindowDidExitFullScreenNotification"
)

// A Window is one of GLFW's windows, as the desktop sees it.
type Window struct {
	desktop      *Desktop
	id           cocoa.ID // nil once detached, and a message to nil does nothing
	whenWindowed func()
}

func (d *Desktop) attach(id uintptr) *Window {
	n, w := &d.native, &Window{desktop: d, id: cocoa.ID(id)}
	cocoa.Pool(func() {
		if n.delegate == 0 {
			d.attachApp()
		}
		cocoa.Subscribe.Send(cocoa.NotificationCenter.Call(), n.delegate, cocoa.OcclusionChanged.Sel(), cocoa.String(occlusionNotification), w.id)
		cocoa.Subscribe.Send(cocoa.NotificationCenter.Call(), n.delegate, cocoa.LeftFullScreen.Sel(), cocoa.String(windowedNotification), w.id)
		// Themes and programs give colours in sRGB, which a P3 display would otherwise stretch.
		cocoa.SetColorSpace.Send(w.id, cocoa.SRGBColorSpace.Call())
	})
	n.windows[w.id] = w
	return w
}

// Detach forgets the window. Call it before GLFW destroys it.
func (w *Window) Detach() {
	if w.id == 0 {
		return
	}
	n := &w.desktop.native
	cocoa.Pool(func() { cocoa.Unsubscribe.Send(cocoa.NotificationCenter.Call(), n.delegate, cocoa.ID(0), w.id) })
	delete(n.windows, w.id)
	w.id = 0
}

// Visible reports whether any of the window can be seen. When that changes
// Wake is called.
func (w *Window) Visible() (visible bool) {
	cocoa.Pool(func() { visible = cocoa.Get[uint](cocoa.OcclusionState, w.id)&occlusionVisible != 0 })
	return visible
}

// Resizing reports whether the user is dragging the window's edge, during which the event pump
// does not return.
func (w *Window) Resizing() (resizing bool) {
	cocoa.Pool(func() {
		resizing = draggingEdge(cocoa.Get[bool](cocoa.InLiveResize, w.id), cocoa.Get[uint](cocoa.StyleMask, w.id))
	})
	return resizing
}

// ToggleFullScreen moves the window to a space of its own, or back.
func (w *Window) ToggleFullScreen() {
	cocoa.Pool(func() { cocoa.ToggleFullScreen.Send(w.id, cocoa.ID(0)) })
}

// LeaveFullScreen calls then once the window is not full screen, at once or from
// Dispatch. Hiding a full-screen window would leave its space behind, black.
func (w *Window) LeaveFullScreen(then func()) {
	cocoa.Pool(func() {
		if !w.fullScreen() {
			then()
			return
		}
		w.whenWindowed = then
		w.ToggleFullScreen()
	})
}

// SetTitleBar makes the title bar match the theme.
func (w *Window) SetTitleBar(dark bool) {
	name := "NSAppearanceNameAqua"
	if dark {
		name = "NSAppearanceNameDarkAqua"
	}
	cocoa.Pool(func() { cocoa.SetAppearance.Send(w.id, cocoa.AppearanceNamed.Call(cocoa.String(name))) })
}

func (w *Window) fullScreen() bool {
	return cocoa.Get[uint](cocoa.StyleMask, w.id)&styleFullScreen != 0
}

func (w *Window) leftFullScreen() {
	if w.whenWindowed != nil {
		w.desktop.post(w.whenWindowed)
		w.whenWindowed = nil
	}
}

// OnThisWorkspace reports whether the window is in the space that the user is looking at.
func (w *Window) OnThisWorkspace() (here bool) {
	cocoa.Pool(func() { here = cocoa.Get[bool](cocoa.IsOnActiveSpace, w.id) })
	return here
}
