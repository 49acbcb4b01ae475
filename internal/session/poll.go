package session

import (
	"slices"
	"time"

	"boringterminal/internal/pty"
	"boringterminal/internal/session/probe"
)

// A poll asks the system what the terminal cannot say: the foreground program, its folder, whether
// it reads a password. Nothing announces changes to those, but they come with input or output,
// so polls follow activity and stop with it.
const (
	// pollDelay keeps a poll off the path from key to echo.
	pollDelay = 10 * time.Millisecond
	// pollSlack is how long a poll waits for output to wake the session, before a timer must.
	// Waking costs several times what polling does.
	pollSlack = 40 * time.Millisecond
	// pollInterval is the least time between polls, and so between changes of title or progress.
	pollInterval = 200 * time.Millisecond
	// lastPoll catches a command that started late and prints nothing, and a password prompt.
	lastPoll = time.Second
	// watchInterval paces polls while there is something that can end without a sign: a password
	// prompt, or a background job.
	watchInterval = time.Second
	// A session that nothing has shown or typed in for backgroundAfter is in the background. All
	// such poll together, on a multiple of backgroundPoll, so that ten agents cost one waking.
	backgroundAfter = 2 * time.Second
	backgroundPoll  = time.Second
	// probePatience is how long Publish waits for a probe, before the last findings stand in.
	probePatience = time.Second
)

// A poller decides when to poll, and keeps to one probe at a time.
type poller struct {
	activeAt, outputAt time.Time
	attendedAt         time.Time // when it was last shown or typed in
	polledAt, pollAt   time.Time

	busy, again bool
	// served wait for the probe under way, and queued for the next, but neither beyond answerBy.
	served, queued []func()
	answerBy       time.Time

	place placeReader
}

// noteActivity has a poll follow.
func (p *poller) noteActivity(now time.Time) {
	p.activeAt, p.place.stale = now, true
	p.pollAt = earliest(p.pollAt, later(now.Add(pollDelay), p.polledAt.Add(pollInterval)))
}

// noteInput is noteActivity that also ends the background.
func (p *poller) noteInput(now time.Time) {
	p.attendedAt = now
	p.noteActivity(now)
}

func (p *poller) inBackground(at time.Time) bool { return at.Sub(p.attendedAt) >= backgroundAfter }

// beatZero is what beats are counted from. Unlike the wall clock's seconds, it is monotonic.
var beatZero = time.Now()

// nextBeat returns the first multiple of period after at. It is the same for every session.
func nextBeat(at time.Time, period time.Duration) time.Time {
	return beatZero.Add(at.Sub(beatZero).Truncate(period) + period)
}

// pollBy has a poll come no later than at, or in the background the beat after it. Zero asks for none.
func (p *poller) pollBy(at time.Time) { p.pollAt = earliest(p.pollAt, at) }

func (p *poller) quiet(now time.Time) bool { return now.Sub(p.activeAt) >= pollInterval }

// next returns when a poll is due, and when it can no longer wait for output to wake the loop. Both may be zero.
func (p *poller) next() (first, latest time.Time) {
	switch {
	case p.pollAt.IsZero():
		return time.Time{}, time.Time{}
	case p.inBackground(p.pollAt):
		beat := nextBeat(p.pollAt, backgroundPoll)
		return beat, beat
	}
	return p.pollAt, p.pollAt.Add(pollSlack)
}

// wakeAt returns when the poller next needs the loop, or zero.
func (p *poller) wakeAt() time.Time {
	_, latest := p.next()
	return earliest(p.answerBy, latest)
}

// planNext sets the time of the poll after one made now.
func (p *poller) planNext(now time.Time) {
	p.polledAt, p.pollAt = now, time.Time{}
	switch quiet := now.Sub(p.activeAt); {
	case quiet < pollInterval:
		p.pollAt = now.Add(pollInterval)
	case quiet < lastPoll:
		p.pollAt = p.activeAt.Add(lastPoll)
	}
	if at := p.outputAt.Add(lastPoll); at.After(now) {
		p.pollAt = earliest(p.pollAt, at)
	}
}

// await has answer called after the next probe, or when patience with that runs out.
func (p *poller) await(answer func(), now time.Time) {
	p.queued = append(p.queued, answer)
	p.answerBy = earliest(p.answerBy, now.Add(probePatience))
}

func (p *poller) beginProbe() {
	p.busy, p.again = true, false
	p.served, p.queued = append(p.served, p.queued...), nil
}

func (p *poller) answerServed() {
	served := p.served
	p.served = nil
	if len(p.queued) == 0 {
		p.answerBy = time.Time{}
	}
	for _, answer := range served {
		answer()
	}
}

func (p *poller) answerAll() {
	p.served, p.queued = append(p.served, p.queued...), nil
	p.answerServed()
}

// afterPoll calls answer once the session has been polled afresh, or that is taking too long.
// If the session is closed, it calls answer with false, perhaps on the caller's goroutine.
func (s *Session) afterPoll(answer func(open bool)) {
	queued := false
	s.ask(needSize, func() error {
		now := time.Now()
		s.poller.await(func() { answer(!s.closed) }, now)
		queued = true
		s.poll(now)
		return nil
	}, func(error) {
		if !queued {
			answer(false)
		}
	})
}

// poll reads what the pty can tell at once, and sends a probe for the rest.
func (s *Session) poll(now time.Time) {
	p := &s.poller
	p.planNext(now)
	s.summary.urgent = 0
	s.activity.watch(now)

	switch {
	case !s.process.running():
		p.pollBy(s.activity.resume.sweepOwners(nil, now))
		s.readPlace(now)
		s.publish()
		p.answerAll()
	case p.busy:
		p.again = true
		s.publish()
	default:
		s.sendProbe()
	}
}

func (s *Session) sendProbe() {
	p := &s.poller
	p.beginProbe()
	query := s.activity.query()
	writers, sent := s.core.tracker.Writers(), s.activity.moment()
	go func() {
		found := probe.Run(query)
		ended := slices.DeleteFunc(writers, pty.GroupExists)
		// All that was printed before the probe saw what it saw is parsed first.
		s.postAfter(needOutput, func() {
			p.busy = false
			if s.process.running() && s.process.child == sent.child {
				s.writers.ended(ended)
				now := time.Now()
				p.pollBy(s.activity.takeFindings(query, found, sent, now))
				s.readPlace(now)
			}
			s.publish()
			p.answerServed()
			if p.again {
				s.poll(time.Now())
			}
		})
	}()
}
