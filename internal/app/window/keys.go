package window

import (
	"unicode"

	"github.com/go-gl/glfw/v3.3/glfw"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
)

var actions = map[glfw.Action]input.Action{glfw.Press: input.Press, glfw.Repeat: input.Repeat, glfw.Release: input.Release}

var buttons = map[glfw.MouseButton]input.Button{
	glfw.MouseButtonLeft: input.ButtonLeft, glfw.MouseButtonMiddle: input.ButtonMiddle, glfw.MouseButtonRight: input.ButtonRight,
	glfw.MouseButton4: input.ButtonBack, glfw.MouseButton5: input.ButtonForward,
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

// heldKeys are the keys that are down, by scancode, as they were pressed.
type heldKeys map[int]input.Key

// translate returns a key event without its text.
func (h *heldKeys) translate(key glfw.Key, scancode int, act glfw.Action, mods glfw.ModifierKey) input.Key {
	k := identify(key, scancode)
	k.Mods |= modifiers(mods)
	k.Action = actions[act]
	return onSystem(h.track(k, scancode), action.Host())
}

// track makes a release name the key that was pressed, whatever has become of the layer or
// layout since. It returns the modifiers that follow the event, where X11 reports those before it.
func (h *heldKeys) track(k input.Key, scancode int) input.Key {
	if *h == nil {
		*h = heldKeys{}
	}
	if k.Action != input.Release {
		(*h)[scancode] = k
	} else if pressed, ok := (*h)[scancode]; ok {
		delete(*h, scancode)
		pressed.Mods, pressed.Action = k.Mods|digitLock(pressed.Code)&pressed.Mods, input.Release
		k = pressed
	}
	if mod, ok := modifierKeys[k.Code]; ok {
		k.Mods &^= mod
		for _, held := range *h {
			k.Mods |= modifierKeys[held.Code] & mod
		}
	}
	return k
}

// onSystem adds what a Mac's keyboard implies.
func onSystem(k input.Key, s action.System) input.Key {
	if s == action.Mac {
		k.Mac = true
		k.Mods |= digitLock(k.Code) // its keypad has no other mode
	}
	return k
}

// digitLock returns Num Lock for a digit of the keypad, which without it would be taken for an arrow.
func digitLock(code input.Code) input.Mods {
	if input.KeyPad0 <= code && code <= input.KeyPadDecimal {
		return input.NumLock
	}
	return 0
}

// usCharacter returns the character at a key's place on a US keyboard, by which GLFW numbers it, or 0.
func usCharacter(key glfw.Key) input.Code {
	if key <= glfw.KeySpace || key >= glfw.KeyWorld1 {
		return 0
	}
	return input.Code(unicode.ToLower(rune(key)))
}
