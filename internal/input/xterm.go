package input

import (
	"fmt"
	"unicode/utf8"
)

// appendXterm encodes a key as xterm does with a PC keyboard, which is what
// TERM=xterm-256color promises.
func appendXterm(dst []byte, k Key, m Modes) []byte {
	if k.Action == Release {
		return dst
	}
	if k.Code == 0 {
		return append(dst, k.Text...)
	}
	if final, ok := applicationKeypad[k.Code]; ok && m.AppKeypad && k.Mods&^CapsLock == 0 {
		return append(dst, 0x1b, 'O', final)
	}
	if twin := k.offKeypad(); twin.Code != k.Code {
		k = twin
		if k.Code.IsCharacter() {
			k.Mods &^= Ctrl // the keypad has no control codes
		}
	}
	k.Mods &^= Locks
	if k.Code.IsCharacter() || k.Code < KeyInsert {
		return appendOrdinary(dst, k, m)
	}
	key, ok := xtermKey(k.Code)
	switch {
	case !ok:
		return dst
	case k.Mods != 0:
		return fmt.Appendf(dst, "\x1b[%d;%d%c", key.number, xtermModifiers(k.Mods), key.final)
	case key.final == '~':
		return fmt.Appendf(dst, "\x1b[%d~", key.number)
	case m.AppCursor || k.Code >= KeyF1 && k.Code <= KeyF4:
		return append(dst, 0x1b, 'O', key.final)
	}
	return append(dst, 0x1b, '[', key.final)
}

// appendOrdinary encodes a character key, Enter, Tab, Backspace or Escape.
func appendOrdinary(dst []byte, k Key, m Modes) []byte {
	// Ctrl on a layout of another script acts on the Latin key in the same place.
	if latin := k.latin(); k.Mods&Ctrl != 0 && (k.Latin != 0 || latin != k.Code) {
		if _, ok := controlCode(latin); ok {
			k = Key{Code: latin, Mods: k.Mods}
		}
	}
	if k.Dead && k.Text == "" {
		return dst
	}
	if modifiesOtherKey(k, m) {
		return fmt.Appendf(dst, "\x1b[27;%d;%d~", xtermModifiers(k.Mods), k.character())
	}
	// An unbound ⌘ shortcut must not type its letter.
	if k.Mods&(Super|Hyper) != 0 && k.Code.IsCharacter() {
		return dst
	}
	if k.Code == KeyTab && k.Mods&Shift != 0 {
		return append(dst, "\x1b[Z"...)
	}
	if k.Mods&(Alt|Meta) != 0 && m.AltSendsEscape {
		dst = append(dst, 0x1b)
	}
	control, hasControl := k.control()
	switch {
	case k.Code == KeyEnter && m.Newline:
		return append(dst, "\r\n"...)
	case k.Code == KeyBackspace && m.BackarrowBS != (k.Mods&Ctrl != 0):
		return append(dst, '\b')
	case !k.Code.IsCharacter():
		return append(dst, byte(k.Code))
	case k.Mods&Ctrl != 0 && hasControl:
		return append(dst, control)
	case k.Text != "":
		return append(dst, k.Text...)
	}
	return utf8.AppendRune(dst, rune(k.character()))
}

// modifiesOtherKey reports whether modifyOtherKeys turns k into CSI 27. Level 1
// takes the chords whose modifiers would otherwise be lost, level 2 all of them.
func modifiesOtherKey(k Key, m Modes) bool {
	mods := k.Mods
	if m.ModifyOtherKeys == 1 && m.AltSendsEscape {
		mods &^= Alt | Meta
	}
	switch {
	case m.ModifyOtherKeys == 0 || mods == 0:
		return false
	case mods == Shift && k.Code.IsCharacter():
		return k.Code == KeySpace && m.ModifyOtherKeys > 1
	case mods == Ctrl && k.Code == KeyBackspace:
		return false
	case m.ModifyOtherKeys > 1 || mods&^(Shift|Ctrl) != 0 || k.Code == KeyEnter:
		return true
	case k.Code == KeyTab:
		return mods&Ctrl != 0
	}
	_, hasControl := k.control()
	return k.Code.IsCharacter() && !hasControl
}

// control returns the byte that Ctrl makes of a key.
func (k Key) control() (byte, bool) {
	if k.Mac && k.character() == '-' {
		return controlCode('_') // as in a Mac's own terminal
	}
	return controlCode(k.character())
}

// controlCode returns the byte that Ctrl makes of a character.
func controlCode(c Code) (byte, bool) {
	switch {
	case c >= '@' && c <= '~':
		return byte(c) & 0x1f, true
	case c == ' ' || c == '2':
		return 0, true
	case c >= '3' && c <= '7':
		return byte(c-'3') + 0x1b, true
	case c == '8' || c == '?':
		return 0x7f, true
	case c == '/':
		return 0x1f, true
	}
	return 0, false
}

// xtermModifiers returns the modifier parameter, in which Super counts as Meta.
func xtermModifiers(mods Mods) int {
	if mods&(Hyper|Meta) != 0 {
		mods |= Super
	}
	return 1 + int(mods&(Shift|Alt|Ctrl|Super))
}

func xtermKey(c Code) (csiKey, bool) {
	const keyF21 = KeyF1 + 20
	switch {
	case c == KeyF3:
		return csiKey{1, 'R'}, true
	case c == KeyMenu:
		return csiKey{29, '~'}, true
	case c >= KeyF13 && c < keyF21:
		return csiKey{[...]int{25, 26, 28, 29, 31, 32, 33, 34}[c-KeyF13], '~'}, true
	case c >= keyF21 && c <= KeyF35:
		return csiKey{42 + int(c-keyF21), '~'}, true
	}
	key, ok := sharedKeys[c]
	return key, ok
}

// applicationKeypad holds the final bytes of SS3 under DECKPAM.
var applicationKeypad = map[Code]byte{
	KeyPadEnter: 'M', KeyPadMultiply: 'j', KeyPadAdd: 'k', KeyPadSeparator: 'l',
	KeyPadSubtract: 'm', KeyPadDivide: 'o', KeyPadEqual: 'X',
}

// mainKeys holds the twins of KeyPad0 to KeyPadDelete on the main keyboard.
var mainKeys = [...]Code{
	'0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '.', '/', '*', '-', '+', KeyEnter, '=', ',',
	KeyLeft, KeyRight, KeyUp, KeyDown, KeyPageUp, KeyPageDown, KeyHome, KeyEnd, KeyInsert, KeyDelete,
}
