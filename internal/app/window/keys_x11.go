//go:build linux && !wayland

package window

/*
// GLFW reports where a key is, and neither AltGr nor the layout in use. Asking the server would give
// their state now and not when the key went down, so the linker shows us each event that GLFW takes.
#cgo LDFLAGS: -lX11 -Wl,--wrap=XNextEvent
#include <stdint.h>
#include <X11/XKBlib.h>

static unsigned int keyState;

int __real_XNextEvent(Display *, XEvent *);

int __wrap_XNextEvent(Display *display, XEvent *event) {
	int result = __real_XNextEvent(display, event);
	if (event->type == KeyPress || event->type == KeyRelease)
		keyState = event->xkey.state;
	return result;
}

static unsigned int lastKeyState(void) { return keyState; }

// GLFW's table, which gives a dead key its accent. It is weak because cgo first links this package alone.
uint32_t _glfwKeySym2Unicode(unsigned int) __attribute__((weak));

static int32_t keysymCharacter(unsigned int sym) { return _glfwKeySym2Unicode(sym); }
*/
import "C"

import (
	"cmp"
	"unicode"

	"github.com/go-gl/glfw/v3.3/glfw"

	"boringterminal/internal/input"
	"boringterminal/internal/input/keysym"
)

// Parts of an X key event's state.
const (
	// chordMask is Ctrl, Alt and Super, which make a command of a key and do not choose its symbol.
	chordMask  = C.ControlMask | C.Mod1Mask | C.Mod4Mask
	caseMask   = C.ShiftMask | C.LockMask
	groupShift = 13 // to the number of the layout in use, of up to four
	groupMask  = 3 << groupShift
)

// identify returns the key at a place, as the layout had it when the key went down.
func identify(key glfw.Key, scancode int) input.Key {
	state := C.lastKeyState() &^ chordMask
	at := func(state C.uint) input.Code { return codeOf(lookUp(scancode, state)) }
	k := levels{
		bare:    at(state & groupMask),
		plain:   at(state &^ caseMask),
		shifted: at(state&^caseMask | C.ShiftMask),
		actual:  at(state),
	}.key(usCharacter(key))
	k.Dead = keysym.IsDead(lookUp(scancode, state))
	if k.Dead || k.Code.IsCharacter() && at(state) > unicode.MaxASCII {
		k.Latin = latin(scancode, state)
		k.Code = cmp.Or(k.Code, k.Latin) // some accents have no character of their own
	}
	if k.Code == 0 && glfw.KeyF13 <= key && key <= glfw.KeyF25 {
		k.Code = input.KeyF13 + input.Code(key-glfw.KeyF13) // XKB names most of these after what a laptop uses them for
	}
	return k
}

// latin returns a key's character in the first layout where that is ASCII, or 0.
func latin(scancode int, state C.uint) input.Code {
	for group := range C.uint(C.XkbNumKbdGroups) {
		if sym := lookUp(scancode, state&^(groupMask|C.LockMask)|group<<groupShift); ' ' < sym && sym < unicode.MaxASCII {
			return input.Code(sym)
		}
	}
	return 0
}

// lookUp returns a key's keysym under a state.
func lookUp(scancode int, state C.uint) uint32 {
	var consumed C.uint
	var sym C.KeySym
	C.XkbLookupKeySym(xDisplay(), C.KeyCode(scancode), state, &consumed, &sym)
	return uint32(sym)
}

// codeOf returns a keysym's functional key or character, or 0.
func codeOf(sym uint32) input.Code {
	if code := keysym.Code(sym); code != 0 {
		return code
	}
	return input.Code(max(C.keysymCharacter(C.uint(sym)), 0))
}

// levels are the symbols of one key in the layout in use.
type levels struct {
	bare    input.Code // with no modifier
	plain   input.Code // with those that choose a layer, such as AltGr and Num Lock
	shifted input.Code // with those and Shift
	actual  input.Code // with those, and Shift and Caps Lock as they are
}

// key returns the key whose place on a US keyboard is base.
func (l levels) key(base input.Code) input.Key {
	k := input.Key{Code: l.plain, Base: base, Layered: l.plain != l.bare}
	switch {
	case l.bare.IsModifier():
		return input.Key{Code: l.bare} // Shift must not turn Alt into Meta
	case l.plain.IsCharacter() && l.actual.IsCharacter():
		if l.shifted.IsCharacter() {
			k.Shifted = l.shifted
		}
	case l.actual != 0:
		k.Code = l.actual
	}
	k.Mods = digitLock(k.Code)
	return k
}
