package action

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"boringterminal/internal/input"
)

// A Chord is a key with the modifiers held for it. Super is a Mac's ⌘.
type Chord struct {
	Mods input.Mods
	Key  input.Code // a letter is in lower case
}

// namedKeys gives each key's name on Linux and its symbol on a Mac.
var namedKeys = []struct {
	key          input.Code
	name, symbol string
}{
	{input.KeyEnter, "Enter", "↩"},
	{input.KeyTab, "Tab", "⇥"},
	{input.KeyEscape, "Escape", "⎋"},
	{input.KeySpace, "Space", "Space"},
	{input.KeyBackspace, "Backspace", "⌫"},
	{input.KeyDelete, "Delete", "⌦"},
	{input.KeyInsert, "Insert", "Insert"},
	{input.KeyLeft, "Left", "←"},
	{input.KeyRight, "Right", "→"},
	{input.KeyUp, "Up", "↑"},
	{input.KeyDown, "Down", "↓"},
	{input.KeyPageUp, "PageUp", "⇞"},
	{input.KeyPageDown, "PageDown", "⇟"},
	{input.KeyHome, "Home", "↖"},
	{input.KeyEnd, "End", "↘"},
}

var keyAliases = map[string]input.Code{
	"return": input.KeyEnter, "esc": input.KeyEscape, "del": input.KeyDelete,
	"pgup": input.KeyPageUp, "pgdn": input.KeyPageDown,
	"plus": '+', "minus": '-', "equal": '=', "comma": ',', "period": '.', "slash": '/', "hash": '#', "colon": ':', "underscore": '_',
}

// commandKey stands for "cmd" while a chord is parsed. No chord has a use for Hyper.
const commandKey = input.Hyper

var modifierNames = map[string]input.Mods{
	"cmd": commandKey, "command": commandKey, "⌘": commandKey,
	"ctrl": input.Ctrl, "control": input.Ctrl, "⌃": input.Ctrl,
	"alt": input.Alt, "option": input.Alt, "opt": input.Alt, "⌥": input.Alt,
	"shift": input.Shift, "⇧": input.Shift,
	"super": input.Super,
}

// ParseChord reads a chord such as "cmd+shift+j", "Ctrl+PageUp" or "⌘⇧J".
//
// On Linux "cmd" gives two chords. One has Super. The other has Alt for the digits 1 to 9,
// Ctrl+Alt if Shift is in the chord, and otherwise Ctrl+Shift.
func ParseChord(text string, s System) ([]Chord, error) {
	mods, name := cutModifiers(strings.ToLower(text))
	key, ok := parseKey(name)
	if !ok {
		return nil, fmt.Errorf("%q is not a shortcut: write modifiers (cmd, ctrl, alt, shift, super) and one key, joined by +", text)
	}
	functional := input.KeyInsert <= key && key <= input.KeyF35
	if mods == 0 && !functional || mods == input.Shift && key.IsCharacter() && key != input.KeySpace {
		return nil, fmt.Errorf("%q is needed for typing: add cmd, ctrl, alt or super", text)
	}
	if mods&commandKey != 0 {
		return s.command(Chord{mods &^ commandKey, key}), nil
	}
	return []Chord{{mods, key}}, nil
}

// ParseKey reads a chord as a press to send to a program: "escape", "ctrl+c", "Y".
// Unlike a shortcut it needs no modifier, "cmd" is Super, and a capital on its own is that capital.
func ParseKey(text string) (input.Key, error) {
	mods, name := cutModifiers(strings.ToLower(text))
	code, ok := parseKey(name)
	if !ok {
		return input.Key{}, fmt.Errorf("%q is not a key: write a character or a name such as escape, enter, down or f5, after any of ctrl+, alt+, shift+ and super+", text)
	}
	if mods&commandKey != 0 {
		mods = mods&^commandKey | input.Super
	}
	k := input.Key{Code: code, Mods: mods}
	if !code.IsCharacter() {
		return k, nil
	}
	typed, capital := rune(code), unicode.ToUpper(rune(code))
	if typed != capital && text == string(capital) {
		k.Mods |= input.Shift
	}
	if k.Mods&input.Shift != 0 {
		if typed == capital && code != input.KeySpace {
			return input.Key{}, fmt.Errorf("what %q types depends on the keyboard: name the character itself, without shift", text)
		}
		k.Shifted, typed = input.Code(capital), capital
	}
	if k.Mods&^input.Shift == 0 {
		k.Text = string(typed)
	}
	return k, nil
}

func cutModifiers(text string) (mods input.Mods, rest string) {
	for {
		symbol, size := utf8.DecodeRuneInString(text)
		name, after := string(symbol), text[size:]
		if i := strings.IndexAny(text, "+-_"); i > 0 && i+1 < len(text) && modifierNames[text[:i]] != 0 {
			name, after = text[:i], text[i+1:]
		}
		if modifierNames[name] == 0 {
			return mods, text
		}
		mods, text = mods|modifierNames[name], after
	}
}

func parseKey(name string) (input.Code, bool) {
	word := strings.ReplaceAll(strings.ReplaceAll(name, "-", ""), "_", "")
	for _, k := range namedKeys {
		if strings.EqualFold(word, k.name) || name == k.symbol {
			return k.key, true
		}
	}
	if key, ok := keyAliases[word]; ok {
		return key, true
	}
	if digits, ok := strings.CutPrefix(name, "f"); ok {
		if n, err := strconv.ParseUint(digits, 10, 8); err == nil && 1 <= n && n <= 35 {
			return input.KeyF1 + input.Code(n-1), true
		}
	}
	r, size := utf8.DecodeRuneInString(name)
	return input.Code(r), size == len(name) && r != utf8.RuneError && unicode.IsPrint(r)
}

// Display returns the chord as the system writes it: "⇧⌘J" or "Ctrl+Alt+Shift+J".
func (c Chord) Display(s System) string {
	var text strings.Builder
	for _, m := range []struct {
		mod          input.Mods
		name, symbol string
	}{{input.Ctrl, "Ctrl+", "⌃"}, {input.Alt, "Alt+", "⌥"}, {input.Shift, "Shift+", "⇧"}, {input.Super, "Super+", "⌘"}} {
		if c.Mods&m.mod != 0 {
			text.WriteString(s.pick(m.name, m.symbol))
		}
	}
	return text.String() + s.keyName(c.Key)
}

func (s System) keyName(key input.Code) string {
	for _, k := range namedKeys {
		if k.key == key {
			return s.pick(k.name, k.symbol)
		}
	}
	if input.KeyF1 <= key && key <= input.KeyF35 {
		return "F" + strconv.Itoa(int(key-input.KeyF1)+1)
	}
	return string(unicode.ToUpper(rune(key)))
}

func (s System) pick(linux, mac string) string {
	if s == Mac {
		return mac
	}
	return linux
}
