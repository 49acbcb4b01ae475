// Package ime turns a window's raw key and character callbacks into whole key
// events, by way of the input method: AppKit's on macOS, IBus on Linux.
//
// A key that the input method uses, such as the Enter that confirms a
// conversion, is never delivered. Everything else arrives in the order typed.
// Every method belongs to the main thread and returns at once.
package ime

import (
	"image"

	"boringterminal/internal/input"
)

// Options connect a [Keyboard] to its window.
type Options struct {
	// Key receives each event, from Keyboard's methods or inside the event
	// pump. Text committed by the input method is a Key with only Text.
	Key func(input.Key)
	// Preedit is told when the composition changes; draw it at the cursor.
	Preedit func(Preedit)
	// Wake makes the main loop call Flush soon. It is called from any
	// goroutine, but never after Close.
	Wake func()
	// Reserved reports whether a press is one of the window's shortcuts, which
	// IBus is not offered. It may be nil.
	Reserved func(input.Key) bool
	// Origin returns the screen position of the window's content. It may be nil.
	Origin func() image.Point
	// Window is the NSWindow on macOS, and ignored elsewhere.
	Window uintptr
}

// A stroke is a key event and the physical key that it came from.
type stroke struct {
	input.Key
	scancode int
}

// A Keyboard pairs keys with their text and filters them through the input method.
type Keyboard struct {
	opts        Options
	composition composition
	method      method

	pending    stroke // a press that may still gain characters
	hasPending bool
	cursor     image.Rectangle
	altOptions optionKeys
}

// New returns the keyboard of a window that has been created.
func New(opts Options) *Keyboard {
	k := newKeyboard(opts)
	k.start()
	return k
}

func newKeyboard(opts Options) *Keyboard {
	return &Keyboard{opts: opts, composition: composition{send: opts.Key, show: opts.Preedit, down: map[int]bool{}}}
}

// Key takes GLFW's key callback, with no Text. Pass every event, even one whose
// Code is unknown, and on macOS report Option as Alt.
func (k *Keyboard) Key(key input.Key, scancode int) {
	k.flushPending()
	s := stroke{key, scancode}
	if key.Action == input.Release || key.Code.IsModifier() {
		k.route(s)
		return
	}
	k.pending, k.hasPending = s, true
}

// Char takes GLFW's CharMods callback, which follows the key that typed it.
func (k *Keyboard) Char(r rune) {
	if !printable(r) {
		return
	}
	if !k.hasPending || !typesText(k.pending.Code) {
		// Text from no key, or a Compose sequence that ended on a key like Left.
		k.pending, k.hasPending = stroke{}, true
	}
	k.pending.Text += string(r)
}

// Flush delivers what is ready. Call it each time the event pump returns.
func (k *Keyboard) Flush() {
	k.flushPending()
	k.poll()
}

func (k *Keyboard) flushPending() {
	if s, ok := k.takePending(); ok {
		k.route(s)
	}
}

func (k *Keyboard) takePending() (stroke, bool) {
	s, ok := k.pending, k.hasPending
	k.pending, k.hasPending = stroke{}, false
	return s, ok
}

// Focus takes GLFW's focus callback. The window starts without the focus.
func (k *Keyboard) Focus(focused bool) {
	k.flushPending()
	k.focus(focused)
}

// SetCursor says where text would appear, in GLFW's window coordinates, so
// that candidates are shown beside it. It is cheap enough for every frame.
func (k *Keyboard) SetCursor(cell image.Rectangle) {
	if cell != k.cursor {
		k.cursor = cell
		if k.composition.active() {
			k.cursorMoved()
		}
	}
}

// SetOptionAsAlt says which of a Mac's Option keys are Alt rather than a way
// to type other characters.
func (k *Keyboard) SetOptionAsAlt(left, right bool) { k.altOptions = optionKeys{left, right} }

// Preedit returns the composition; its Text is empty when there is none.
func (k *Keyboard) Preedit() Preedit { return k.composition.preedit }

// Reset abandons the composition. Call it when keys start going somewhere
// else: another session, or an overlay.
func (k *Keyboard) Reset() {
	if k.composition.active() {
		k.composition.setPreedit(Preedit{})
		k.reset()
	}
}

// Close lets go of the input method. Call it before GLFW terminates.
func (k *Keyboard) Close() { k.stop() }
