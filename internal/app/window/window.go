// Package window is one GLFW window with its renderer, input method and pacer:
// the system's side of a [ui.Window]. Everything here belongs to the main thread.
package window

import (
	"image"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"boringterminal/internal/desktop"
	"boringterminal/internal/ime"
	"boringterminal/internal/kit"
	"boringterminal/internal/render"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/ui"
	"boringterminal/internal/ui/pace"
)

// Process is what the windows share.
type Process struct {
	Desktop *desktop.Desktop
	// Typesetter returns the faces for a font size and a display's scale.
	Typesetter func(points, scale float64) *render.Typesetter
	// Wake makes the main loop take a step, from any goroutine.
	Wake func()
	// Step takes one now, unless one is under way.
	Step func()
	Quit func()
}

// A Window implements [ui.Surface].
type Window struct {
	process *Process
	ui      *ui.Window

	glfw       *glfw.Window
	frame      *desktop.Window
	renderer   *render.Renderer // from Show on
	typesetter *render.Typesetter
	pacer      pace.Pacer
	chrome     ui.Chrome

	keyboard *ime.Keyboard
	held     heldKeys
	typedAt  time.Time
	pointer  image.Point
	density  float64 // pixels in one of the units that GLFW sizes the window and places the pointer by

	place                     placement
	hidden, iconified, closed bool
}

// New returns a window that does not exist until Create.
func New(p *Process, w *ui.Window) *Window { return &Window{process: p, ui: w, density: 1} }

// Typeset implements [ui.Surface].
func (w *Window) Typeset(points, scale float64) (image.Point, scene.Measurer) {
	w.typesetter = w.process.Typesetter(points, scale)
	return w.typesetter.Cell(), w.typesetter
}

// Create implements [ui.Surface].
func (w *Window) Create(g ui.Geometry) (err error) {
	bounds, positioned := firstBounds(g)
	if w.glfw, err = createWindow(bounds.Size()); err != nil {
		return err
	}
	least := toWindowUnits(g.Min)
	w.glfw.SetSizeLimits(min(least.X, bounds.Dx()), min(least.Y, bounds.Dy()), glfw.DontCare, glfw.DontCare)
	if positioned {
		w.glfw.SetPos(bounds.Min.X, bounds.Min.Y)
	}
	w.place = placement{normal: bounds, maximized: g.Place.Maximized}
	w.frame = w.process.Desktop.Attach(desktopID(w.glfw))
	w.keyboard = ime.New(w.keyboardOptions())
	w.pacer.Refresh = refreshPeriod()
	w.measure()
	return nil
}

// Show implements [ui.Surface].
func (w *Window) Show() (err error) {
	w.listen()
	decorate(w.glfw)
	if w.place.maximized {
		w.glfw.Maximize()
	}
	w.glfw.Show()
	w.place.moved = true
	w.renderer, err = render.New(w.glfw)
	return err
}

// Reflect implements [ui.Surface].
func (w *Window) Reflect(c ui.Chrome) {
	if c.Title != w.chrome.Title {
		w.glfw.SetTitle(cString(c.Title))
	}
	if c.Shape != w.chrome.Shape {
		w.glfw.SetCursor(cursor(c.Shape))
	}
	if c.Dark != w.chrome.Dark || w.chrome.Title == "" {
		w.frame.SetTitleBar(c.Dark)
	}
	units := func(pixels int) int { return int(float64(pixels) / w.density) }
	w.keyboard.SetCursor(image.Rect(units(c.Caret.Min.X), units(c.Caret.Min.Y), units(c.Caret.Max.X), units(c.Caret.Max.Y)))
	w.chrome = c
}

var (
	standardCursors = map[kit.Shape]glfw.StandardCursor{
		kit.IBeam: glfw.IBeamCursor, kit.Hand: glfw.HandCursor, kit.Crosshair: glfw.CrosshairCursor,
		kit.ResizeSideways: glfw.HResizeCursor, kit.ResizeUpright: glfw.VResizeCursor,
	}
	cursors = map[kit.Shape]*glfw.Cursor{}
)

// cursor returns nil for the system's arrow.
func cursor(shape kit.Shape) *glfw.Cursor {
	if standard, ok := standardCursors[shape]; ok && cursors[shape] == nil {
		cursors[shape] = glfw.CreateStandardCursor(standard)
	}
	return cursors[shape]
}

// EndComposition implements [ui.Surface].
func (w *Window) EndComposition() {
	if w.keyboard != nil && !w.closed {
		w.keyboard.Reset()
	}
}

// SetOptionAsAlt says which of a Mac's Option keys are Alt.
func (w *Window) SetOptionAsAlt(left, right bool) { w.keyboard.SetOptionAsAlt(left, right) }

// Raise implements [ui.Surface].
func (w *Window) Raise() {
	if w.iconified {
		w.glfw.Restore()
	}
	if w.hidden {
		w.hidden = false
		w.glfw.Show()
	}
	w.glfw.Focus()
}

// OnThisWorkspace implements [ui.Surface].
func (w *Window) OnThisWorkspace() bool { return w.frame.OnThisWorkspace() }

// Focused reports whether the window has the keyboard.
func (w *Window) Focused() bool { return !w.closed && w.glfw.GetAttrib(glfw.Focused) == glfw.True }

// CloseLast implements [ui.Surface].
func (w *Window) CloseLast() {
	if !desktop.OutlivesWindow() {
		w.process.Quit()
		return
	}
	w.frame.LeaveFullScreen(func() {
		w.hidden = true
		w.glfw.Hide()
		w.ui.Focus(false)
	})
}

// Hidden implements [ui.Surface].
func (w *Window) Hidden() bool { return w.hidden }

// Close implements [ui.Surface]. It may come from a callback, where GLFW cannot destroy a window: Release does that.
func (w *Window) Close() { w.closed = true }

// Closed reports whether the window is only waiting for Release.
func (w *Window) Closed() bool { return w.closed }

// Release destroys the window. It must not be called from a callback.
func (w *Window) Release() {
	w.closed = true
	if w.glfw == nil {
		return
	}
	if w.renderer != nil {
		w.renderer.Close()
	}
	w.keyboard.Close()
	w.frame.Detach()
	w.glfw.Destroy()
}

// Flush delivers the keys that are ready, and where the window has moved. Call it each time the event pump returns.
func (w *Window) Flush() {
	w.keyboard.Flush()
	if w.place.moved {
		w.ui.SetPlace(w.place.follow(w.glfw))
	}
}

// TypedAt returns when the user last typed here.
func (w *Window) TypedAt() time.Time { return w.typedAt }

// Hurry has the next picture drawn at once, because the user has done something.
func (w *Window) Hurry() { w.pacer.Input() }

// Draw shows the picture if the pacer allows, and otherwise returns when it will.
// The renderer skips a picture that looks like the last, so nothing here tracks what changed.
func (w *Window) Draw() time.Time {
	if w.renderer == nil || w.hidden || w.iconified || !w.frame.Visible() || !w.ui.Drawable() {
		return time.Time{}
	}
	start := time.Now()
	if due := w.pacer.Due(); start.Before(due) {
		return due
	}
	w.ui.Credit(w.pacer.Flooding(start))
	if w.renderer.Draw(w.ui.Draw(), w.typesetter) {
		w.pacer.Drew(start, time.Now())
	}
	return time.Time{}
}

// measure tells the window its size and scale.
func (w *Window) measure() {
	scale, _ := w.glfw.GetContentScale()
	w.ui.SetScale(usableScale(scale))
	width, height := w.glfw.GetFramebufferSize()
	if units, _ := w.glfw.GetSize(); width > 0 && height > 0 && units > 0 {
		w.density = float64(width) / float64(units)
		w.ui.Resize(image.Pt(width, height))
	}
}
