package input

import (
	"fmt"
	"unicode/utf8"
)

// A Mouse is one pointer event. Each step of the wheel is a Press of one of the
// wheel's buttons. Send Motion only when the cell changes, or under
// [EncodingSGRPixel] the pixel.
type Mouse struct {
	Action Action `json:"action,omitempty"`
	// Button is the one pressed or released; for Motion, one that is held, if any.
	Button Button `json:"button,omitempty"`
	Mods   Mods   `json:"mods,omitempty"`
	// Col and Row are the cell, counted from 0 and clamped to the screen.
	Col int `json:"col,omitempty"`
	Row int `json:"row,omitempty"`
	// X and Y are pixels from the top left of the first cell, counted from 0.
	X int `json:"x,omitempty"`
	Y int `json:"y,omitempty"`
}

// A Button is a mouse button, numbered as in X11.
type Button uint8

// The buttons.
const (
	ButtonNone Button = iota
	ButtonLeft
	ButtonMiddle
	ButtonRight
	WheelUp
	WheelDown
	WheelLeft
	WheelRight
	ButtonBack
	ButtonForward

	lastButton Button = 11 // the last that a report has room for
)

// IsWheel reports whether b is a direction of the wheel.
func (b Button) IsWheel() bool { return b >= WheelUp && b <= WheelRight }

// TakesMouse reports whether a gesture begun with these modifiers belongs to
// the program rather than to selection. Shift keeps it for the terminal.
func (m Modes) TakesMouse(mods Mods) bool {
	return m.MouseTracking != TrackNone && mods&Shift == 0
}

// TakesWheel reports whether the wheel belongs to the program, as reports or as
// arrow keys, rather than scrolling the view.
func (m Modes) TakesWheel(mods Mods) bool {
	return mods&Shift == 0 && (m.MouseTracking > TrackPresses || m.AlternateScroll && m.AlternateScreen)
}

// AppendMouse appends the bytes that e sends: a report, an arrow key for the
// wheel under alternate scroll, or nothing if the program has not asked for
// such an event or its encoding cannot express the position.
func AppendMouse(dst []byte, e Mouse, m Modes) []byte {
	if !m.reports(e) {
		if e.Action == Press && e.Button.IsWheel() && m.AlternateScroll && m.AlternateScreen {
			arrow := [...]Code{KeyUp, KeyDown, KeyLeft, KeyRight}[e.Button-WheelUp]
			return AppendKey(dst, Key{Code: arrow}, Modes{AppCursor: m.AppCursor})
		}
		return dst
	}
	code, x, y := buttonCode(e, m), max(e.Col, 0)+1, max(e.Row, 0)+1
	switch m.MouseEncoding {
	case EncodingSGRPixel:
		x, y = max(e.X, 0)+1, max(e.Y, 0)+1
		fallthrough
	case EncodingSGR:
		final := 'M'
		if e.Action == Release {
			final = 'm'
		}
		return fmt.Appendf(dst, "\x1b[<%d;%d;%d%c", code, x, y, final)
	case EncodingURXVT:
		return fmt.Appendf(dst, "\x1b[%d;%d;%dM", code+32, x, y)
	}
	limit := 0xff - 32 // one byte
	if m.MouseEncoding == EncodingUTF8 {
		limit = 0x7ff - 32 // two bytes
	}
	// A press in the wrong place is worse than none, but a lost release would
	// leave the program dragging for ever.
	if max(x, y) > limit && e.Action != Release {
		return dst
	}
	dst = append(dst, "\x1b[M"...)
	for _, n := range [...]int{code, min(x, limit), min(y, limit)} {
		if m.MouseEncoding == EncodingUTF8 {
			dst = utf8.AppendRune(dst, rune(n+32))
		} else {
			dst = append(dst, byte(n+32))
		}
	}
	return dst
}

// reports reports whether the tracking mode covers e.
func (m Modes) reports(e Mouse) bool {
	switch {
	case m.MouseTracking == TrackNone || e.Button > lastButton:
		return false
	case e.Action == Motion:
		return m.MouseTracking == TrackMotion || m.MouseTracking == TrackDrags && e.Button != ButtonNone
	case e.Button == ButtonNone:
		return false
	case m.MouseTracking == TrackPresses:
		return e.Action == Press && e.Button <= ButtonRight
	}
	return e.Action == Press || e.Action == Release && !e.Button.IsWheel()
}

// buttonCode packs the button, the modifiers and the motion bit.
func buttonCode(e Mouse, m Modes) int {
	namesRelease := m.MouseEncoding == EncodingSGR || m.MouseEncoding == EncodingSGRPixel
	var code int
	switch {
	case e.Button == ButtonNone || e.Action == Release && !namesRelease:
		code = 3
	case e.Button >= ButtonBack:
		code = 128 + int(e.Button-ButtonBack)
	case e.Button >= WheelUp:
		code = 64 + int(e.Button-WheelUp)
	default:
		code = int(e.Button - ButtonLeft)
	}
	if m.MouseTracking == TrackPresses {
		return code
	}
	if e.Mods&Shift != 0 {
		code |= 4
	}
	if e.Mods&(Alt|Meta) != 0 {
		code |= 8
	}
	if e.Mods&Ctrl != 0 {
		code |= 16
	}
	if e.Action == Motion {
		code |= 32
	}
	return code
}
