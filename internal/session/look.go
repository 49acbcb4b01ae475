package session

import (
	"cmp"
	"slices"
	"time"

	"boringterminal/internal/attention"
	"boringterminal/internal/pty"
	"boringterminal/internal/session/probe"
)

// A look asks the system what the terminal cannot say: the foreground program, its folder, whether
// it reads a password. Nothing announces changes to those, but they come with input or output,
// so looks follow activity and stop with it.
const (
	// lookDelay keeps a look off the path from key to echo.
	lookDelay = 10 * time.Millisecond
	// lookSlack is how long a look waits for output to wake the session, before a timer must.
	// Waking costs several times what looking does.
	lookSlack = 40 * time.Millisecond
	// lookInterval is the least time between looks, and so between changes of title or progress.
	lookInterval = 200 * time.Millisecond
	// lastLook catches a command that started late and prints nothing, and a password prompt.
	lastLook = time.Second
	// watchInterval paces looks while there is something that can end without a sign: a password
	// prompt, or a background job.
	watchInterval = time.Second
	// probePatience is how long Publish waits for a probe, before the last findings stand in.
	probePatience = time.Second
)

// A prober decides when to look, and keeps to one probe at a time.
type prober struct {
	activeAt, outputAt time.Time
	lookedAt, lookAt   time.Time

	busy, again bool
	// served wait for the probe under way, and queued for the next, but neither beyond answerBy.
	served, queued []func()
	answerBy       time.Time

	watched int // the process group given to WatchExit
	place   placeReader
}

// noteActivity has a look follow.
func (p *prober) noteActivity(now time.Time) {
	p.activeAt, p.place.stale = now, true
	p.lookAt = earliest(p.lookAt, later(now.Add(lookDelay), p.lookedAt.Add(lookInterval)))
}

// wakeAt returns when the prober next needs the loop, or zero.
func (p *prober) wakeAt() time.Time {
	if p.lookAt.IsZero() {
		return p.answerBy
	}
	return earliest(p.answerBy, p.lookAt.Add(lookSlack))
}

// planNext sets the time of the look after one made now.
func (p *prober) planNext(now time.Time) {
	p.lookedAt, p.lookAt = now, time.Time{}
	switch quiet := now.Sub(p.activeAt); {
	case quiet < lookInterval:
		p.lookAt = now.Add(lookInterval)
	case quiet < lastLook:
		p.lookAt = p.activeAt.Add(lastLook)
	}
	if at := p.outputAt.Add(lastLook); at.After(now) {
		p.lookAt = earliest(p.lookAt, at)
	}
}

func (p *prober) answerServed() {
	served := p.served
	p.served = nil
	if len(p.queued) == 0 {
		p.answerBy = time.Time{}
	}
	for _, answer := range served {
		answer()
	}
}

func (p *prober) answerAll() {
	p.served, p.queued = append(p.served, p.queued...), nil
	p.answerServed()
}

// afterLook calls answer once the session has been looked at afresh, or that is taking too long.
// If the session is closed, it calls answer with false, perhaps on the caller's goroutine.
func (s *Session) afterLook(answer func(open bool)) {
	queued := false
	s.ask(needSize, func() error {
		p, now := &s.prober, time.Now()
		p.queued = append(p.queued, func() { answer(!s.closed) })
		p.answerBy, queued = earliest(p.answerBy, now.Add(probePatience)), true
		s.look(now)
		return nil
	}, func(error) {
		if !queued {
			answer(false)
		}
	})
}

// look reads what the pty can tell at once, and sends a probe for the rest.
func (s *Session) look(now time.Time) {
	p, tracker := &s.prober, &s.core.tracker
	p.planNext(now)
	s.summary.urgent = 0
	s.Foreground.Password = s.running() && s.child.ReadsPassword()
	tracker.Watch(attention.Scene{
		Command:        s.command() != "" && !s.core.betweenCommands(),
		PasswordPrompt: s.Foreground.Password && s.core.cursorAfterText(),
	}, now)

	switch {
	case !s.running():
		s.takeOwners(nil, now)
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

// A moment is what the session knew as a probe left. Findings may be set against what it knows on
// their return only if that is the same.
type moment struct {
	child    *pty.PTY
	commands uint64
	reports  uint64
	atPrompt bool
}

func (s *Session) moment() moment {
	return moment{s.child, s.Foreground.Commands, s.Report.Count, s.core.betweenCommands()}
}

func (s *Session) sendProbe() {
	p, leader := &s.prober, s.child.PID()
	p.busy, p.again = true, false
	p.served, p.queued = append(p.served, p.queued...), nil
	f, group := &s.Foreground, cmp.Or(s.child.Foreground(), leader)
	query := probe.Query{System: s.child.System(), Leader: leader, Group: group, Last: f.Process, Others: s.Resume.owners()}
	// Finding jobs walks every process, and the shell starts none while one command stays in front.
	query.Jobs = s.Shell && (group == leader || group != f.Group || f.Shell || len(f.Jobs) > 0)
	writers, sent := s.core.tracker.Writers(), s.moment()
	go func() {
		found := probe.Look(query)
		ended := slices.DeleteFunc(writers, pty.GroupExists)
		// All that was printed before the probe saw what it saw is parsed first.
		s.postAfter(needOutput, func() {
			p.busy = false
			if s.running() && s.child == sent.child {
				s.writersEnded(ended)
				s.takeFindings(query, found, sent)
			}
			s.publish()
			p.answerServed()
			if p.again {
				s.look(time.Now())
			}
		})
	}()
}

func (s *Session) takeFindings(query probe.Query, found probe.Findings, sent moment) {
	now, returned, f, tracker := time.Now(), s.moment(), &s.Foreground, &s.core.tracker
	sameCommand := sent.commands == returned.commands
	atPrompt := sameCommand && sent.atPrompt && returned.atPrompt
	f.Process = found.Front
	if query.Jobs {
		f.takeJobs(found.Jobs, atPrompt)
	}
	switch {
	case atPrompt:
		s.takePrompter(found.Front)
	case sameCommand && tracker.Running() && f.shellReplaced():
		f.Prompter = found.Front
		s.FormerTitle = s.core.term.Title()
		tracker.ShellReplaced()
	}
	if s.FormerTitle != s.core.term.Title() {
		s.FormerTitle = ""
	}
	if s.Shell && s.command() == "" {
		s.IdleTitle = s.core.term.Title()
	} else if !tracker.MarksCommands() {
		s.RecalledTitle = ""
	}
	if sent.reports == returned.reports {
		s.Report.check(found.Front)
	}
	s.takeOwners(func(pid int) (string, bool) {
		dir, alive := found.Dirs[pid]
		return dir, alive || !slices.Contains(query.Others, pid)
	}, now)
	if f.JobsRun || tracker.Summary().AwaitsPassword {
		s.prober.lookAt = earliest(s.prober.lookAt, now.Add(watchInterval))
	}
	s.readPlace(now)
}

// attributeReports tells the tracker which process group wrote the reports just parsed.
// One ioctl for a batch is as near to the moment as a terminal can get.
func (s *Session) attributeReports() {
	s.core.reported = false
	group := s.child.Foreground()
	if group == s.child.PID() {
		group = 0
	}
	s.core.tracker.WrittenBy(group)
	if group != 0 {
		s.watchExit(group)
	}
}

// writersEnded drops the records of process groups that have ended.
func (s *Session) writersEnded(groups []int) {
	if len(groups) == 0 {
		return
	}
	for _, group := range groups {
		s.core.tracker.WriterEnded(group)
	}
	s.watchExit(0)
	if writers := s.core.tracker.Writers(); len(writers) > 0 {
		s.watchExit(writers[len(writers)-1])
	}
}

func (s *Session) watchExit(group int) {
	if group != s.prober.watched {
		s.prober.watched = group
		s.mail.waiter.WatchExit(group)
	}
}
