package relay

import (
	"context"
	"time"
)

const (
	// The pause between attempts doubles from leastPause to mostPause, which is short enough to be
	// back within five seconds of the network. After longOutage without a sleep it becomes longPause.
	leastPause = 250 * time.Millisecond
	mostPause  = 2 * time.Second
	longOutage = time.Hour
	longPause  = 30 * time.Second

	// quickAnswer is how long most attempts wait for a sign of life. TCP tries ever less often,
	// so on a network that drops packets a new attempt gets through sooner than an old one.
	quickAnswer = 4 * time.Second
	// Every so many attempts one is patient, in case the host has only become slow.
	patientEvery = 8
)

// A schedule says when to try a host again. The zero value has seen no failure.
type schedule struct {
	failures int
	since    time.Time
}

// failed notes a failure, which starts the count afresh if the link had been sound.
func (s *schedule) failed(wasSound bool) {
	if wasSound || s.failures == 0 {
		*s = schedule{since: time.Now()}
	}
	s.failures++
}

func (s *schedule) pause() time.Duration {
	if time.Since(s.since) > longOutage {
		return longPause
	}
	return min(leastPause<<min(s.failures-1, 8), mostPause)
}

// firstAnswer returns how long the next attempt may wait, given how long the last login took.
func (s *schedule) firstAnswer(loginTime time.Duration) time.Duration {
	if s.failures%patientEvery == patientEvery-1 || loginTime == 0 {
		return patience
	}
	return min(max(quickAnswer, 3*loginTime), patience)
}

// wait returns after the pause, or sooner if asked to or on waking. The machine has slept if the
// wall clock has run ahead of the monotonic one.
func (s *schedule) wait(ctx context.Context, now <-chan struct{}) {
	start := time.Now()
	for pause := s.pause(); time.Since(start) < pause; {
		select {
		case <-ctx.Done():
			return
		case <-now:
			*s = schedule{}
			return
		case <-time.After(min(pause-time.Since(start), time.Second)):
		}
		if slept := time.Since(start.Round(0)) - time.Since(start); slept > time.Second {
			*s = schedule{}
			return
		}
	}
}
