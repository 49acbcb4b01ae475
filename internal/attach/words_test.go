package attach

import (
	"testing"
	"time"

	"boringterminal/internal/attention"
	"boringterminal/internal/wire"
)

func TestARowSaysItsFolderOnceAndHowLongItHasWorked(t *testing.T) {
	now := time.Now()
	s := wire.Session{Title: "~", Cwd: "/home/me", Branch: "main"}
	s.State, s.WorkingSince = attention.Working, now.Add(-3*time.Minute)
	if got := where(&s, "/home/me") + ", " + status(&s, now); got != "main, working 3m" {
		t.Errorf("the row says %q", got)
	}
}
