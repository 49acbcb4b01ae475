package inbox

import (
	"slices"
	"time"

	"boringterminal/internal/wire"
)

// ReadingTime is less than anyone needs to read a question. A key that comes
// sooner was meant for the one before, as is the Enter that follows a "y" by habit.
const ReadingTime = 300 * time.Millisecond

// answer is the question on show, and whether it has the keyboard.
//
//	           Tab                        unblocked
//	choosing ──────► answering ──────────► another is blocked? ── no ──► closed
//	                     ▲                        │ yes
//	                     └────────────────────────┘
type answer struct {
	on bool
	// asking and block are the chosen session's as last shown. Keys carry the block, so that they reach no other.
	asking bool
	block  uint64
	// quietUntil is when keys may pass, after a question that the user did not go to.
	quietUntil time.Time
	refused    bool // a key came before then
}

func asks(s *wire.Session) bool { return s != nil && (s.Blocked || s.AwaitsPassword) }

// Answering returns the session that has the keyboard, or zero, and the block that its keys answer.
func (b *Inbox) Answering() (id wire.ID, block uint64) {
	if !b.answer.on {
		return 0, 0
	}
	return b.current, b.answer.block
}

// Admit reports whether a key typed now can be meant for the question on show.
// One that cannot puts the others off until the user pauses.
func (b *Inbox) Admit(now time.Time) bool {
	a := &b.answer
	a.refused = now.Before(a.quietUntil)
	if a.refused {
		a.quietUntil = now.Add(ReadingTime)
	}
	return !a.refused
}

// Skip goes to the next (+1) or the previous (-1) session that asks, and reports whether there is one.
func (b *Inbox) Skip(direction int) bool {
	n, at := len(b.shown), b.index()
	for i := 1; i <= n; i++ {
		if next := (at + i*direction + 2*n) % n; next != at && asks(b.shown[next]) && !b.shown[next].Unreachable {
			b.choose(next)
			return true
		}
	}
	return false
}

// follow takes news of the session that was chosen, and reports whether the last question has been answered.
func (b *Inbox) follow(was wire.ID, before answer, now time.Time) (done bool) {
	var s *wire.Session
	if i := slices.IndexFunc(b.sessions, func(s *wire.Session) bool { return s.ID == was }); i >= 0 {
		s = b.sessions[i]
	}
	if before.on && (s == nil || before.asking && !asks(s)) {
		// If it has left the list, another has been chosen in its place.
		if (b.current == was || !b.answer.asking) && !b.Skip(1) {
			return true
		}
	}
	if b.current != was || b.answer.block != before.block || b.answer.asking && !before.asking {
		b.answer.quietUntil = now.Add(ReadingTime)
	}
	return false
}
