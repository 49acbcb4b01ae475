package session

import (
	"errors"
	"fmt"
	"log"
	"runtime/debug"
	"time"

	"boringterminal/internal/wire"
)

var errFault = errors.New("the session's terminal failed and was reset; its process still runs, and the service's log has the details")

// faultInterval is the least time between reports, since output that causes one fault may cause thousands.
const faultInterval = 10 * time.Second

// guard runs f. A panic in it costs this session's screen, and nothing else.
func (s *Session) guard(f func()) {
	defer func() {
		if fault := recover(); fault != nil {
			s.recoverFrom(fmt.Sprint(fault))
		}
	}()
	f()
}

func (s *Session) recoverFrom(fault string) {
	now := time.Now()
	if now.Sub(s.faultAt) >= faultInterval {
		s.faultAt = now
		log.Printf("panic in session %d: %s\n%s", s.id, fault, debug.Stack())
		s.host.Notice(wire.Notice{ID: s.id, Text: fmt.Sprintf("session %d lost its screen to an internal error (%.120s); its process still runs", s.id, fault)})
	}
	// The terminal cannot be trusted, but a session that waits must go on saying so.
	broken := *s.core
	s.renewCore(s.viewers.size, broken.settings)
	s.core.setTracker(broken.tracker)
	s.activity.report.Count = 0
	s.core.setFocused(broken.tracker.Focused())
	s.core.say("The screen was lost to an internal error. The program still runs.")
	s.textChanged(now)
}
