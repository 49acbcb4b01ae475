package outer

import (
	"fmt"

	"boringterminal/internal/input"
	"boringterminal/internal/vt/grid"
)

// The alternate screen, no wrapping, bracketed paste, focus reports and SGR's mouse reports; and their undoing.
const (
	enterModes = "\x1b[?1049h\x1b[?7l\x1b[?2004h\x1b[?1004h\x1b[?1006h"
	leaveModes = "\x1b[?1006l\x1b[?1004l\x1b[?2004l\x1b[?7h\x1b[?1049l"
)

const (
	askBackground = backgroundStart + "?\x1b\\"
	// askAttributes is DA1, which every terminal answers, and only after all that came before.
	askAttributes = "\x1b[c"
)

// Modes are the modes that follow what is shown. The zero value is a terminal's own.
type Modes struct {
	Mouse input.MouseTracking
	// AllKeys asks for keys that the old encodings cannot tell apart, such as Shift+Enter.
	AllKeys bool
	// Cursor is a true colour, or else the terminal's own.
	Cursor grid.Color
}

// appendChange appends what takes a terminal from m to next.
func (m Modes) appendChange(dst []byte, next Modes) []byte {
	if m.Mouse != next.Mouse && m.Mouse != input.TrackNone {
		dst = fmt.Appendf(dst, "\x1b[?%dl", m.Mouse)
	}
	if m.Mouse != next.Mouse && next.Mouse != input.TrackNone {
		dst = fmt.Appendf(dst, "\x1b[?%dh", next.Mouse)
	}
	switch c, set := next.Cursor.RGB(); {
	case m.Cursor == next.Cursor:
	case set:
		dst = fmt.Appendf(dst, "\x1b]12;#%02x%02x%02x\x1b\\", c.R, c.G, c.B)
	default:
		dst = append(dst, "\x1b]112\x1b\\"...)
	}
	// A terminal has xterm's modifyOtherKeys, or kitty's protocol, which overrides it, or ignores both.
	switch {
	case next.AllKeys && !m.AllKeys:
		dst = fmt.Appendf(dst, "\x1b[>4;2m\x1b[>%du", input.KittyDisambiguate|input.KittyAlternateKeys)
	case m.AllKeys && !next.AllKeys:
		dst = append(dst, "\x1b[<u\x1b[>4m"...)
	}
	return dst
}
