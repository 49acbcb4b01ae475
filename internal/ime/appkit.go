package ime

import (
	"image"
	"math"
	"unicode/utf16"

	"boringterminal/internal/input"
)

// The bits of an NSEvent's modifier flags that tell the Option keys apart.
const (
	leftOptionFlag  = 0x20
	rightOptionFlag = 0x40
)

type optionKeys struct{ left, right bool }

func (o optionKeys) held(flags uint) bool {
	return o.left && flags&leftOptionFlag != 0 || o.right && flags&rightOptionFlag != 0
}

// An appKitClient makes the decisions of the window's NSTextInputClient. It
// calls no Cocoa, so that it is tested on every system.
type appKitClient struct {
	*Keyboard
	declined bool
}

// interpret handles the key that GLFW has just reported. plain is what it
// types without Option; offer gives it to AppKit, which calls the methods below.
func (a *appKitClient) interpret(flags uint, plain string, offer func()) {
	c := &a.composition
	s, _ := a.takePending()
	isAlt := a.altOptions.held(flags)
	if !c.active() && (isAlt || s.Mods&(input.Ctrl|input.Super) != 0) {
		if isAlt && isCharacter(s.Code) && s.Mods&(input.Ctrl|input.Super) == 0 {
			s.Text = plain
		}
		c.pass(s)
		return
	}
	if !isAlt && typesText(s.Code) {
		s.Mods &^= input.Alt // Option only chooses the character
	}
	a.declined = false
	c.open()
	offer()
	if c.composed {
		// Korean commits the syllable and then declines the Enter that ended it.
		c.settle(s, a.declined && c.committed != "")
	} else {
		c.settle(s, a.declined || c.committed == "")
	}
}

// setMarkedText takes the composition and its selection, in UTF-16 units.
func (a *appKitClient) setMarkedText(text string, location, length uint) {
	start := int(min(location, math.MaxInt32))
	end := start + int(min(length, math.MaxInt32))
	a.composition.setPreedit(newPreedit(text, end, start, end, utf16.RuneLen))
}

func (a *appKitClient) insertText(text string) {
	a.composition.setPreedit(Preedit{})
	a.composition.commit(text)
}

func (a *appKitClient) doCommand() { a.declined = true }

// markedRange returns the composition's extent, at NSNotFound if there is none.
func (a *appKitClient) markedRange() (location, length uint) {
	if !a.composition.active() {
		return math.MaxInt, 0
	}
	return 0, utf16Len(a.composition.preedit.Text)
}

// selectedRange is empty rather than NSNotFound when idle, or dictation will not start.
func (a *appKitClient) selectedRange() (location, length uint) {
	p := a.composition.preedit
	return utf16Len(p.Text[:p.Start]), utf16Len(p.Text[p.Start:p.End])
}

// cursorRect returns the cursor's cell in a view whose origin is at the bottom left.
func (a *appKitClient) cursorRect(viewHeight int) image.Rectangle {
	r := a.cursor
	return image.Rect(r.Min.X, viewHeight-r.Max.Y, r.Max.X, viewHeight-r.Min.Y)
}

func utf16Len(s string) uint { return uint(len(utf16.Encode([]rune(s)))) }
