package input

import "strconv"

// appendKitty encodes a key under kitty's keyboard protocol:
// https://sw.kovidgoyal.net/kitty/keyboard-protocol/
func appendKitty(dst []byte, k Key, m Modes) []byte {
	flags := m.Kitty
	if flags&KittyEventTypes == 0 {
		if k.Action == Release {
			return dst
		}
		k.Action = Press
	}
	if flags&KittyAllKeys != 0 {
		if k.Code == 0 && flags&KittyText == 0 {
			return append(dst, k.Text...) // a report of key 0 would lose it
		}
		return appendReport(dst, k, flags)
	}
	if flags&KittyDisambiguate == 0 {
		k = k.offKeypad()
	}

	// These three stay as they were so that one can type "reset" after a crash.
	keepsLegacy := k.Code == KeyEnter || k.Code == KeyTab || k.Code == KeyBackspace
	switch {
	case k.Code.IsModifier() || keepsLegacy && k.Action == Release:
		return dst
	case k.Text != "" && !k.chord() && !keepsLegacy:
		return append(dst, k.Text...)
	case keepsLegacy && k.Mods&^Locks == 0:
		return appendXterm(dst, k, m)
	case flags&KittyDisambiguate == 0 && k.Action == Press && (k.Code.IsCharacter() || k.Code == KeyEscape):
		if legacy := appendXterm(dst, k, m); len(legacy) > len(dst) {
			return legacy
		}
	}
	if k.Code.IsCharacter() {
		k.Mods &^= Locks
	}
	return appendReport(dst, k, flags&^KittyText)
}

// appendReport appends CSI code:shifted:base ; modifiers:event ; text final,
// leaving out the fields that have their default.
func appendReport(dst []byte, k Key, flags KittyFlags) []byte {
	key, ok := sharedKeys[k.Code]
	if k.Code == KeyF3 {
		key = csiKey{13, '~'} // CSI R would be a cursor position report
	} else if !ok {
		key = csiKey{int(k.Code), 'u'}
	}
	hasMods := k.Mods != 0 || k.Action != Press
	hasText := flags&KittyText != 0 && k.Text != "" && !k.chord() && key.final == 'u'

	dst = append(dst, "\x1b["...)
	if key.number != 1 || hasMods {
		dst = appendNumber(dst, key.number)
	}
	if flags&KittyAlternateKeys != 0 && k.Code.IsCharacter() {
		dst = appendAlternates(dst, k)
	}
	if hasMods || hasText {
		dst = append(dst, ';')
	}
	if hasMods {
		dst = appendNumber(dst, 1+int(k.Mods))
	}
	if k.Action != Press {
		dst = appendNumber(append(dst, ':'), 1+int(k.Action))
	}
	if hasText {
		separator := byte(';')
		for _, r := range k.Text {
			dst = appendNumber(append(dst, separator), int(r))
			separator = ':'
		}
	}
	return append(dst, key.final)
}

func appendAlternates(dst []byte, k Key) []byte {
	hasShifted := k.Mods&Shift != 0 && k.shifted() != k.Code
	hasBase := k.Base != 0 && k.Base != k.Code
	if hasShifted || hasBase {
		dst = append(dst, ':')
	}
	if hasShifted {
		dst = appendNumber(dst, int(k.shifted()))
	}
	if hasBase {
		dst = appendNumber(append(dst, ':'), int(k.Base))
	}
	return dst
}

func appendNumber(dst []byte, n int) []byte { return strconv.AppendInt(dst, int64(n), 10) }
