package window

import (
	"testing"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
)

func TestModifiersAreThoseAfterTheEvent(t *testing.T) {
	var held heldKeys
	const left, right, other = 50, 62, 38
	for i, c := range []struct {
		key      input.Key // with the modifiers that X11 reports
		scancode int
		want     input.Mods
	}{
		{input.Key{Code: input.KeyLeftShift, Mods: input.Ctrl}, left, input.Ctrl | input.Shift},
		{input.Key{Code: input.KeyRightShift, Mods: input.Shift}, right, input.Shift},
		{input.Key{Code: input.KeyLeftShift, Mods: input.Shift, Action: input.Release}, left, input.Shift},
		{input.Key{Code: 'a', Mods: input.Shift}, other, input.Shift},
		{input.Key{Code: input.KeyRightShift, Mods: input.Shift, Action: input.Release}, right, 0},
		{input.Key{Code: input.KeyLevel3Shift}, other, 0},
	} {
		if got := held.track(c.key, c.scancode).Mods; got != c.want {
			t.Errorf("event %d: modifiers %b, want %b", i, got, c.want)
		}
	}
}

func TestAMacsKeypadAlwaysTypesDigits(t *testing.T) {
	for code, want := range map[input.Code]input.Mods{input.KeyPad0: input.NumLock, input.KeyPadDecimal: input.NumLock, input.KeyPadEnter: 0, '7': 0} {
		if mac, linux := onSystem(input.Key{Code: code}, action.Mac).Mods, onSystem(input.Key{Code: code}, action.Linux).Mods; mac != want || linux != 0 {
			t.Errorf("key %d implies %v on a Mac and %v on Linux", code, mac, linux)
		}
	}
}
