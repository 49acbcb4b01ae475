package wire

import (
	"slices"

	"boringterminal/internal/attention"
	"boringterminal/internal/osc7501"
)

// An ID names a session. Ids start at 1, survive upgrades and restores, and are never reused.
type ID uint64

// A State is what a session is doing, or Blocked or Ready.
type State = attention.State

// The states. Blocked and Ready are never a session's State: they are only something to wait for.
const (
	Idle           = attention.Idle
	Working        = attention.Working
	NeedsYou       = attention.NeedsYou
	Exited         = attention.Exited
	Blocked  State = "blocked"
	// Ready holds once the program in front has reported a status or shown a marked prompt.
	Ready State = "ready"
)

// A Session summarises one session. Its JSON is what `list --json` promises to scripts.
// Titles, messages and folders come from programs: disarm them before showing them.
type Session struct {
	ID ID `json:"id"`
	// Title is the name, else the program's title, else the foreground command, else the folder.
	// A title that only repeats the user, the host and the folder counts as none.
	Title string `json:"title"`
	// Name is the one that the user gave, if any.
	Name string `json:"name,omitempty"`
	Cwd  string `json:"cwd"`
	// CwdHost names the other machine that Cwd is on. Such a folder must never be resolved against this disk.
	CwdHost string `json:"cwd_host,omitempty"`
	Branch  string `json:"branch,omitempty"`
	PID     int    `json:"pid"`
	Focused bool   `json:"focused"`
	attention.Summary
	// Records are sorted by id, and never nil.
	Records []osc7501.Record `json:"records"`
	// ExitCode is there only with Exited. A signal gives 128 plus its number.
	ExitCode *int `json:"exit_code,omitempty"`
	// Command names the program that closing the session would end; it is empty at a shell's prompt.
	Command string `json:"command,omitempty"`
	// Jobs names the stopped and background jobs, which closing the session would end too.
	Jobs []string `json:"jobs,omitempty"`
	// Resumable says that the session was restored and has a command to offer.
	Resumable bool `json:"resumable,omitempty"`
	// PromptTitle says that Title is left from before Command started, as a prompt's is, and so does not describe it.
	PromptTitle bool `json:"prompt_title,omitempty"`
	// Guarding says that keys are being kept from a question that appeared in the middle of typing.
	Guarding bool `json:"guarding,omitempty"`
	// Held counts the characters that were kept so, until they are pasted.
	Held int `json:"held,omitempty"`
	// Password says that the session reads a line without echo.
	Password bool `json:"password,omitempty"`
	Cols     int  `json:"cols"`
	Rows     int  `json:"rows"`

	// The service fills in the rest.
	Group string `json:"group,omitempty"`
	// Host names the machine that the session runs on, and is empty for this one.
	Host string `json:"host,omitempty"`
	// Unreachable says that the link to that machine is down, so the rest is as last known.
	Unreachable bool `json:"unreachable,omitempty"`
	// Link is there only in a host's own row.
	Link Link `json:"link,omitzero"`
}

// ReportsWorking reports whether a program says that it is at work. A command that merely runs does not.
func (s Session) ReportsWorking() bool {
	return slices.ContainsFunc(s.Records, func(r osc7501.Record) bool { return r.State == osc7501.Working })
}

// A Change is one line of `events`: what happened, and the session as it then was.
type Change struct {
	Event string `json:"event"` // Opened, Changed or Closed
	Session
}

// What a Change can report.
const (
	Opened  = "opened"
	Changed = "changed"
	Closed  = "closed"
)

// Status describes the service.
type Status struct {
	PID      int    `json:"pid"`
	Version  string `json:"version"`
	Protocol int    `json:"protocol"`
	Sessions int    `json:"sessions"`
	// Live counts the sessions whose process has not exited.
	Live   int    `json:"live"`
	Window bool   `json:"window"`
	Socket string `json:"socket"`
	Log    string `json:"log"`
	// Launchd says that the service is a job of launchd's, and so outlives the app however that ends.
	Launchd bool `json:"launchd"`
	// Notices are the latest problems, oldest first.
	Notices []Notice `json:"notices,omitempty"`
	// Goroutines, Descriptors and HeapBytes let a long run be watched for leaks.
	Goroutines  int    `json:"goroutines"`
	Descriptors int    `json:"descriptors"`
	HeapBytes   uint64 `json:"heap_bytes"`
}
