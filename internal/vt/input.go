package vt

import (
	"boringterminal/internal/input"
	"boringterminal/internal/vt/parser"
)

// maxKeyboardStack is the depth of a screen's stack of kitty keyboard flags.
// Past it the oldest entry goes, as the protocol asks.
const maxKeyboardStack = 16

// InputModes returns the modes that decide how keys, the mouse and pastes are encoded.
func (t *Terminal) InputModes() input.Modes {
	return input.Modes{
		AppCursor:       t.modes.has(appCursor),
		AppKeypad:       t.modes.has(appKeypad),
		Newline:         t.modes.has(newline),
		BackarrowBS:     t.modes.has(backarrow),
		AltSendsEscape:  t.modes.has(altSendsEscape),
		ModifyOtherKeys: t.otherKeys,
		Kitty:           input.KittyFlags(t.keyboardFlags()),
		MouseTracking:   input.MouseTracking(t.firstSet(9, 1000, 1002, 1003)),
		MouseEncoding:   input.MouseEncoding(t.firstSet(1005, 1006, 1015, 1016)),
		AlternateScroll: t.modes.has(alternateScroll),
		AlternateScreen: t.AlternateScreen(),
		BracketedPaste:  t.modes.has(bracketedPaste),
	}
}

func (t *Terminal) firstSet(numbers ...uint16) uint16 {
	for _, number := range numbers {
		if t.modeIsSet(number) {
			return number
		}
	}
	return 0
}

// resetInputModes undoes what a killed program may have left on.
func (t *Terminal) resetInputModes() {
	t.modes.set(mouseTracking|mouseEncoding|focusReports|themeReports|sizeReports|appCursor|appKeypad, false)
	t.primary.keyboard, t.alternate.keyboard, t.otherKeys = nil, nil, 0
	t.primary.pointers, t.alternate.pointers = nil, nil
}

func (t *Terminal) keyboardFlags() uint8 {
	if stack := t.screen.keyboard; len(stack) > 0 {
		return stack[len(stack)-1]
	}
	return 0
}

// kittyKeyboard queries, pushes, pops or changes the kitty keyboard flags.
func (t *Terminal) kittyKeyboard(s *parser.Sequence) {
	stack, flags := t.screen.keyboard, uint8(s.Param(0, 0)&int(input.KittyMask))
	switch s.Private {
	case '?':
		t.reply("\x1b[?%du", t.keyboardFlags())
	case '>':
		if len(stack) >= maxKeyboardStack {
			stack = stack[1:]
		}
		stack = append(stack, flags)
	case '<':
		stack = stack[:max(len(stack)-s.Param(0, 1), 0)]
	case '=':
		switch s.Param(1, 1) {
		case 1:
		case 2:
			flags |= t.keyboardFlags()
		case 3:
			flags = t.keyboardFlags() &^ flags
		default:
			return
		}
		stack = append(stack[:max(len(stack)-1, 0)], flags)
	}
	t.screen.keyboard = stack
}

// modifyKeys sets or disables xterm's modifyOtherKeys, resource 4.
// The keyboard, cursor key and function key resources stay at xterm's defaults.
func (t *Terminal) modifyKeys(s *parser.Sequence) {
	switch resource := s.Param(0, 0); {
	case resource == 4 && s.Final == 'n':
		t.otherKeys = 0
	case resource == 4:
		t.otherKeys = uint8(min(s.Param(1, 0), 2))
	case resource == 0 && s.Final == 'm' && len(s.Params()) == 1: // no parameter resets them all
		t.otherKeys = 0
	}
}

// reportModifyKeys is XTQMODKEYS, for one resource.
func (t *Terminal) reportModifyKeys(resource uint16) {
	switch resource {
	case 0:
		t.reply("\x1b[>0;0m")
	case 1, 2:
		t.reply("\x1b[>%d;2m", resource)
	case 4:
		t.reply("\x1b[>4;%dm", t.otherKeys)
	}
}

// SetFocused says whether the session has the keyboard, for mode 1004.
func (t *Terminal) SetFocused(focused bool) {
	if focused != t.focused {
		t.focused = focused
		t.reportFocus()
	}
}

func (t *Terminal) reportFocus() {
	switch {
	case !t.modes.has(focusReports):
	case t.focused:
		t.reply("\x1b[I")
	default:
		t.reply("\x1b[O")
	}
}
