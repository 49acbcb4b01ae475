package window

import (
	"image"
	"math"
	"runtime"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"boringterminal/internal/ime"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/render/scene"
)

// listen connects GLFW's callbacks.
func (w *Window) listen() {
	g := w.glfw
	g.SetInputMode(glfw.LockKeyMods, glfw.True)
	g.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, act glfw.Action, mods glfw.ModifierKey) {
		k := w.held.translate(key, scancode, act, mods)
		w.ui.SetMods(k.Mods)
		w.keyboard.Key(k, scancode)
	})
	//nolint:staticcheck // The plain character callback is silent while Alt is held.
	g.SetCharModsCallback(func(_ *glfw.Window, r rune, _ glfw.ModifierKey) { w.keyboard.Char(r) })
	g.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		w.keyboard.Focus(focused)
		w.ui.Focus(focused)
		Follow()
	})

	g.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		w.pointer = image.Pt(int(math.Floor(x*w.density)), int(math.Floor(y*w.density)))
		if g.GetMouseButton(glfw.MouseButtonLeft) == glfw.Press {
			w.pacer.Steer(time.Now())
		}
		w.point(kit.Pointer{Action: input.Motion})
	})
	g.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, act glfw.Action, mods glfw.ModifierKey) {
		if b, ok := buttons[button]; ok {
			w.Hurry()
			w.point(kit.Pointer{Action: actions[act], Button: b, Mods: modifiers(mods)})
		}
	})
	g.SetScrollCallback(func(_ *glfw.Window, x, y float64) {
		x, y = w.process.Desktop.Wheel(x, y)
		w.pacer.Steer(time.Now())
		w.point(kit.Pointer{Action: input.Motion, WheelX: x, WheelY: y})
	})
	g.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if entered { // a window that opens under the pointer gets no motion
			x, y := g.GetCursorPos()
			w.pointer = image.Pt(int(x*w.density), int(y*w.density))
		} else {
			w.ui.PointerLeft()
		}
	})
	g.SetDropCallback(func(_ *glfw.Window, paths []string) {
		w.ui.Drop(paths)
		Follow()
	})

	g.SetFramebufferSizeCallback(func(*glfw.Window, int, int) {
		w.pacer.Steer(time.Now())
		w.moved()
		w.reshape()
	})
	g.SetPosCallback(func(*glfw.Window, int, int) { w.moved() })
	g.SetMaximizeCallback(func(*glfw.Window, bool) { w.moved() })
	g.SetContentScaleCallback(func(*glfw.Window, float32, float32) { w.reshape() })
	g.SetRefreshCallback(func(*glfw.Window) { w.reshape() })
	g.SetIconifyCallback(func(_ *glfw.Window, iconified bool) {
		w.iconified = iconified
		Follow()
	})
	g.SetCloseCallback(func(*glfw.Window) {
		g.SetShouldClose(false)
		w.ui.Close()
		Follow()
	})
}

// Follow makes sure that a step follows a callback. macOS calls some from its run
// loop with no event behind them, and the event pump then goes on waiting. This
// bypasses Wake, whose one wake-up an open menu or a drag may have swallowed.
func Follow() {
	if runtime.GOOS == "darwin" {
		PostEmptyEvent()
	}
}

// PostEmptyEvent wakes the event pump, from any goroutine. It survives finding
// another thread's error in the binding's one global queue.
func PostEmptyEvent() {
	defer func() { _ = recover() }()
	glfw.PostEmptyEvent()
}

func (w *Window) moved() {
	w.place.moved = true
	Follow()
}

// point first delivers the key that may be waiting for its text, to keep events in order.
func (w *Window) point(p kit.Pointer) {
	w.keyboard.Flush()
	p.At = w.pointer
	if !w.closed {
		w.ui.Pointer(p)
	}
}

// reshape follows a resize or an exposure. On macOS the event pump does not return while
// an edge is dragged, so then, and only then, the picture is drawn from here.
func (w *Window) reshape() {
	w.measure()
	if w.renderer == nil || w.closed {
		return
	}
	w.renderer.Invalidate()
	if w.frame.Resizing() {
		w.Hurry()
		w.process.Step()
	}
	Follow() // only the loop keeps a step's deadline
}

func (w *Window) keyboardOptions() ime.Options {
	return ime.Options{
		Key: func(k input.Key) {
			if k.Types() {
				w.typedAt = time.Now()
				w.Hurry()
			}
			if !w.closed {
				w.ui.Key(k)
			}
		},
		Preedit: func(p ime.Preedit) {
			w.ui.SetPreedit(scene.Preedit{Text: p.Text, Caret: p.Cursor, Start: p.Start, End: p.End})
		},
		Wake:     w.process.Wake,
		Reserved: w.ui.Reserves,
		Origin:   func() image.Point { return windowOrigin(w.glfw) },
		Window:   nativeWindow(w.glfw),
	}
}
