package action

import (
	"os"
	"runtime"

	"boringterminal/internal/input"
)

// A System is a set of keyboard conventions. It is a value, so that one system's tests cover both.
type System uint8

// The systems.
const (
	Linux System = iota
	Mac
)

// Host returns the system that this program runs on. BORINGTERMINAL_KEYMAP=mac
// gives Linux a Mac's conventions, with Super for ⌘ and Alt for ⌥.
func Host() System {
	if runtime.GOOS == "darwin" || os.Getenv("BORINGTERMINAL_KEYMAP") == "mac" {
		return Mac
	}
	return Linux
}

// HoldsLinks reports whether mods make a link under the pointer clickable.
func (s System) HoldsLinks(mods input.Mods) bool {
	return mods&input.Super != 0 || s == Linux && mods&input.Ctrl != 0
}

// HoldsNumbers reports whether a digit pressed with mods would choose a session, so that
// the sidebar should show its numbers.
func (s System) HoldsNumbers(mods input.Mods) bool {
	mods &^= input.Locks
	return mods == input.Super || s == Linux && mods == input.Alt
}

// command returns the chords that stand for ⌘ held with c, the one to show first.
func (s System) command(c Chord) []Chord {
	super := Chord{c.Mods | input.Super, c.Key}
	switch {
	case s == Mac:
		return []Chord{super}
	case c.Mods == 0 && '1' <= c.Key && c.Key <= '9':
		c.Mods = input.Alt
	case c.Mods&input.Shift != 0:
		c.Mods |= input.Ctrl | input.Alt
	default:
		c.Mods |= input.Ctrl | input.Shift
	}
	return []Chord{c, super}
}
