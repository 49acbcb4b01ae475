package session

import (
	"slices"

	"boringterminal/internal/pty"
	"boringterminal/internal/session/probe"
)

// maxJobs bounds the names in a summary.
const maxJobs = 32

// foreground is what polls have found of a session's processes.
type foreground struct {
	probe.Process
	Password bool `json:"password,omitempty"`

	// Prompter is what was in front at the last marked prompt: a shell, or ssh or tmux on its behalf.
	Prompter probe.Process `json:"prompter,omitzero"`
	// EndTitle is the title as the last command ended, or as it began if it has not.
	EndTitle string `json:"end_title,omitempty"`
	// Commands counts the marked commands.
	Commands uint64 `json:"commands,omitempty"`

	Jobs    []string `json:"jobs,omitempty"`
	JobsRun bool     `json:"jobs_run,omitempty"` // not all of them are stopped
	// Helpers are the process groups that no command started, such as a prompt's git daemon.
	Helpers []int `json:"helpers,omitempty"`
	// Known are all the groups at the last poll, and Calm says that it was at this very prompt.
	Known []int `json:"known,omitempty"`
	Calm  bool  `json:"calm,omitempty"`
}

// shellReplaced reports whether the shell that marked the running command has become another by exec.
func (f *foreground) shellReplaced() bool {
	was := f.Prompter
	return f.Shell && f.PID == was.PID && f.Image != was.Image && f.Image != 0 && was.Image != 0
}

// takeJobs sorts the user's jobs from helpers. In doubt a job is the user's, since closing would lose it.
func (f *foreground) takeJobs(jobs []pty.Job, atPrompt bool) {
	var names []string
	var helpers, known []int
	f.JobsRun = false
	for _, job := range jobs {
		known = append(known, job.Group)
		unasked := atPrompt && (f.Commands == 0 || f.Calm && !slices.Contains(f.Known, job.Group))
		if !job.Stopped && (unasked || slices.Contains(f.Helpers, job.Group)) {
			helpers = append(helpers, job.Group)
		} else if len(names) < maxJobs {
			names = append(names, job.Name)
			f.JobsRun = f.JobsRun || !job.Stopped
		}
	}
	f.Jobs, f.Helpers, f.Known, f.Calm = names, helpers, known, atPrompt
}

// command names the program that closing the session would end, or is empty at the shell's prompt.
func (a *activity) command() string {
	if !a.process.running() || a.shell && a.front.Group == a.process.child.PID() && !a.core.tracker.Running() {
		return ""
	}
	return a.front.Name
}

func (a *activity) prompting() {
	if a.core.tracker.Running() { // no D came, so this is another shell, of which nothing is known yet
		a.front.Prompter.Image = 0
	}
}

// takePrompter notes what is in front at a prompt. A title goes with the shell that set it.
func (a *activity) takePrompter(front probe.Process) {
	f := &a.front
	if was := f.Prompter; (was.PID != front.PID || was.Image != front.Image) && f.Commands > 0 && a.core.term.Title() == f.EndTitle {
		a.formerTitle = f.EndTitle
	}
	f.Prompter = front
}

func (a *activity) commandStarting() {
	// No poll may have come since the prompt.
	a.idleTitle, a.recalledTitle = a.core.term.Title(), ""
	a.noteFolderReport()
	a.report.assume(a.front.Prompter)
	a.front.Commands++
	a.front.EndTitle = a.idleTitle
	a.front.Calm = false
}
