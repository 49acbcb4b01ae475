package action

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"boringterminal/internal/input"
)

// A Keymap says which chords run which actions on one system.
type Keymap struct {
	system   System
	bindings []binding // a chord appears once; an action's first is the one shown
}

type binding struct {
	chord Chord
	id    ID
}

// NewKeymap returns the default shortcuts.
func NewKeymap(s System) *Keymap {
	m := &Keymap{system: s}
	for _, a := range table {
		m.Bind(a.ID, a.defaults(s))
	}
	return m
}

func (a Action) defaults(s System) []Chord {
	var all []Chord
	for text := range strings.FieldsSeq(s.pick(cmp.Or(a.linux, a.keys), a.keys)) {
		chords, err := ParseChord(text, s)
		if err != nil {
			panic("action table: " + err.Error())
		}
		all = append(all, chords...)
	}
	return all
}

// Bind makes chords the only ones for an action, taking them from any other.
// With no chords the action is left to the menus.
func (m *Keymap) Bind(id ID, chords []Chord) {
	m.bindings = slices.DeleteFunc(m.bindings, func(b binding) bool {
		return b.id == id || slices.Contains(chords, b.chord)
	})
	for i, c := range chords {
		if slices.Index(chords, c) == i {
			m.bindings = append(m.bindings, binding{c, id})
		}
	}
}

// Chords returns an action's chords, the one to show first.
func (m *Keymap) Chords(id ID) []Chord {
	var chords []Chord
	for _, b := range m.bindings {
		if b.id == id {
			chords = append(chords, b.chord)
		}
	}
	return chords
}

// Display returns an action's first chord as the system writes it, or "" if it has none.
func (m *Keymap) Display(id ID) string {
	if chords := m.Chords(id); len(chords) > 0 {
		return chords[0].Display(m.system)
	}
	return ""
}

// Lookup returns the action that a key runs, or None. It does not look at k.Action.
//
// A key is tried as the layout names it; then as the symbol that Shift made of it, since
// ? and + need Shift on some layouts only; then by its place on a US keyboard, if the
// layout has no way to type what is there.
func (m *Keymap) Lookup(k input.Key) ID {
	mods := k.Mods &^ input.Locks
	key := offKeypad(k.Code)
	if id := m.find(mods, key); id != None {
		return id
	}
	if symbol := shiftedSymbol(k); symbol != 0 {
		for _, mods := range []input.Mods{mods, mods &^ input.Shift} {
			if id := m.find(mods, symbol); id != None {
				return id
			}
		}
	}
	if goesByPlace(k) {
		return m.find(mods, k.Base)
	}
	return None
}

func (m *Keymap) find(mods input.Mods, key input.Code) ID {
	for _, b := range m.bindings {
		if b.chord == (Chord{mods, key}) {
			return b.id
		}
	}
	return None
}

// shiftedSymbol returns the symbol or digit that k types because Shift is held, or 0.
func shiftedSymbol(k input.Key) input.Code {
	symbol := k.Shifted
	if r, size := utf8.DecodeRuneInString(k.Text); symbol == 0 && size > 0 {
		symbol = input.Code(r)
	}
	if k.Mods&input.Shift == 0 || symbol == k.Code || unicode.IsLetter(rune(symbol)) {
		return 0
	}
	return symbol
}

// goesByPlace reports whether a key stands for the US key in its place: every key of
// another script, the digit row (French puts symbols there), and the brackets where the
// layout has accents instead.
func goesByPlace(k input.Key) bool {
	switch {
	case k.Layered:
		return false
	case '0' <= k.Base && k.Base <= '9':
		return true
	case k.Base == '[' || k.Base == ']':
		return k.Code == 0 || k.Code > unicode.MaxASCII
	}
	return k.OtherScript()
}

// offKeypad returns the main key that does the same as a keypad key, and any other key as it is.
func offKeypad(key input.Code) input.Code {
	switch {
	case key == input.KeyPadAdd:
		return '+'
	case key == input.KeyPadSubtract:
		return '-'
	case key == input.KeyPadEnter:
		return input.KeyEnter
	case input.KeyPad0 <= key && key <= input.KeyPad9:
		return '0' + key - input.KeyPad0
	}
	return key
}
