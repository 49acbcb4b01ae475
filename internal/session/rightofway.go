package session

import (
	"sync/atomic"
	"time"
)

// rightOfWay is how long hidden floods rest after a key, which frees the cores for the
// processes that show its echo. A held key takes an eighth of their time.
const rightOfWay = 4 * time.Millisecond

// lastKey is when the user last typed in any session, since all of them share the cores.
var lastKey atomic.Pointer[time.Time]

// restUntil returns when the session's flood may go on, or zero if it may now.
func (vs *viewers) restUntil(now time.Time) time.Time {
	if key := lastKey.Load(); !vs.any() && key != nil && now.Sub(*key) < rightOfWay {
		return key.Add(rightOfWay)
	}
	return time.Time{}
}
