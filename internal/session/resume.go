package session

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"boringterminal/internal/disk"
	"boringterminal/internal/osc7577"
	"boringterminal/internal/paths"
	"boringterminal/internal/pty"
	"boringterminal/internal/safetext"
	"boringterminal/internal/wire"
)

// An Offer is a command that a program said would bring it back, by OSC 7577.
type Offer struct {
	Argv []string `json:"argv"`
	Dir  []byte   `json:"dir,omitempty"`
}

func (o *Offer) describe() string {
	words := make([]string, len(o.Argv))
	for i, arg := range o.Argv {
		words[i] = safetext.ShellQuote(arg)
	}
	// It names no id: on the machine that shows a host's session, that number is another session's.
	return "The Resume action, or 'boringterminal resume ID', runs: " + strings.Join(words, " ")
}

// resumption is a session's part in OSC 7577.
type resumption struct {
	Token   string          `json:"token,omitempty"`
	Records osc7577.Records `json:"records,omitempty"`
	// Offer is from before a restart. It stands until it is taken, or a program reports another command.
	Offer *Offer `json:"offer,omitempty"`
}

func (r *resumption) owners() (pids []int) {
	for _, record := range r.Records {
		pids = append(pids, record.PID)
	}
	return pids
}

// best returns what to offer after a restart, or nil.
func (r *resumption) best() *Offer {
	if record, ok := r.Records.Best(); ok {
		return &Offer{Argv: record.Argv, Dir: []byte(record.Dir())}
	}
	return r.Offer
}

func (a *activity) resumeReported(body []byte) {
	report, ok := osc7577.Parse(body, a.resume.Token, a.core.now)
	if !ok || !a.process.running() {
		return
	}
	ancestors, leader := pty.Ancestors(report.PID), a.process.child.PID()
	owner, alive := pty.Inspect(report.PID)
	if !alive || owner.Session != leader && report.PID != leader && !slices.Contains(ancestors, leader) {
		return
	}
	a.resume.Records.Apply(report, ancestors, a.front.Dir) // the next poll finds its own folder
	if len(report.Argv) > 0 {
		a.resume.Offer = nil
	}
}

// sweepOwners drops the records of owners that have ended, and returns when to again, or zero.
// With a nil owner, all have.
func (r *resumption) sweepOwners(owner func(pid int) (dir string, alive bool), now time.Time) time.Time {
	if owner == nil {
		owner = func(int) (string, bool) { return "", false }
	}
	return r.Records.Sweep(now, owner)
}

// offer returns what Restart may run now.
func (a *activity) offer(id wire.ID) (Offer, error) {
	switch f := &a.front; {
	case a.resume.Offer == nil || a.process.restarting:
		return Offer{}, fmt.Errorf("session %d has nothing to resume; 'boringterminal list --json' shows which are resumable", id)
	case !a.process.running():
	case a.command() != "":
		return Offer{}, fmt.Errorf("session %d is running %s; resume it when that has ended", id, safetext.Escape(f.Name))
	case len(f.Jobs) > 0:
		return Offer{}, fmt.Errorf("session %d has %s as a job, which resuming would end; finish that first", id, safetext.Escape(f.Jobs[0]))
	}
	return *a.resume.Offer, nil
}

// Offer returns the command that resumes a restored session and the folder to run it in, or why it
// cannot be resumed now. It waits for the session, and for the disk.
func (s *Session) Offer() (argv []string, dir string, err error) {
	s.Folders() // for the poll, which brings the jobs up to date
	offer, err := call(s, needOutput, func() (Offer, error) { return s.activity.offer(s.id) })
	if err != nil {
		return nil, "", err
	}
	dir = string(offer.Dir)
	// In another folder the same command could pick up other work.
	err = disk.CheckFolder(dir)
	if err == nil {
		return offer.Argv, dir, nil
	}
	return nil, "", fmt.Errorf("session %d cannot be resumed in %q: %w; bring that folder back, or run the command yourself", s.id, dir, paths.Cause(err))
}
