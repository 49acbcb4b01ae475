package vt

import (
	"hash/crc32"

	"boringterminal/internal/vt/grid"
)

// unread finds where the user stopped reading. The cursor does not tell: an agent keeps it in
// a box at the bottom and writes above that. So it is the first line that is not as they left it.
type unread struct {
	Away bool
	Top  int64    // the number of the first line in Seen
	Seen []uint32 // a checksum of each row as it was left; nil once At is settled
	// At is where the unread text starts, if Found.
	At    grid.Pos
	Found bool
}

// SetReading says whether the user is looking at the terminal. What changes while they are not is unread.
func (t *Terminal) SetReading(reading bool) {
	u := &t.unread
	switch {
	case reading && u.Away:
		t.settleUnread()
		u.Away, u.Seen = false, nil
	case !reading && !u.Away:
		*u = unread{Away: true}
		t.noteSeen()
	}
}

// Unread returns the line where the user last stopped reading, if anything came after. It stays
// with its text until they next look away. The alternate screen, being redrawn in place, has none.
func (t *Terminal) Unread() (line int64, ok bool) {
	line, ok = t.unread.At.Line, t.unread.Found
	if !ok {
		line, ok = t.firstChanged()
	}
	return min(max(line, t.First()), t.End()-1), ok && !t.AlternateScreen()
}

// noteSeen takes the primary screen as read, unless something unread has been found.
func (t *Terminal) noteSeen() {
	u := &t.unread
	if !u.Away || u.Found {
		return
	}
	u.Top, u.Seen = t.Top(), make([]uint32, t.rows)
	for y := range u.Seen {
		u.Seen[y] = t.checksumOf(u.Top + int64(y))
	}
}

// settleUnread fixes the mark, if there is one by now, so that it can move with its text.
func (t *Terminal) settleUnread() {
	if line, ok := t.firstChanged(); ok {
		t.unread = unread{Away: t.unread.Away, At: grid.Pos{Line: line}, Found: true}
	}
}

// dropUnread follows the erasing of all lines from one on. A mark there would now point at other text.
func (t *Terminal) dropUnread(from int64) {
	if t.unread.At.Line >= from {
		t.unread.At, t.unread.Found = grid.Pos{}, false
	}
}

func (t *Terminal) firstChanged() (line int64, ok bool) {
	u := &t.unread
	if u.Seen == nil {
		return 0, false
	}
	for n := max(u.Top, t.First()); n < t.End(); n++ {
		var seen uint32 // a blank line's
		if i := n - u.Top; i < int64(len(u.Seen)) {
			seen = u.Seen[i]
		}
		if t.checksumOf(n) != seen {
			return n, true
		}
	}
	return 0, false
}

// checksumOf is of the text alone, in the history or on the primary screen.
func (t *Terminal) checksumOf(n int64) uint32 {
	line := t.history.Line(n)
	if n >= t.Top() {
		line = t.primary.rows[n-t.Top()].Line()
	}
	return crc32.ChecksumIEEE([]byte(line.String()))
}
