package ui

import (
	"context"
	"image"

	"boringterminal/internal/input"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/ui/kit"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// A Host is the system's side of a window. Only Post is called from other goroutines.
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

// A Service is the part of [wire.Client] that a window uses.
type Service interface {
	Show(wire.Show)
	SetTheme(wire.Theme)
	SetLayout([]byte) error
	Credit(wire.ID)
	Key(wire.ID, input.Key)
	Mouse(wire.ID, input.Mouse)
	Paste(wire.ID, string) error
	Command(wire.ID, view.Command)
	Ask(wire.ID, view.Command, func(string, error))

	Open(context.Context, wire.Open) (wire.ID, error)
	CloseSession(context.Context, wire.ID) error
	Rename(context.Context, wire.ID, string) error
	Reorder(context.Context, []wire.ID) error
	MarkUnread(context.Context, wire.ID) error
	Search(context.Context, string) ([]wire.Matches, error)
}

// request runs a call that waits for the service off the window's goroutine,
// after those made before it. A failure becomes a notice; then, if not nil,
// runs afterwards either way.
func (w *Window) request(call func(context.Context) error, then func(error)) {
	previous, done := w.lastRequest, make(chan struct{})
	w.lastRequest = done
	go func() {
		defer close(done)
		if previous != nil {
			<-previous
		}
		err := call(context.Background())
		w.host.Post(func() {
			w.report(err)
			if then != nil {
				then(err)
			}
		})
	}()
}

// ask has a session's view answer with text. Keys wait for the answer, so that
// a paste straight after a copy finds the new text.
func (w *Window) ask(id wire.ID, op view.Op, then func(string)) {
	w.keyboard.awaited++
	w.service.Ask(id, view.Command{Op: op}, func(text string, err error) {
		w.host.Post(func() {
			w.keyboard.awaited--
			if w.report(err); err == nil {
				then(text)
			}
			w.releaseKeys()
		})
	})
}
