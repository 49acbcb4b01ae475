package ui

import (
	"image"

	"boringterminal/internal/render/scene"
	"boringterminal/internal/ui/kit"
)

// A Host is the system's side of a window. Only Post and ConfigFile are called from other goroutines.
type Host interface {
	// Post runs f on the window's goroutine, soon.
	Post(f func())
	// Typeset prepares to draw the terminal at a font size, and returns a cell's size and the labels' measure.
	Typeset(points, scale float64) (cell image.Point, labels scene.Measurer)
	// Reflect is told, after every change, what the system should show of the window.
	Reflect(Chrome)
	// EndComposition abandons what an input method is composing.
	EndComposition()

	// Copy fails, and leaves the clipboard as it was, if the display cannot take that much.
	Copy(text string, primary bool) error
	// Clipboard calls done later, on the window's goroutine, with the text to paste.
	// For an image that is the path of a file that holds it, and isPath is true.
	Clipboard(primary bool, done func(text string, isPath bool, err error))
	// Open gives a URI to the system's opener.
	Open(uri string)
	// Edit opens a text file in the system's usual application.
	Edit(path string)
	// ConfigFile returns the config file's path, writing a starter if there is none.
	ConfigFile() (string, error)

	Raise()
	ToggleFullScreen()
	// Close is the window's close button, and Quit ends the program. Sessions outlive both.
	Close()
	Quit()
}

// Chrome is the part of a window's state that the system shows.
type Chrome struct {
	Title string
	Badge int
	Dark  bool
	Shape kit.Shape
	// Secure says that the keys go to a password prompt.
	Secure bool
	// Caret is where typed text would appear, for an input method's candidates.
	Caret image.Rectangle
}
