package session

import (
	"cmp"
	"slices"
	"time"

	"boringterminal/internal/attention"
	"boringterminal/internal/pty"
	"boringterminal/internal/session/probe"
	"boringterminal/internal/wire"
)

// An activity is what runs in a session, in which folder and under which title, as far as the
// shell's marks and the polls tell. foreground.go, folder.go, title.go and resume.go have its parts.
type activity struct {
	core    *core
	process *process

	// shell says that the child is the user's shell, so that there is nothing to lose while it is in front.
	shell  bool
	front  foreground
	report folderReport
	resume resumption

	// idleTitle is the terminal's title when the shell last had no command running.
	idleTitle string
	// formerTitle is the one that a shell left when another took its place. It counts as none.
	formerTitle string
	// recalledTitle is the one from before a restart. It stands until a command runs.
	recalledTitle string
}

// watch tells the tracker what the pty can say at once.
func (a *activity) watch(now time.Time) {
	a.front.Password = a.process.running() && a.process.child.ReadsPassword()
	a.core.tracker.Watch(attention.Scene{
		Command:        a.command() != "" && !a.core.betweenCommands(),
		PasswordPrompt: a.front.Password && a.core.cursorAfterText(),
	}, now)
}

// query returns what to ask a probe about a running process.
func (a *activity) query() probe.Query {
	leader := a.process.child.PID()
	f, group := &a.front, cmp.Or(a.process.child.Foreground(), leader)
	query := probe.Query{System: a.process.child.System(), Leader: leader, Group: group, Last: f.Process, Others: a.resume.owners()}
	// Finding jobs walks every process, and the shell starts none while one command stays in front.
	query.Jobs = a.shell && (group == leader || group != f.Group || f.Shell || len(f.Jobs) > 0)
	return query
}

// A moment is what the session knew as a probe left. Findings may be set against what it knows on
// their return only if that is the same.
type moment struct {
	child    *pty.PTY
	commands uint64
	reports  uint64
	atPrompt bool
}

func (a *activity) moment() moment {
	return moment{a.process.child, a.front.Commands, a.report.Count, a.core.betweenCommands()}
}

// takeFindings takes a probe's answer, and returns when something needs another poll, or zero.
func (a *activity) takeFindings(query probe.Query, found probe.Findings, sent moment, now time.Time) time.Time {
	returned, f, tracker := a.moment(), &a.front, &a.core.tracker
	sameCommand := sent.commands == returned.commands
	atPrompt := sameCommand && sent.atPrompt && returned.atPrompt
	f.Process = found.Front
	if query.Jobs {
		f.takeJobs(found.Jobs, atPrompt)
	}
	switch {
	case atPrompt:
		a.takePrompter(found.Front)
	case sameCommand && tracker.Running() && f.shellReplaced():
		f.Prompter = found.Front
		a.formerTitle = a.core.term.Title()
		tracker.ShellReplaced()
	}
	if a.formerTitle != a.core.term.Title() {
		a.formerTitle = ""
	}
	if a.shell && a.command() == "" {
		a.idleTitle = a.core.term.Title()
	} else if !tracker.MarksCommands() {
		a.recalledTitle = ""
	}
	if sent.reports == returned.reports {
		a.report.check(found.Front)
	}
	next := a.resume.sweepOwners(func(pid int) (string, bool) {
		dir, alive := found.Dirs[pid]
		return dir, alive || !slices.Contains(query.Others, pid)
	}, now)
	if f.JobsRun || tracker.Summary().AwaitsPassword {
		next = earliest(next, now.Add(watchInterval))
	}
	return next
}

// describe fills in its part of a summary, which has its name already.
func (a *activity) describe(summary *wire.Session, branch string) {
	f := &a.front
	summary.ExitCode, summary.Command, summary.Jobs = a.process.exitCode, a.command(), f.Jobs
	summary.Password, summary.Resumable = f.Password, a.resume.Offer != nil
	if a.process.child != nil {
		summary.PID = a.process.child.PID()
	}
	summary.CwdHost, summary.Cwd = a.report.folder(f.Process)
	if summary.CwdHost == "" {
		summary.Branch = branch
	}
	program := summary.Command
	if !a.shell {
		program = f.Name
	}
	title := a.ownTitle(summary.CwdHost, summary.Cwd)
	summary.Title = cmp.Or(summary.Name, a.recalledTitle, title, program, folderName(summary.CwdHost, summary.Cwd))
	summary.PromptTitle = summary.Command != "" && summary.Name == "" && title != "" && title == a.idleTitle
}

// saved returns what a restore would need.
func (a *activity) saved() Saved {
	saved := Saved{
		Dir:    []byte(a.localFolder()),
		Title:  cmp.Or(a.recalledTitle, a.ownTitle(a.report.folder(a.front.Process))),
		Reason: a.core.tracker.Summary().Reason,
		Resume: a.resume.best(),
	}
	if command := a.command(); command != "" {
		saved.Running = cmp.Or(a.core.tracker.Command(), command)
	}
	return saved
}
