package graphics

import "time"

// A meter bounds the work that commands cause. Thirty bytes can ask for a
// 48 MiB frame, so a limit on each command would still let one buffer of output
// keep its session busy for minutes. The unit is a byte of pixels copied.
type meter struct {
	debt     int64
	refilled time.Time
}

const (
	allowance       = 1 << 30   // a second or two of work
	refillPerSecond = 256 << 20 // well under what a core can do
	refillPerByte   = 64        // so that images which are really sent are never refused

	zlibCost    = 2        // for each byte inflated
	pngCost     = 4        // for each byte decoded
	decoderCost = 64 << 10 // for setting either up
	lineCost    = 512      // for each line scrolled
)

// refill credits the bytes that the program sent and the time that has passed.
func (m *meter) refill(sent int, now time.Time) {
	m.debt -= int64(sent) * refillPerByte
	if now.After(m.refilled) {
		m.debt -= int64(min(now.Sub(m.refilled), time.Minute).Seconds() * refillPerSecond)
		m.refilled = now
	}
	m.debt = max(m.debt, 0)
}

// spend reports whether the allowance covers some work, and if so charges it.
func (m *meter) spend(cost int) bool {
	if m.debt+int64(cost) > allowance {
		return false
	}
	m.debt += int64(cost)
	return true
}
