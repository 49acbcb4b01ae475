package vt

import "boringterminal/internal/vt/graphics"

// modes is a set of on-off settings.
type modes uint64

const (
	insert modes = 1 << iota
	newline
	appCursor
	columns132
	reverseVideo
	origin
	autowrap
	cursorVisible
	allowColumns
	reverseWrap
	reverseWrapAny
	appKeypad
	backarrow
	sideMargins
	tabWraps
	mouseX10
	mouseClicks
	mouseDrags
	mouseMoves
	mouseUTF8
	mouseSGR
	mouseURXVT
	mousePixels
	focusReports
	alternateScroll
	altSendsEscape
	bracketedPaste
	synchronized
	clustering
	themeReports
	sizeReports

	// At most one of each of these is on.
	mouseTracking = mouseX10 | mouseClicks | mouseDrags | mouseMoves
	mouseEncoding = mouseUTF8 | mouseSGR | mouseURXVT | mousePixels

	defaultModes = autowrap | cursorVisible | alternateScroll | altSendsEscape | clustering
)

var ansiModes = map[uint16]modes{4: insert, 20: newline}

var decModes = map[uint16]modes{
	1: appCursor, 3: columns132, 5: reverseVideo, 6: origin, 7: autowrap, 9: mouseX10, 25: cursorVisible,
	40: allowColumns, 41: tabWraps, 45: reverseWrap, 66: appKeypad, 67: backarrow, 69: sideMargins,
	1000: mouseClicks, 1002: mouseDrags, 1003: mouseMoves, 1004: focusReports, 1005: mouseUTF8,
	1006: mouseSGR, 1007: alternateScroll, 1015: mouseURXVT, 1016: mousePixels, 1036: altSendsEscape,
	1045: reverseWrapAny, 2004: bracketedPaste, 2026: synchronized, 2027: clustering,
	2031: themeReports, 2048: sizeReports,
}

// has reports whether any of some is on.
func (m modes) has(some modes) bool { return m&some != 0 }

func (m *modes) set(some modes, on bool) {
	*m &^= some
	if on {
		*m |= some
	}
}

// setMode is DECSET and DECRST.
func (t *Terminal) setMode(number uint16, on bool) {
	mode := decModes[number]
	was := t.modes.has(mode)
	switch {
	case mode == 0:
		t.setScreenMode(number, on)
		return
	case mode == columns132:
		t.setColumns()
		return
	case mode == sideMargins && t.level < 4:
		return
	case mode.has(mouseTracking): // as in xterm, resetting any of them ends tracking
		t.modes.set(mouseTracking, false)
	case mode.has(mouseEncoding) && on:
		t.modes.set(mouseEncoding, false)
	}
	t.modes.set(mode, on)
	switch {
	case mode == origin:
		t.moveTo(0, 0)
	case mode == sideMargins && !on:
		t.margins.Left, t.margins.Right = 0, t.cols
	case mode == focusReports && on && !was:
		t.reportFocus()
	case mode == sizeReports:
		t.reportSize()
	case mode == synchronized && was && !on:
		t.opts.Listener.FrameDone()
	}
}

// setScreenMode takes the modes that switch screens and save the cursor.
func (t *Terminal) setScreenMode(number uint16, on bool) {
	switch number {
	case 47:
		t.switchScreen(on)
	case 1047:
		if !on && t.AlternateScreen() {
			t.eraseDisplay(2, false)
		}
		t.switchScreen(on)
	case 1048, 1049:
		if on {
			t.saveCursor()
		}
		if number == 1049 {
			t.switchScreen(on)
			if on {
				t.eraseDisplay(2, false)
			}
			t.images.ResetScreen(graphics.Alternate)
		}
		if !on {
			t.restoreCursor()
		}
	}
}

// setColumns is DECCOLM. Programs cannot resize the window, so only its side effects remain.
func (t *Terminal) setColumns() {
	if !t.modes.has(allowColumns) {
		return
	}
	t.margins = t.bounds()
	t.moveTo(0, 0)
	t.eraseDisplay(2, false)
}

func isScreenMode(number uint16) bool { return number == 47 || number == 1047 || number == 1049 }

func (t *Terminal) modeIsSet(number uint16) bool {
	return t.modes.has(decModes[number]) || isScreenMode(number) && t.AlternateScreen()
}

// savedWith returns the modes that XTSAVE and XTRESTORE treat as one setting with mode.
func savedWith(mode modes) modes {
	switch {
	case mode.has(mouseTracking):
		return mouseTracking
	case mode.has(mouseEncoding):
		return mouseEncoding
	}
	return mode
}

// saveMode is XTSAVE.
func (t *Terminal) saveMode(number uint16) {
	if number == 1048 {
		t.saveCursor()
	}
	group := savedWith(decModes[number])
	t.savedModes = t.savedModes&^group | t.modes&group
}

// restoreMode is XTRESTORE.
func (t *Terminal) restoreMode(number uint16) {
	mode := decModes[number]
	switch group := savedWith(mode); {
	case number == 1048:
		t.restoreCursor()
	case group != mode:
		saved := t.savedModes & group
		t.modes = t.modes&^group | saved&-saved // an older snapshot may hold several
	case t.savedModes.has(mode) != t.modes.has(mode):
		t.setMode(number, t.savedModes.has(mode))
	}
}

// reportMode is DECRQM.
func (t *Terminal) reportMode(number uint16, dec bool) {
	const unknown, set, reset, alwaysSet, alwaysReset = 0, 1, 2, 3, 4
	if t.level < 3 {
		return
	}
	marker, known, on := "", ansiModes[number] != 0, t.modes.has(ansiModes[number])
	if dec {
		marker, known, on = "?", decModes[number] != 0 || isScreenMode(number) || number == 1048, t.modeIsSet(number)
	}
	answer := unknown
	switch {
	case on:
		answer = set
	case dec && (number == 2 || number == 8), !dec && number == 12: // ANSI mode, key repeat, no local echo
		answer = alwaysSet
	case dec && (number == 3 || number == 4 || number == 12 || number == 60): // 132 columns, smooth scroll, blinking, panning
		answer = alwaysReset
	case known:
		answer = reset
	case !dec && 1 <= number && number <= 19: // the rest of ECMA-48's
		answer = alwaysReset
	}
	t.reply("\x1b[%s%d;%d$y", marker, number, answer)
}
