package testbed

import (
	"image"
	"os"
	"strconv"

	"github.com/jezek/xgb/xproto"
)

// A Window is a program's window on a display. Its points are pixels from the
// top left of its content. Keys go through its [Display].
type Window struct {
	*Process
	*Display
	// ID is the X window, as xdotool takes it.
	ID string

	t      T
	window xproto.Window
}

// Window waits for the process to show a window, moves that to the screen's
// corner and gives it the keyboard. A failing test leaves a screenshot.
func (d *Display) Window(p *Process) *Window {
	d.t.Helper()
	var shown []*Window
	Eventually(d.t, "a window", func() bool {
		if p.Exited() {
			d.t.Fatalf("the program ended before showing a window: %s", p.Log())
		}
		shown = d.Windows(p)
		return len(shown) > 0
	})
	w := shown[0]
	if !d.managed {
		check(d.t, xproto.ConfigureWindowChecked(d.conn, w.window, xproto.ConfigWindowX|xproto.ConfigWindowY, []uint32{0, 0}).Check())
	}
	w.Focus()
	d.t.Cleanup(func() {
		if !d.t.Failed() || p.Exited() {
			return
		}
		if f, err := os.CreateTemp("", "boringterminal-failure-*.png"); err == nil && f.Close() == nil && d.Screenshot().Save(f.Name()) == nil {
			d.t.Logf("screenshot: %s", f.Name())
		}
	})
	return w
}

// Windows returns the windows that the process shows now, the lowest first.
func (d *Display) Windows(p *Process) (shown []*Window) {
	for _, window := range d.find(d.root, p.Pid()) {
		shown = append(shown, &Window{Process: p, Display: d, ID: strconv.Itoa(int(window)), t: d.t, window: window})
	}
	return shown
}

// Focus gives the window the keyboard.
func (w *Window) Focus() {
	w.t.Helper()
	check(w.t, xproto.SetInputFocusChecked(w.conn, xproto.InputFocusParent, w.window, xproto.TimeCurrentTime).Check())
}

// Bounds returns where the window's content is on the screen.
func (w *Window) Bounds() image.Rectangle {
	w.t.Helper()
	size, err := xproto.GetGeometry(w.conn, xproto.Drawable(w.window)).Reply()
	check(w.t, err)
	at, err := xproto.TranslateCoordinates(w.conn, w.window, w.root, 0, 0).Reply()
	check(w.t, err)
	return image.Rect(0, 0, int(size.Width), int(size.Height)).Add(image.Pt(int(at.DstX), int(at.DstY)))
}

// Screenshot returns the window's content.
func (w *Window) Screenshot() Picture {
	w.t.Helper()
	return w.capture(w.Bounds())
}

// Title returns the window's title.
func (w *Window) Title() string { return w.Property("_NET_WM_NAME") }

// Property returns the bytes of one of the window's X properties.
func (w *Window) Property(name string) string { return string(w.property(w.window, name)) }

// Resize sets the size of the window's content.
func (w *Window) Resize(width, height int) {
	w.t.Helper()
	w.Xdotool("windowsize", w.ID, strconv.Itoa(width), strconv.Itoa(height))
	Await(w.t, "the window's size", image.Pt(width, height), func() image.Point { return w.Bounds().Size() })
}

// Close asks the window to close, as its close button does.
func (w *Window) Close() {
	w.t.Helper()
	data := xproto.ClientMessageDataUnionData32New([]uint32{uint32(w.atom("WM_DELETE_WINDOW")), 0, 0, 0, 0})
	event := xproto.ClientMessageEvent{Format: 32, Window: w.window, Type: w.atom("WM_PROTOCOLS"), Data: data}
	check(w.t, xproto.SendEventChecked(w.conn, false, w.window, 0, string(event.Bytes())).Check())
}

// Move moves the pointer to p, then runs any further xdotool commands, such as
// "click", "3" or "keydown", "ctrl".
func (w *Window) Move(p image.Point, then ...string) {
	w.t.Helper()
	p = p.Add(w.Bounds().Min)
	w.Xdotool(append([]string{"mousemove", "--", strconv.Itoa(p.X), strconv.Itoa(p.Y)}, then...)...)
}

// Click clicks the left button at p.
func (w *Window) Click(p image.Point) {
	w.t.Helper()
	w.Move(p, "click", "1")
}

// Drag drags with the left button.
func (w *Window) Drag(from, to image.Point) {
	w.t.Helper()
	w.Move(from, "mousedown", "1")
	w.Move(from.Add(to).Div(2))
	w.Move(to, "mouseup", "1")
}
