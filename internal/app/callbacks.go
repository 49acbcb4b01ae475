package app

import (
	"image"
	"math"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"boringterminal/internal/action"
	"boringterminal/internal/desktop"
	"boringterminal/internal/ime"
	"boringterminal/internal/input"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/ui/kit"
)

// listen connects GLFW's callbacks.
func (a *app) listen() {
	w := a.window
	w.SetInputMode(glfw.LockKeyMods, glfw.True)
	w.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, act glfw.Action, mods glfw.ModifierKey) {
		k := a.held.translate(key, scancode, act, mods)
		a.ui.SetMods(k.Mods)
		a.keyboard.Key(k, scancode)
	})
	//nolint:staticcheck // The plain character callback is silent while Alt is held.
	w.SetCharModsCallback(func(_ *glfw.Window, r rune, _ glfw.ModifierKey) { a.keyboard.Char(r) })
	w.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		a.keyboard.Focus(focused)
		a.ui.Focus(focused)
		a.follow()
	})

	w.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		a.pointer = image.Pt(int(math.Floor(x*a.density)), int(math.Floor(y*a.density)))
		a.point(kit.Pointer{Action: input.Motion})
	})
	w.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, act glfw.Action, mods glfw.ModifierKey) {
		if b, ok := buttons[button]; ok {
			a.pacer.Input()
			a.point(kit.Pointer{Action: actions[act], Button: b, Mods: modifiers(mods)})
		}
	})
	w.SetScrollCallback(func(_ *glfw.Window, x, y float64) {
		x, y = a.desktop.Wheel(x, y)
		a.point(kit.Pointer{Action: input.Motion, WheelX: x, WheelY: y})
	})
	w.SetCursorEnterCallback(func(w *glfw.Window, entered bool) {
		if entered { // a window that opens under the pointer gets no motion
			x, y := w.GetCursorPos()
			a.pointer = image.Pt(int(x*a.density), int(y*a.density))
		} else {
			a.ui.PointerLeft()
		}
	})
	w.SetDropCallback(func(_ *glfw.Window, paths []string) {
		a.ui.Drop(paths)
		a.follow()
	})

	w.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { a.reshape() })
	w.SetContentScaleCallback(func(*glfw.Window, float32, float32) { a.reshape() })
	w.SetRefreshCallback(func(*glfw.Window) { a.reshape() })
	w.SetIconifyCallback(func(_ *glfw.Window, iconified bool) {
		a.iconified = iconified
		a.follow()
	})
	w.SetCloseCallback(func(w *glfw.Window) {
		w.SetShouldClose(false)
		host{a}.Close()
		a.follow()
	})
}

// follow makes sure that a step follows a callback. macOS calls some from its run
// loop with no event behind them, and the event pump then goes on waiting. This
// bypasses the queue, whose one wake-up an open menu or a drag may have swallowed.
func (a *app) follow() {
	if runtime.GOOS == "darwin" {
		postEmptyEvent()
	}
}

// point first delivers the key that may be waiting for its text, to keep events in order.
func (a *app) point(p kit.Pointer) {
	a.keyboard.Flush()
	p.At = a.pointer
	a.ui.Pointer(p)
}

// reshape follows a resize or an exposure. On macOS the event pump does not return while
// an edge is dragged, so then, and only then, the picture is drawn from here.
func (a *app) reshape() {
	a.measure()
	if a.renderer == nil {
		return
	}
	a.renderer.Invalidate()
	if !a.stepping && a.frame.Resizing() {
		a.pacer.Input()
		a.step()
	}
	a.follow() // only the loop keeps a step's deadline
}

func (a *app) keyboardOptions() ime.Options {
	return ime.Options{
		Key: func(k input.Key) {
			if k.Types() {
				a.pacer.Input()
			}
			a.ui.Key(k)
		},
		Preedit: func(p ime.Preedit) {
			a.ui.SetPreedit(scene.Preedit{Text: p.Text, Caret: p.Cursor, Start: p.Start, End: p.End})
		},
		Wake:     a.queue.wake,
		Reserved: a.ui.Reserves,
		Origin:   func() image.Point { return windowOrigin(a.window) },
		Window:   nativeWindow(a.window),
	}
}

// reopen brings back a window that macOS has kept hidden since it was closed.
func (a *app) reopen() {
	host{a}.Raise()
	a.ui.Reopen()
}

// openFolder starts a session in a folder from the Dock, or keeps it for the launch that it caused.
func (a *app) openFolder(dir string) {
	if !a.launched {
		a.folders = append(a.folders, dir)
		return
	}
	host{a}.Raise()
	a.ui.OpenFolder(dir)
}

// afterMenu shows what a menu item has done, since the menu bar also works without the window.
func (a *app) afterMenu() {
	a.pacer.Input()
	if a.window.GetAttrib(glfw.Focused) == glfw.False {
		a.reopen()
	}
	a.follow()
}

func (a *app) desktopHandlers() desktop.Handlers {
	return desktop.Handlers{
		Wake:       a.queue.wake,
		Appearance: func(look desktop.Appearance) { a.ui.SetSystemDark(look != desktop.Light) },
		Action: func(id action.ID) {
			a.ui.Do(id)
			a.afterMenu()
		},
		Shortcut: func(k input.Key) {
			if a.ui.Key(k); k.Action == input.Press {
				a.afterMenu()
			}
		},
		Reopen:     a.reopen,
		Folder:     a.openFolder,
		BadgeShown: func(shown bool) { a.ui.SetBadgeShown(shown) },
		Quit:       func() { _ = a.client.Close() }, // sends the last layout
		Notice:     func(text string) { a.ui.Notify(text) },
	}
}
