package ibus

import (
	"cmp"
	"unicode"
	"unicode/utf8"

	"boringterminal/internal/input"
	"boringterminal/internal/input/keysym"
)

// A Key is a key event in IBus's terms.
type Key struct {
	Sym   uint32 // X keysym
	Code  uint32 // evdev code: the X keycode less 8
	State uint32 // X modifier mask
}

const (
	releaseMask = 1 << 30
	// unicodeSym plus a code point is the keysym of any character past Latin-1.
	unicodeSym = 0x01000000
)

var masks = map[input.Mods]uint32{
	input.Shift: 1 << 0, input.CapsLock: 1 << 1, input.Ctrl: 1 << 2,
	input.Alt: 1 << 3, input.NumLock: 1 << 4, input.Super: 1 << 6,
}

// scriptSyms are the Japanese and Korean keys that GLFW does not know, by X keycode.
var scriptSyms = map[int]uint32{
	100: 0xFF23, // Henkan
	101: 0xFF27, // Hiragana/Katakana
	102: 0xFF22, // Muhenkan
	130: 0xFF31, // Hangul
	131: 0xFF34, // Hanja
}

// zenkakuKeycode is the key left of 1, which types nothing on a Japanese
// keyboard and switches the input method on and off. Other layouts give it a
// character, even where it is a dead key.
const (
	zenkakuKeycode = 49
	zenkakuSym     = 0xFF2A
)

// Encode translates the event of the key with an X keycode. It fails for what
// an input method has no use for, such as a dead key, which Xlib handles.
func Encode(k input.Key, keycode int) (Key, bool) {
	sym := symOf(k, keycode)
	if sym == 0 || keycode < 8 {
		return Key{}, false
	}
	key := Key{Sym: sym, Code: uint32(keycode - 8)}
	mods := k.Mods
	// X reports the modifiers from before the event.
	switch k.Code {
	case input.KeyLeftShift, input.KeyRightShift:
		mods ^= input.Shift
	case input.KeyLeftCtrl, input.KeyRightCtrl:
		mods ^= input.Ctrl
	case input.KeyLeftAlt, input.KeyRightAlt:
		mods ^= input.Alt
	case input.KeyLeftSuper, input.KeyRightSuper:
		mods ^= input.Super
	}
	for mod, mask := range masks {
		if mods&mod != 0 {
			key.State |= mask
		}
	}
	if k.Action == input.Release {
		key.State |= releaseMask
	}
	return key, true
}

func symOf(k input.Key, keycode int) uint32 {
	if sym := keysym.Of(k.Code); sym != 0 {
		return sym
	}
	r, size := utf8.DecodeRuneInString(k.Text)
	switch {
	case k.Text != "" && size == len(k.Text):
		return runeSym(r)
	case k.Text != "" || k.Code >= input.KeyInsert:
		return 0
	case scriptSyms[keycode] != 0:
		return scriptSyms[keycode]
	case keycode == zenkakuKeycode && k.Code == 0 && !k.Dead && k.Mods&^input.Locks == 0:
		return zenkakuSym
	case k.Mods&input.Ctrl == 0 && k.Action != input.Release:
		return 0
	case k.Mods&input.Shift != 0:
		return runeSym(cmp.Or(rune(k.Shifted), unicode.ToUpper(rune(k.Code))))
	}
	return runeSym(rune(k.Code))
}

func runeSym(r rune) uint32 {
	if r < 0x100 {
		return uint32(r)
	}
	return unicodeSym + uint32(r)
}

// Decode translates a key that the input method made up. It fails for a
// release and for a key that a terminal cannot send.
func (k Key) Decode() (input.Key, bool) {
	var key input.Key
	if k.State&releaseMask != 0 {
		return key, false
	}
	for mod, mask := range masks {
		if k.State&mask != 0 {
			key.Mods |= mod
		}
	}
	key.Code = keysym.Code(k.Sym)
	if key.Code != 0 {
		return key, true
	}
	r := rune(k.Sym &^ unicodeSym)
	if k.Sym >= 0x100 && k.Sym < unicodeSym || !unicode.IsGraphic(r) {
		return key, false
	}
	key.Code, key.Text = input.Code(unicode.ToLower(r)), string(r)
	return key, true
}
