//go:build darwin || wayland

package window

import (
	"runtime"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/glfw/v3.3/glfw"

	"boringterminal/internal/input"
)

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

// identify returns the key at a place. GLFW knows only a key's unshifted symbol: on
// macOS package ime adds the shifted one, and on Wayland the text serves.
func identify(key glfw.Key, scancode int) input.Key {
	k := input.Key{Code: functional(key)}
	if k.Code == 0 && key != glfw.KeyUnknown {
		k.Code, k.Base = layoutCharacter(scancode), usCharacter(key)
	}
	return k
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
