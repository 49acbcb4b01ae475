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
	visitCost   = 8        // for each image or placement looked at

	// shortList is how many images, and placements, are cheap to look through for every byte of output.
	shortList = 8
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

// settle pays for looking through the lists. A delete or a scroll cannot be
// refused, so if the allowance is spent it is the lists that are made short.
func (s *Store) settle() {
	for i := range s.layers {
		l := &s.layers[i]
		if !s.search.spend(l.visits * visitCost) {
			l.keepPlacements(shortList)
			l.keepPictures(shortList)
		}
		l.visits = 0
	}
}
