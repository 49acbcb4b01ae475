package input

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// AppendKey appends the bytes that k sends, which may be none.
func AppendKey(dst []byte, k Key, m Modes) []byte {
	k = k.normalized()
	// With no text and no chord, a character key is a dead key or part of a composition.
	composing := k.offKeypad().Code.IsCharacter() && !k.chord() && k.Action != Release
	if k.Text == "" && (k.Code == 0 || composing) {
		return dst
	}
	if m.Kitty&(KittyDisambiguate|KittyEventTypes|KittyAllKeys) != 0 {
		return appendKitty(dst, k, m)
	}
	if edit, ok := macEditing[editingKey{k.Mods &^ Locks, k.Code}]; ok && k.Mac && k.Action != Release && m.ModifyOtherKeys == 0 {
		return append(dst, edit...)
	}
	return appendXterm(dst, k, m)
}

type editingKey struct {
	mods Mods
	code Code
}

// macEditing gives a Mac's keys for editing text the bytes that do the same in a shell.
// A program that has asked for a keyboard protocol gets the keys themselves.
var macEditing = map[editingKey]string{
	{Alt, KeyLeft}: "\x1bb", {Alt, KeyRight}: "\x1bf", {Alt, KeyDelete}: "\x1bd",
	{Super, KeyLeft}: "\x01", {Super, KeyRight}: "\x05", {Super, KeyBackspace}: "\x15", {Super, KeyDelete}: "\x0b",
}

// normalized drops what no encoding may send and resolves the keypad.
func (k Key) normalized() Key {
	if k.Code != KeyTab && k.Code != KeyEnter && k.Code != KeyEscape && k.Code != KeyBackspace {
		k.Code = k.Code.printable()
	}
	k.Shifted, k.Base = k.Shifted.printable(), k.Base.printable()
	k.Text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, k.Text)
	if k.Action == Release {
		k.Text = ""
	}
	if k.Code == 0 {
		k.Mods = 0
	}
	if k.Code >= KeyPad0 && k.Code <= KeyPadDecimal && k.Text == "" && k.Mods&(NumLock|Shift) != NumLock {
		k.Code = padNavigation[k.Code-KeyPad0]
	}
	return k
}

// offKeypad returns a keypad key as its twin on the main keyboard, if it has one.
func (k Key) offKeypad() Key {
	if k.Code >= KeyPad0 && k.Code <= KeyPadDelete {
		k.Code, k.Shifted, k.Base = mainKeys[k.Code-KeyPad0], mainKeys[k.Code-KeyPad0], 0
	}
	return k
}

// printable returns c, or 0 if it is a control or no character at all.
func (c Code) printable() Code {
	if !utf8.ValidRune(rune(c)) || unicode.IsControl(rune(c)) {
		return 0
	}
	return c
}

// chord reports whether a modifier makes the key a command rather than text.
func (k Key) chord() bool { return k.Mods&^(Shift|Locks) != 0 }

// shifted returns the character that a character key types with Shift.
func (k Key) shifted() Code {
	if k.Shifted != 0 {
		return k.Shifted
	}
	if upper := Code(unicode.ToUpper(rune(k.Code))); upper != k.Code {
		return upper
	}
	if r, size := utf8.DecodeRuneInString(k.Text); size > 0 && size == len(k.Text) {
		return Code(r)
	}
	return k.Code
}

// character returns what a character key types without Ctrl and Alt.
func (k Key) character() Code {
	if r, size := utf8.DecodeRuneInString(k.Text); size > 0 && size == len(k.Text) {
		return Code(r)
	}
	if k.Mods&Shift != 0 {
		return k.shifted()
	}
	return k.Code
}

// A csiKey is a functional key's place in CSI number ; modifiers final.
type csiKey struct {
	number int
	final  byte
}

// sharedKeys are those that xterm and kitty number alike.
var sharedKeys = map[Code]csiKey{
	KeyUp: {1, 'A'}, KeyDown: {1, 'B'}, KeyRight: {1, 'C'}, KeyLeft: {1, 'D'},
	KeyPadBegin: {1, 'E'}, KeyEnd: {1, 'F'}, KeyHome: {1, 'H'},
	KeyInsert: {2, '~'}, KeyDelete: {3, '~'}, KeyPageUp: {5, '~'}, KeyPageDown: {6, '~'},
	KeyF1: {1, 'P'}, KeyF2: {1, 'Q'}, KeyF4: {1, 'S'},
	KeyF5: {15, '~'}, KeyF6: {17, '~'}, KeyF7: {18, '~'}, KeyF8: {19, '~'},
	KeyF9: {20, '~'}, KeyF10: {21, '~'}, KeyF11: {23, '~'}, KeyF12: {24, '~'},
}

// padNavigation is what KeyPad0 to KeyPadDecimal are with Num Lock off.
var padNavigation = [...]Code{
	KeyPadInsert, KeyPadEnd, KeyPadDown, KeyPadPageDown, KeyPadLeft, KeyPadBegin,
	KeyPadRight, KeyPadHome, KeyPadUp, KeyPadPageUp, KeyPadDelete,
}
