package ime

import "boringterminal/internal/desktop/cocoa"

// method is GLFW's content view, whose text-input methods we replace.
type method struct {
	view   cocoa.ID
	client *appKitClient
}

func (k *Keyboard) start() {
	window := cocoa.ID(k.opts.Window)
	cocoa.Pool(func() { k.method.view = cocoa.ContentView.Send(window) })
	a := &appKitClient{Keyboard: k}
	k.method.client = a

	// GLFW calls this straight after its key callback.
	cocoa.InterpretKeys.Implement(func(view cocoa.ID, _ cocoa.SEL, events cocoa.ID) {
		event := cocoa.FirstObject.Send(events)
		a.interpret(cocoa.Get[uint](cocoa.ModifierFlags, event), cocoa.GoString(cocoa.PlainCharacters.Send(event)),
			func() { cocoa.ViewInterpretKeys.SendAsClass(view, events) })
	})
	cocoa.SetMarkedText.Implement(func(_ cocoa.ID, _ cocoa.SEL, text cocoa.ID, selected, _ cocoa.Range) {
		a.setMarkedText(cocoa.GoString(text), selected.Location, selected.Length)
		k.wake()
	})
	cocoa.InsertText.Implement(func(_ cocoa.ID, _ cocoa.SEL, text cocoa.ID, _ cocoa.Range) {
		a.insertText(cocoa.GoString(text))
		k.wake()
	})
	cocoa.UnmarkText.Implement(func(cocoa.ID, cocoa.SEL) {
		a.setMarkedText("", 0, 0)
		k.wake()
	})
	cocoa.DoCommand.Implement(func(_ cocoa.ID, _, _ cocoa.SEL) { a.doCommand() })
	cocoa.HasMarkedText.Implement(func(cocoa.ID, cocoa.SEL) bool { return k.composition.active() })
	cocoa.MarkedRange.Implement(func(cocoa.ID, cocoa.SEL) (r cocoa.Range) {
		r.Location, r.Length = a.markedRange()
		return r
	})
	cocoa.SelectedRange.Implement(func(cocoa.ID, cocoa.SEL) (r cocoa.Range) {
		r.Location, r.Length = a.selectedRange()
		return r
	})
	cocoa.FirstRect.Implement(func(view cocoa.ID, _ cocoa.SEL, _ cocoa.Range, _ uintptr) cocoa.Rect {
		if k.method.view == 0 {
			return cocoa.Rect{}
		}
		// The content view starts at the window's origin.
		r := a.cursorRect(int(cocoa.Get[cocoa.Rect](cocoa.Frame, view).Height))
		cell := cocoa.Rect{X: float64(r.Min.X), Y: float64(r.Min.Y), Width: float64(r.Dx()), Height: float64(r.Dy())}
		return cocoa.Get[cocoa.Rect](cocoa.ConvertRectToScreen, window, cell)
	})
	// Without this private method AppKit keeps Ctrl-Tab and Ctrl-Escape.
	cocoa.WantsKeyDown.Implement(func(_ cocoa.ID, _ cocoa.SEL, _ cocoa.ID) bool { return true })
}

// wake gets a change drawn that came with no event, as from dictation.
func (k *Keyboard) wake() {
	if k.method.view != 0 && !k.composition.opened {
		k.opts.Wake()
	}
}

func (k *Keyboard) stop() { k.method.view = 0 }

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
