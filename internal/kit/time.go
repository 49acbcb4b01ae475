package kit

import "time"

// Sooner returns the earlier of two deadlines, of which the zero time is none.
func Sooner(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
