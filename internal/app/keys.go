package app

import (
	"runtime"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/glfw/v3.3/glfw"

	"boringterminal/internal/input"
)

var actions = map[glfw.Action]input.Action{glfw.Press: input.Press, glfw.Repeat: input.Repeat, glfw.Release: input.Release}

var buttons = map[glfw.MouseButton]input.Button{
	glfw.MouseButtonLeft: input.ButtonLeft, glfw.MouseButtonMiddle: input.ButtonMiddle, glfw.MouseButtonRight: input.ButtonRight,
	glfw.MouseButton4: input.ButtonBack, glfw.MouseButton5: input.ButtonForward,
}

var functionalKeys = map[glfw.Key]input.Code{
	glfw.KeySpace: input.KeySpace, glfw.KeyEscape: input.KeyEscape, glfw.KeyEnter: input.KeyEnter,
	glfw.KeyTab: input.KeyTab, glfw.KeyBackspace: input.KeyBackspace,
	glfw.KeyInsert: input.KeyInsert, glfw.KeyDelete: input.KeyDelete,
	glfw.KeyLeft: input.KeyLeft, glfw.KeyRight: input.KeyRight, glfw.KeyUp: input.KeyUp, glfw.KeyDown: input.KeyDown,
	glfw.KeyPageUp: input.KeyPageUp, glfw.KeyPageDown: input.KeyPageDown, glfw.KeyHome: input.KeyHome, glfw.KeyEnd: input.KeyEnd,
	glfw.KeyCapsLock: input.KeyCapsLock, glfw.KeyScrollLock: input.KeyScrollLock, glfw.KeyNumLock: input.KeyNumLock,
	glfw.KeyPrintScreen: input.KeyPrintScreen, glfw.KeyPause: input.KeyPause, glfw.KeyMenu: input.KeyMenu,
	glfw.KeyKPDecimal: input.KeyPadDecimal, glfw.KeyKPDivide: input.KeyPadDivide, glfw.KeyKPMultiply: input.KeyPadMultiply,
	glfw.KeyKPSubtract: input.KeyPadSubtract, glfw.KeyKPAdd: input.KeyPadAdd,
	glfw.KeyKPEnter: input.KeyPadEnter, glfw.KeyKPEqual: input.KeyPadEqual,
	glfw.KeyLeftShift: input.KeyLeftShift, glfw.KeyRightShift: input.KeyRightShift,
	glfw.KeyLeftControl: input.KeyLeftCtrl, glfw.KeyRightControl: input.KeyRightCtrl,
	glfw.KeyLeftAlt: input.KeyLeftAlt, glfw.KeyRightAlt: input.KeyRightAlt,
	glfw.KeyLeftSuper: input.KeyLeftSuper, glfw.KeyRightSuper: input.KeyRightSuper,
}

var modifierKeys = map[input.Code]input.Mods{
	input.KeyLeftShift: input.Shift, input.KeyRightShift: input.Shift,
	input.KeyLeftCtrl: input.Ctrl, input.KeyRightCtrl: input.Ctrl,
	input.KeyLeftAlt: input.Alt, input.KeyRightAlt: input.Alt,
	input.KeyLeftSuper: input.Super, input.KeyRightSuper: input.Super,
}

var modifierBits = map[glfw.ModifierKey]input.Mods{
	glfw.ModShift: input.Shift, glfw.ModControl: input.Ctrl, glfw.ModAlt: input.Alt, glfw.ModSuper: input.Super,
	glfw.ModCapsLock: input.CapsLock, glfw.ModNumLock: input.NumLock,
}

func modifiers(held glfw.ModifierKey) (mods input.Mods) {
	for bit, mod := range modifierBits {
		if held&bit != 0 {
			mods |= mod
		}
	}
	return mods
}

// heldKeys are the modifier keys that are down, by scancode.
type heldKeys map[int]input.Mods

// translate returns a key event without its text.
func (h *heldKeys) translate(key glfw.Key, scancode int, act glfw.Action, mods glfw.ModifierKey) input.Key {
	k := input.Key{Code: functional(key), Mods: modifiers(mods), Action: actions[act]}
	if code := remapped(scancode); code != 0 {
		k.Code = code
	} else if k.Code == 0 && key != glfw.KeyUnknown {
		k.Code = layoutCharacter(scancode)
		if key < glfw.KeyWorld1 { // GLFW numbers keys by their US characters
			k.Base = input.Code(unicode.ToLower(rune(key)))
		}
	}
	k.Mods = h.after(k, scancode) | impliedLock(runtime.GOOS, k.Code)
	return k
}

// impliedLock returns Num Lock for the digits of a Mac's keypad, which has no other mode.
func impliedLock(system string, code input.Code) input.Mods {
	if system == "darwin" && input.KeyPad0 <= code && code <= input.KeyPadDecimal {
		return input.NumLock
	}
	return 0
}

// after returns the modifiers that follow an event, since X11 reports those that preceded it.
func (h *heldKeys) after(k input.Key, scancode int) input.Mods {
	mod, ok := modifierKeys[k.Code]
	if !ok {
		return k.Mods
	}
	if *h == nil {
		*h = heldKeys{}
	}
	if (*h)[scancode] = mod; k.Action == input.Release {
		delete(*h, scancode)
	}
	mods := k.Mods &^ mod
	for _, held := range *h {
		mods |= held & mod
	}
	return mods
}

func functional(key glfw.Key) input.Code {
	switch {
	case glfw.KeyF1 <= key && key <= glfw.KeyF25:
		return input.KeyF1 + input.Code(key-glfw.KeyF1)
	case glfw.KeyKP0 <= key && key <= glfw.KeyKP9:
		return input.KeyPad0 + input.Code(key-glfw.KeyKP0)
	case key == glfw.KeyPrintScreen && runtime.GOOS == "darwin":
		return input.KeyF13
	}
	return functionalKeys[key]
}

// layoutCharacter returns what a key types unshifted (for a dead key, its accent), or 0.
// It asks by scancode, because asking by key panics for a key that has none.
func layoutCharacter(scancode int) input.Code {
	if scancode < 0 || scancode > 0xff {
		return 0
	}
	r, size := utf8.DecodeRuneInString(glfw.GetKeyName(glfw.KeyUnknown, scancode))
	if size == 0 {
		return 0
	}
	return input.Code(unicode.ToLower(r))
}
