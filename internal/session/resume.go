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

func (o *Offer) describe(id wire.ID) string {
	words := make([]string, len(o.Argv))
	for i, arg := range o.Argv {
		words[i] = safetext.ShellQuote(arg)
	}
	return fmt.Sprintf("The Resume action, or 'boringterminal resume %d', runs: %s", id, strings.Join(words, " "))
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

func (s *Session) resumeReported(body []byte) {
	report, ok := osc7577.Parse(body, s.Resume.Token, s.core.now)
	if !ok || !s.running() {
		return
	}
	ancestors, leader := pty.Ancestors(report.PID), s.child.PID()
	owner, alive := pty.Inspect(report.PID)
	if !alive || owner.Session != leader && report.PID != leader && !slices.Contains(ancestors, leader) {
		return
	}
	s.Resume.Records.Apply(report, ancestors, s.Foreground.Dir) // the next look finds its own folder
	if len(report.Argv) > 0 {
		s.Resume.Offer = nil
	}
}

// takeOwners drops the records of owners that have ended. With a nil owner, all have.
func (s *Session) takeOwners(owner func(pid int) (dir string, alive bool), now time.Time) {
	if owner == nil {
		owner = func(int) (string, bool) { return "", false }
	}
	s.prober.lookAt = earliest(s.prober.lookAt, s.Resume.Records.Sweep(now, owner))
}

// offer returns what Restart may run now.
func (s *Session) offer() (Offer, error) {
	switch f := &s.Foreground; {
	case s.Resume.Offer == nil || s.restarting:
		return Offer{}, fmt.Errorf("session %d has nothing to resume; 'boringterminal list --json' shows which are resumable", s.id)
	case !s.running():
	case s.command() != "":
		return Offer{}, fmt.Errorf("session %d is running %s; resume it when that has ended", s.id, safetext.Escape(f.Name))
	case len(f.Jobs) > 0:
		return Offer{}, fmt.Errorf("session %d has %s as a job, which resuming would end; finish that first", s.id, safetext.Escape(f.Jobs[0]))
	}
	return *s.Resume.Offer, nil
}

// Offer returns the command that resumes a restored session and the folder to run it in, or why it
// cannot be resumed now. It waits for the session, and for the disk.
func (s *Session) Offer() (argv []string, dir string, err error) {
	s.Folders() // for the look, which brings the jobs up to date
	offer, err := call(s, needOutput, s.offer)
	if err != nil {
		return nil, "", err
	}
	dir = string(offer.Dir)
	// In another folder the same command could pick up other work.
	if err = disk.CheckFolder(dir); err == nil {
		return offer.Argv, dir, nil
	}
	return nil, "", fmt.Errorf("session %d cannot be resumed in %q: %w; bring that folder back, or run the command yourself", s.id, dir, paths.Cause(err))
}
