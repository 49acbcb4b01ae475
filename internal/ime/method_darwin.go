package ime

import (
	"sync"

	"boringterminal/internal/desktop/cocoa"
	"boringterminal/internal/input"
)

// method is GLFW's content view, whose text-input methods we replace.
type method struct {
	view   cocoa.ID
	client *appKitClient
}

// clients holds each open keyboard by its view, since all views share one class.
var clients = map[cocoa.ID]*appKitClient{}

// clientOf returns a view's client, or one that delivers nothing if its window is opening or closing.
func clientOf(view cocoa.ID) *appKitClient {
	if a, ok := clients[view]; ok {
		return a
	}
	return &appKitClient{Keyboard: newKeyboard(Options{Key: func(input.Key) {}})}
}

func (k *Keyboard) start() {
	cocoa.Pool(func() { k.method.view = cocoa.ContentView.Send(cocoa.ID(k.opts.Window)) })
	k.method.client = &appKitClient{Keyboard: k}
	clients[k.method.view] = k.method.client
	replaceMethods()
}

var replaceMethods = sync.OnceFunc(func() {
	// GLFW calls this straight after its key callback.
	cocoa.InterpretKeys.Implement(func(view cocoa.ID, _ cocoa.SEL, events cocoa.ID) {
		event := cocoa.FirstObject.Send(events)
		clientOf(view).interpret(cocoa.Get[uint](cocoa.ModifierFlags, event), cocoa.GoString(cocoa.PlainCharacters.Send(event)),
			func() { cocoa.ViewInterpretKeys.SendAsClass(view, events) })
	})
	cocoa.SetMarkedText.Implement(func(view cocoa.ID, _ cocoa.SEL, text cocoa.ID, selected, _ cocoa.Range) {
		a := clientOf(view)
		a.setMarkedText(cocoa.GoString(text), selected.Location, selected.Length)
		a.wake()
	})
	cocoa.InsertText.Implement(func(view cocoa.ID, _ cocoa.SEL, text cocoa.ID, _ cocoa.Range) {
		a := clientOf(view)
		a.insertText(cocoa.GoString(text))
		a.wake()
	})
	cocoa.UnmarkText.Implement(func(view cocoa.ID, _ cocoa.SEL) {
		a := clientOf(view)
		a.setMarkedText("", 0, 0)
		a.wake()
	})
	cocoa.DoCommand.Implement(func(view cocoa.ID, _, _ cocoa.SEL) { clientOf(view).doCommand() })
	cocoa.HasMarkedText.Implement(func(view cocoa.ID, _ cocoa.SEL) bool { return clientOf(view).composition.active() })
	cocoa.MarkedRange.Implement(func(view cocoa.ID, _ cocoa.SEL) (r cocoa.Range) {
		r.Location, r.Length = clientOf(view).markedRange()
		return r
	})
	cocoa.SelectedRange.Implement(func(view cocoa.ID, _ cocoa.SEL) (r cocoa.Range) {
		r.Location, r.Length = clientOf(view).selectedRange()
		return r
	})
	cocoa.FirstRect.Implement(func(view cocoa.ID, _ cocoa.SEL, _ cocoa.Range, _ uintptr) cocoa.Rect {
		a, open := clients[view]
		if !open {
			return cocoa.Rect{}
		}
		// The content view starts at the window's origin.
		r := a.cursorRect(int(cocoa.Get[cocoa.Rect](cocoa.Frame, view).Height))
		cell := cocoa.Rect{X: float64(r.Min.X), Y: float64(r.Min.Y), Width: float64(r.Dx()), Height: float64(r.Dy())}
		return cocoa.Get[cocoa.Rect](cocoa.ConvertRectToScreen, cocoa.ID(a.opts.Window), cell)
	})
	// Without this private method AppKit keeps Ctrl-Tab and Ctrl-Escape.
	cocoa.WantsKeyDown.Implement(func(_ cocoa.ID, _ cocoa.SEL, _ cocoa.ID) bool { return true })
})

// wake gets a change drawn that came with no event, as from dictation.
func (k *Keyboard) wake() {
	if k.method.view != 0 && !k.composition.opened {
		k.opts.Wake()
	}
}

func (k *Keyboard) stop() {
	delete(clients, k.method.view)
	k.method.view = 0
}

// route takes what never reaches interpretKeyEvents: releases and modifiers.
func (k *Keyboard) route(s stroke) { k.composition.pass(s) }

func (k *Keyboard) poll() {}

func (k *Keyboard) focus(bool) {}

func (k *Keyboard) reset() {
	k.method.client.discard(func() {
		cocoa.Pool(func() { cocoa.DiscardMarkedText.Send(cocoa.InputContext.Send(k.method.view)) })
	})
}

func (k *Keyboard) cursorMoved() {
	cocoa.Pool(func() { cocoa.InvalidateCoordinates.Send(cocoa.InputContext.Send(k.method.view)) })
}

// WithoutXIM runs initGLFW. Only X11 has an XIM to keep out.
func WithoutXIM(initGLFW func()) { initGLFW() }
