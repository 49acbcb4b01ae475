// Package keysym translates between functional keys and the X Window System's names for them.
package keysym

import "boringterminal/internal/input"

// Keysyms that begin a run, or that share their key with another.
const (
	f1      = 0xFFBE
	pad0    = 0xFFB0
	leftTab = 0xFE20 // Tab with Shift
	padTab  = 0xFF89
)

var syms = map[input.Code]uint32{
	input.KeyBackspace: 0xFF08, input.KeyTab: 0xFF09, input.KeyEnter: 0xFF0D, input.KeyEscape: 0xFF1B,
	input.KeyHome: 0xFF50, input.KeyLeft: 0xFF51, input.KeyUp: 0xFF52, input.KeyRight: 0xFF53,
	input.KeyDown: 0xFF54, input.KeyPageUp: 0xFF55, input.KeyPageDown: 0xFF56, input.KeyEnd: 0xFF57,
	input.KeyInsert: 0xFF63, input.KeyDelete: 0xFFFF, input.KeyMenu: 0xFF67, input.KeyPause: 0xFF13, input.KeyPrintScreen: 0xFF61,
	input.KeyCapsLock: 0xFFE5, input.KeyScrollLock: 0xFF14, input.KeyNumLock: 0xFF7F,

	input.KeyPadEnter: 0xFF8D, input.KeyPadMultiply: 0xFFAA, input.KeyPadAdd: 0xFFAB, input.KeyPadSeparator: 0xFFAC,
	input.KeyPadSubtract: 0xFFAD, input.KeyPadDecimal: 0xFFAE, input.KeyPadDivide: 0xFFAF, input.KeyPadEqual: 0xFFBD,
	input.KeyPadHome: 0xFF95, input.KeyPadLeft: 0xFF96, input.KeyPadUp: 0xFF97, input.KeyPadRight: 0xFF98,
	input.KeyPadDown: 0xFF99, input.KeyPadPageUp: 0xFF9A, input.KeyPadPageDown: 0xFF9B, input.KeyPadEnd: 0xFF9C,
	input.KeyPadBegin: 0xFF9D, input.KeyPadInsert: 0xFF9E, input.KeyPadDelete: 0xFF9F,

	input.KeyLeftShift: 0xFFE1, input.KeyRightShift: 0xFFE2, input.KeyLeftCtrl: 0xFFE3, input.KeyRightCtrl: 0xFFE4,
	input.KeyLeftMeta: 0xFFE7, input.KeyRightMeta: 0xFFE8, input.KeyLeftAlt: 0xFFE9, input.KeyRightAlt: 0xFFEA,
	input.KeyLeftSuper: 0xFFEB, input.KeyRightSuper: 0xFFEC, input.KeyLeftHyper: 0xFFED, input.KeyRightHyper: 0xFFEE,
	input.KeyLevel3Shift: 0xFE03, input.KeyLevel5Shift: 0xFE11,
}

// Of returns a functional key's keysym, or 0.
func Of(c input.Code) uint32 {
	switch {
	case input.KeyF1 <= c && c <= input.KeyF35:
		return f1 + uint32(c-input.KeyF1)
	case input.KeyPad0 <= c && c <= input.KeyPad9:
		return pad0 + uint32(c-input.KeyPad0)
	}
	return syms[c]
}

// Code returns the functional key that a keysym names, or 0.
func Code(sym uint32) input.Code {
	switch {
	case f1 <= sym && sym <= Of(input.KeyF35):
		return input.KeyF1 + input.Code(sym-f1)
	case pad0 <= sym && sym <= Of(input.KeyPad9):
		return input.KeyPad0 + input.Code(sym-pad0)
	case sym == leftTab || sym == padTab:
		return input.KeyTab
	}
	for code, s := range syms {
		if s == sym {
			return code
		}
	}
	return 0
}

// IsDead reports whether a keysym is an accent that waits for its letter.
func IsDead(sym uint32) bool { return 0xFE50 <= sym && sym <= 0xFE93 }
