// Package desktop connects the windows to what surrounds them: the Dock badge,
// the system's opener, light and dark, the menu bar and copied images.
//
// Every method belongs to the main thread, and waits for nothing but the display.
// Slow work runs in the background and reports back through [Desktop.Dispatch].
package desktop

import (
	"errors"
	"sync"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
)

// AppID names the desktop entry, the icon and the window's WM class.
const AppID = "boringterminal"

// What [CheckBadge] may find missing on Linux, besides the bus.
var (
	ErrNoEntry = errors.New("docks find the icon by its desktop entry, which is not installed")
	ErrNoDock  = errors.New("no dock that shows badges is running")
)

// Appearance is the system's choice of light or dark.
type Appearance uint8

// Unknown holds until the system has answered, and where it never does.
const (
	Unknown Appearance = iota
	Light
	Dark
)

// Handlers receive the desktop's events. Any may be nil. Unless they say
// otherwise they are called only from [Desktop.Dispatch].
type Handlers struct {
	// Wake makes the main loop call Dispatch soon. It is called from any
	// goroutine, but only between the first Attach and Close.
	Wake func()
	// Appearance reports the first choice of light or dark, and each change.
	Appearance func(Appearance)
	// Action reports a menu item that was picked. It is called inside the
	// event pump, so that it keeps its place among the keys.
	Action func(action.ID)
	// Shortcut returns a key that the menu bar took from the window, also inside
	// the pump. It must be handled as any other: it may be held down, or follow
	// a key whose effect is still under way.
	Shortcut func(input.Key)
	// Reopen reports a click on the Dock icon: show the window.
	Reopen func()
	// Folder reports a folder that was dropped on the Dock icon or given to open(1).
	// One that launched the application comes with the first Dispatch after Attach.
	Folder func(path string)
	// BadgeShown reports whether a dock shows the badge, once that is known and when it changes.
	// On macOS, where the Dock always does, it is not called.
	BadgeShown func(bool)
	// Quit is called inside the event pump when macOS ends the application.
	// The process exits when it returns; sessions keep running.
	Quit func()
	// Notice reports a failure in one line meant for the user.
	Notice func(string)
}

// A Desktop is the process's connection to the desktop environment.
type Desktop struct {
	handlers   Handlers
	appearance Appearance
	badge      int
	native     native

	mu     sync.Mutex
	queue  []func()
	awake  bool // between Attach and Close
	closed bool
}

// New starts connecting in the background. Call it before starting GLFW, so
// that the appearance is usually known by the first frame.
func New(h Handlers) *Desktop {
	d := &Desktop{handlers: h}
	d.start()
	return d
}

// Attach is called for each window, once it has been created. On macOS id is
// the NSWindow, on X11 the window's id, and on Wayland 0.
func (d *Desktop) Attach(id uintptr) *Window {
	w := d.attach(id)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.awake = true
	d.wakeLocked()
	return w
}

// Dispatch runs the handlers of the events that have arrived. Call it before
// the first frame and each time the event pump returns.
func (d *Desktop) Dispatch() {
	d.mu.Lock()
	queue := d.queue
	d.queue = nil
	d.mu.Unlock()
	for _, event := range queue {
		event()
	}
}

// Close withdraws the badge and secure input. Call it before GLFW terminates.
func (d *Desktop) Close() {
	d.mu.Lock()
	d.awake, d.closed, d.queue = false, true, nil
	d.mu.Unlock()
	d.stop()
}

// SetBadge shows count on the application's icon; zero removes the badge.
// Repeating a count costs nothing.
func (d *Desktop) SetBadge(count int) {
	if count != d.badge {
		d.badge = count
		d.showBadge(count)
	}
}

// post queues event for Dispatch, from any goroutine.
func (d *Desktop) post(event func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.closed {
		d.queue = append(d.queue, event)
		d.wakeLocked()
	}
}

// wakeLocked runs under the lock so that no Wake outlives Close.
func (d *Desktop) wakeLocked() {
	if d.awake && d.handlers.Wake != nil {
		d.handlers.Wake()
	}
}

func (d *Desktop) postAppearance(a Appearance) {
	d.post(func() {
		if a == d.appearance {
			return
		}
		d.appearance = a
		if d.handlers.Appearance != nil {
			d.handlers.Appearance(a)
		}
	})
}

func (d *Desktop) postNotice(err error) {
	if d.handlers.Notice != nil {
		d.post(func() { d.handlers.Notice(err.Error()) })
	}
}
