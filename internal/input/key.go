package input

import "unicode"

// A Key is one keyboard event.
//
// Text that comes from no key, such as an input method's commit, has only Text.
// A dead key has a Code and no Text, and sends nothing by itself.
type Key struct {
	// Code is a functional key, or the character that the key types in the current layout
	// and layer without Shift: 'a' and never 'A'; 'с' on a Russian layout; '[' for a German AltGr+8.
	Code Code `json:"code,omitempty"`
	// Shifted is the character that the key types there with Shift, if known.
	// Without it the encoder uses Text, or the upper case of a letter.
	Shifted Code `json:"shifted,omitempty"`
	// Base is the character at the key's position on a US keyboard, if any.
	// It is what makes Ctrl+C interrupt on a Russian layout.
	Base Code `json:"base,omitempty"`
	// Latin is the ASCII character that the key types in another of the user's layouts, if
	// it types none in this one. With Ctrl it counts before Base.
	Latin Code `json:"latin,omitempty"`
	// Layered means that a modifier such as AltGr chose Code, so that Base does not stand for it.
	Layered bool `json:"layered,omitempty"`
	// Dead means that the key is known to start an accented letter, whatever is held with it.
	Dead bool `json:"dead,omitempty"`
	// Mac means that the key is on a Mac's keyboard, where ⌥ and ⌘ with an arrow edit the line.
	Mac bool `json:"mac,omitempty"`
	// Mods are the modifiers in force after the event: pressing Shift includes
	// Shift and releasing it does not. Leave out those that only chose the
	// character, which are AltGr and a Mac's Option when it is not Alt.
	Mods   Mods   `json:"mods,omitempty"`
	Action Action `json:"action,omitempty"`
	// Text is what the layout typed, after dead keys. It may be empty while
	// Ctrl, Alt or Super is held.
	Text string `json:"text,omitempty"`
}

// Mods is a set of modifiers, with the bit values of kitty's protocol.
type Mods uint8

// The modifiers.
const (
	Shift Mods = 1 << iota
	Alt
	Ctrl
	Super
	Hyper
	Meta
	CapsLock
	NumLock

	// Locks are the modifiers that are states rather than held keys.
	Locks = CapsLock | NumLock
)

// An Action is what happened to a key or a mouse button.
type Action uint8

// The actions.
const (
	Press  Action = iota
	Repeat        // keys only
	Release
	Motion // the mouse only
)

// A Code names a key: a Unicode character, or one of the constants below.
type Code rune

// Keys that have an ASCII code.
const (
	KeyTab       Code = 9
	KeyEnter     Code = 13
	KeyEscape    Code = 27
	KeySpace     Code = 32
	KeyBackspace Code = 127
)

// Functional keys, numbered in the Private Use Area as in kitty's protocol.
// KeyF1 to KeyF35 and KeyPad0 to KeyPad9 are consecutive.
const (
	KeyInsert Code = 57348 + iota
	KeyDelete
	KeyLeft
	KeyRight
	KeyUp
	KeyDown
	KeyPageUp
	KeyPageDown
	KeyHome
	KeyEnd
	KeyCapsLock
	KeyScrollLock
	KeyNumLock
	KeyPrintScreen
	KeyPause
	KeyMenu
	KeyF1
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
	KeyF13

	KeyF35 = KeyF1 + 34
)

// The keypad. Its digit keys may be sent as KeyPad0 to KeyPad9 and KeyPadDecimal
// whatever the state of Num Lock: one that typed no Text while Num Lock was off,
// or undone by Shift, is encoded as its navigation key.
const (
	KeyPad0 Code = 57399 + iota
	KeyPad1
	KeyPad2
	KeyPad3
	KeyPad4
	KeyPad5
	KeyPad6
	KeyPad7
	KeyPad8
	KeyPad9
	KeyPadDecimal
	KeyPadDivide
	KeyPadMultiply
	KeyPadSubtract
	KeyPadAdd
	KeyPadEnter
	KeyPadEqual
	KeyPadSeparator
	KeyPadLeft
	KeyPadRight
	KeyPadUp
	KeyPadDown
	KeyPadPageUp
	KeyPadPageDown
	KeyPadHome
	KeyPadEnd
	KeyPadInsert
	KeyPadDelete
	KeyPadBegin
)

// Modifier keys, which only [KittyAllKeys] reports.
const (
	KeyLeftShift Code = 57441 + iota
	KeyLeftCtrl
	KeyLeftAlt
	KeyLeftSuper
	KeyLeftHyper
	KeyLeftMeta
	KeyRightShift
	KeyRightCtrl
	KeyRightAlt
	KeyRightSuper
	KeyRightHyper
	KeyRightMeta
	KeyLevel3Shift // AltGr
	KeyLevel5Shift
)

// IsModifier reports whether c is a modifier or lock key. Pressing one is not
// typing: it should not scroll the view or answer a session.
func (c Code) IsModifier() bool {
	return c >= KeyLeftShift && c <= KeyLevel5Shift || c >= KeyCapsLock && c <= KeyNumLock
}

// IsCharacter reports whether c is a key that types its own code.
func (c Code) IsCharacter() bool {
	return c >= KeySpace && c != KeyBackspace && (c < KeyInsert || c > KeyLevel5Shift)
}

// Types reports whether k counts as the user typing: it is not a release and
// not a modifier on its own.
func (k Key) Types() bool { return k.Action != Release && !k.Code.IsModifier() }

// Interrupts reports whether k is a press of Ctrl+C, in any layout and however
// the current modes encode it.
func (k Key) Interrupts() bool {
	return k.Action != Release && k.Mods&^Locks == Ctrl && k.latin() == 'c'
}

// OtherScript reports whether k is a letter of a script other than Latin, and so
// stands in a shortcut for its Base.
func (k Key) OtherScript() bool {
	r := rune(k.Code)
	return k.Base != 0 && !k.Layered && k.Code.IsCharacter() && r > unicode.MaxASCII && !unicode.In(r, unicode.Latin, unicode.Common)
}

// latin returns the ASCII character that stands for the key in a shortcut: its own,
// that of another layout, or for a letter of another script the one at its US position.
func (k Key) latin() Code {
	if k.Latin != 0 {
		return k.Latin
	}
	if k.OtherScript() {
		return k.Base
	}
	return k.Code
}
