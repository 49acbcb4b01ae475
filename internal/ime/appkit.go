package ime

import (
	"image"
	"math"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"boringterminal/internal/input"
)

// The bits of an NSEvent's modifier flags for Option, and those that tell its keys apart.
const (
	optionFlag      = 1 << 19
	leftOptionFlag  = 0x20
	rightOptionFlag = 0x40
)

type optionKeys struct{ left, right bool }

func (o optionKeys) held(flags uint) bool {
	if flags&(optionFlag|leftOptionFlag|rightOptionFlag) == optionFlag {
		return o.left // an event that a program made may name no side
	}
	return o.left && flags&leftOptionFlag != 0 || o.right && flags&rightOptionFlag != 0
}

// An appKitClient makes the decisions of the window's NSTextInputClient. It
// calls no Cocoa, so that it is tested on every system.
type appKitClient struct {
	*Keyboard
	declined   bool
	discarding bool
}

// interpret handles the key that GLFW has just reported. plain is what it types
// with no modifier but Shift; offer gives it to AppKit, which calls the methods below.
func (a *appKitClient) interpret(flags uint, plain string, offer func()) {
	c := &a.composition
	s, _ := a.takePending()
	s.nameBy(plain)
	isAlt := a.altOptions.held(flags)
	opensPicker := s.Code == input.KeySpace && s.Mods&^input.Locks == input.Ctrl|input.Super // of emoji
	if !c.active() && !opensPicker && (isAlt || s.Mods&(input.Ctrl|input.Super) != 0) {
		if isAlt && s.Code.IsCharacter() && s.Mods&(input.Ctrl|input.Super) == 0 {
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
		c.settle(s, a.declined || c.committed == "" && !opensPicker)
	}
}

// nameBy completes what GLFW knows of a key, from what it types with no modifier but Shift.
func (s *stroke) nameBy(plain string) {
	r, size := utf8.DecodeRuneInString(plain)
	if size == 0 || size < len(plain) || r == ' ' || !printable(r) {
		return
	}
	if s.Code == 0 {
		s.Code = input.Code(unicode.ToLower(r)) // GLFW does not know a JIS keyboard's ¥ and _
	}
	if s.Mods&input.Shift != 0 && s.Code.IsCharacter() {
		s.Shifted = input.Code(r)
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
	if !a.discarding {
		a.composition.commit(text)
	}
}

// discard runs tell, which has the input method drop its composition. Some commit
// it instead, and that text was not typed for whatever now has the keyboard.
func (a *appKitClient) discard(tell func()) {
	a.discarding = true
	tell()
	a.discarding = false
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
