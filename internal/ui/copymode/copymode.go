// Package copymode reads the keys of copy mode: vi's, and the arrows. Its cursor
// and selection are the service's, in package view, which has the whole history.
package copymode

import (
	"unicode"

	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// maxCount stops a held digit from overflowing. It is more than any history has lines.
const maxCount = 1 << 24

// An Intent is what a key asks of the window: its Commands, and then the rest.
type Intent struct {
	Commands []view.Command
	Copy     bool
	Leave    bool
	// Find asks for the search bar, and Step for an older (-1) or newer (+1) match.
	Find bool
	Step int
}

// A Mode is copy mode in one window. The zero value is ready.
type Mode struct {
	// awaited is the session whose frames do not yet show that the mode is as wanted.
	awaited wire.ID
	wanted  bool

	// These follow the keys and not the frames, which fast typing outruns.
	selecting bool
	unit      view.Unit
	count     int
	first     rune // of a command of two keys
}

// On reports whether keys for a pane, which may be nil, are for copy mode.
func (m *Mode) On(p *pane.Pane) bool {
	switch {
	case p == nil:
		return false
	case p.ID != m.awaited:
		return p.Copying
	case p.Copying == m.wanted:
		m.awaited = 0
	}
	return m.wanted
}

// Begin returns the command that starts the mode: on the current search match, selected, if there is one.
func (m *Mode) Begin(p *pane.Pane) view.Command {
	*m = Mode{awaited: p.ID, wanted: true, selecting: p.Search.Index > 0}
	return view.Command{Op: view.CopyBegin}
}

// End returns the command that ends the mode.
func (m *Mode) End(p *pane.Pane) view.Command {
	*m = Mode{awaited: p.ID}
	return view.Command{Op: view.CopyEnd}
}

// Key takes a press or a repeat. What it does not know does nothing.
func (m *Mode) Key(p *pane.Pane, k input.Key) Intent {
	if !k.Types() {
		return Intent{}
	}
	c, count, first := character(k), m.count, m.first
	m.count, m.first = 0, 0
	if motion, ok := motionOf(k, c, count, first); ok {
		return m.move(motion, count, k, first == 'y')
	}
	switch {
	case '0' <= c && c <= '9':
		m.count, m.first = min(count*10+int(c-'0'), maxCount), first
	case k.Code == input.KeyEscape, c == 'q', c == 'i', c == control('c'):
		return Intent{Leave: true}
	case kit.IsEnter(k), c == 'y' && (m.selecting || p.HasSelection):
		return Intent{Copy: true, Leave: true}
	case c == 'Y', c == 'y' && first == 'y':
		return Intent{Commands: m.wholeLines(count), Copy: true, Leave: true}
	case c == 'g', c == 'y':
		m.count, m.first = count, c
	case c == 'v', c == ' ':
		return m.toggle(view.Cells)
	case c == 'V':
		return m.toggle(view.Lines)
	case c == control('v'):
		return m.toggle(view.Rectangle)
	case c == '/', c == '?':
		return Intent{Find: true}
	case c == 'n':
		return Intent{Step: -1}
	case c == 'N':
		return Intent{Step: 1}
	}
	return Intent{}
}

func (m *Mode) toggle(unit view.Unit) Intent {
	m.selecting = !m.selecting || m.unit != unit
	m.unit = unit
	return Intent{Commands: []view.Command{{Op: view.CopySelect, Unit: unit}}}
}

// move selects on the way if Shift is held with a key that types nothing, or after a y.
func (m *Mode) move(motion view.Motion, count int, k input.Key, copies bool) Intent {
	var intent Intent
	if !m.selecting && (copies || k.Mods&input.Shift != 0 && !k.Code.IsCharacter()) {
		unit := view.Cells
		if copies && (motion == view.Up || motion == view.Down || motion == view.Top || motion == view.Bottom) {
			unit = view.Lines
		}
		intent = m.toggle(unit)
	}
	if end, ok := wordEnds[motion]; ok && copies { // a selection takes in the character under the cursor
		motion = end
	}
	intent.Commands = append(intent.Commands, view.Move(motion, count))
	intent.Copy, intent.Leave = copies, copies
	return intent
}

func (m *Mode) wholeLines(count int) (commands []view.Command) {
	if !m.selecting || m.unit != view.Lines {
		commands = m.toggle(view.Lines).Commands
	}
	if count > 1 {
		commands = append(commands, view.Move(view.Down, count-1))
	}
	return commands
}

// character returns what vi would be sent for a key, or zero. On a layout of another script that is the key's US letter.
func character(k input.Key) rune {
	code := k.Code
	if code > unicode.MaxASCII && k.Base != 0 {
		code = k.Base
	}
	switch mods := k.Mods &^ (input.Locks | input.Shift); {
	case mods == input.Ctrl && 'a' <= code && code <= 'z':
		return control(rune(code))
	case mods != 0:
		return 0
	case len(k.Text) == 1:
		return rune(k.Text[0])
	case !code.IsCharacter():
		return 0
	case k.Mods&input.Shift != 0:
		return unicode.ToUpper(rune(code))
	}
	return rune(code)
}

func control(letter rune) rune { return letter & 0x1f }
