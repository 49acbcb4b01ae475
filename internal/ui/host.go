package ui

import (
	"image"

	"boringterminal/internal/kit"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/ui/clipboard"
	"boringterminal/internal/ui/opener"
	"boringterminal/internal/ui/saved"
)

// A Host is the system's side of the program. Only Post, ConfigFile and WriteTemp are called from other goroutines.
type Host interface {
	// Post runs f on the windows' goroutine, soon.
	Post(f func())
	// Surface returns the system's side of a new window, and the scale that it will probably have.
	Surface(*Window) (s Surface, scale float64)
	// Reflect is told, after every change, the count for the badge and whether keys go to a password prompt.
	Reflect(badge int, secure bool)

	clipboard.System
	opener.System

	// Quit ends the program. Sessions outlive it.
	Quit()
}

// A Surface is the system's side of one window.
type Surface interface {
	// Typeset prepares to draw the terminal at a font size, and returns a cell's size and the labels' measure.
	Typeset(points, scale float64) (cell image.Point, labels scene.Measurer)
	// Create makes the window, hidden until Show, and tells the Window its size.
	Create(Geometry) error
	Show() error
	// Reflect is told, after every change, what the system should show of the window.
	Reflect(Chrome)
	// EndComposition abandons what an input method is composing.
	EndComposition()
	// Hurry has the next picture drawn at once, even in a flood.
	Hurry()

	Raise()
	ToggleFullScreen()
	OnThisWorkspace() bool

	// Close is for a window that is not the last.
	Close()
	// CloseLast ends the program or, where that outlives its windows, makes this one Hidden until Raise.
	CloseLast()
	Hidden() bool
}

// Geometry is how a window starts.
type Geometry struct {
	// Place is where it was left. Without a position the system chooses one.
	Place saved.Place
	// Size is for a Place without one, and Min is the least that the user can make it. Both are in pixels.
	Size, Min image.Point
	// Exact says that Size was asked for, and may exceed the screen.
	Exact bool
}

// Chrome is the part of a window's state that the system shows.
type Chrome struct {
	Title string
	Dark  bool
	Shape kit.Shape
	// Caret is where typed text would appear, for an input method's candidates.
	Caret image.Rectangle
}
