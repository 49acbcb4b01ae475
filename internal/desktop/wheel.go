package desktop

import (
	"math"

	"boringterminal/internal/input"
)

// mouseWheel corrects what macOS reports of a wheel with notches, given the event's
// modifier flags. Shift keeps the wheel from a program, so it must not turn it sideways.
func mouseWheel(x, y float64, flags uint) (float64, float64) {
	if flags&modifierMasks[input.Shift] != 0 && y == 0 {
		x, y = 0, x
	}
	return wholeNotch(x), wholeNotch(y)
}

// wholeNotch makes each notch count. Turned slowly, a wheel reports a tenth.
func wholeNotch(offset float64) float64 {
	if offset == 0 {
		return 0
	}
	return math.Copysign(max(math.Abs(offset), 1), offset)
}
