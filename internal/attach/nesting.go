package attach

import (
	"crypto/rand"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"boringterminal/internal/osc7501"
	"boringterminal/internal/pty"
	"boringterminal/internal/wire"
)

const (
	envSession = "BORINGTERMINAL_SESSION"
	showing    = "Showing session %d"
)

// A nesting keeps a session from being shown inside itself, directly or by way of others,
// which would send each key round for ever.
//
// Each attach reports what it shows to its own terminal, as a program's status (OSC 7501). If that
// terminal is a session, even at the far end of an ssh, the record appears in the service's list.
// So the list tells an attach which session it is in, and which sessions show which.
type nesting struct {
	// parent is the id of the record above those of all attaches to this service, and record is this one's.
	parent, record string
	// inside is the session that this process was found in at the start, or zero.
	inside wire.ID
	// guessed says that only the environment tells so.
	guessed bool
}

func findNesting(sessions []wire.Session, service int) nesting {
	n := nesting{parent: fmt.Sprint("attach-", service)}
	n.record = n.parent + "/" + strings.ToLower(rand.Text()[:8])
	leader, _ := unix.Getsid(0)
	for _, s := range sessions {
		switch {
		case s.Host != "" || s.ExitCode != nil:
		case s.PID == leader:
			n.inside, n.guessed = s.ID, false
			return n
		case os.Getenv(envSession) != fmt.Sprint(s.ID):
		// tmux hides both the ancestry and the report. With nothing in between, the id is another service's.
		case os.Getenv("TERM_PROGRAM") != "boringterminal" || slices.Contains(pty.Ancestors(os.Getpid()), s.PID):
			n.inside, n.guessed = s.ID, true
		}
	}
	return n
}

// report returns the sequence that says what is shown.
func (n nesting) report(shown wire.ID) string {
	r := osc7501.Record{ID: n.record, State: osc7501.Idle, App: "boringterminal", Title: "attach", Msg: "Showing the inbox"}
	if shown != 0 {
		r.Msg = fmt.Sprintf(showing, shown)
	}
	sequence, _ := osc7501.Format(r) // which has no field to refuse
	return sequence
}

// withdrawal returns the sequence that takes the report back.
func (n nesting) withdrawal() string {
	sequence, _ := osc7501.Format(osc7501.Record{ID: n.record, State: osc7501.Clear})
	return sequence
}

// check refuses a session that is, or shows, the one that this process is in.
func (n nesting) check(sessions []wire.Session, id wire.ID) error {
	for _, s := range sessions {
		if slices.ContainsFunc(s.Records, func(r osc7501.Record) bool { return r.ID == n.record }) {
			n.inside, n.guessed = s.ID, false
		}
	}
	remedy := "attach from another terminal"
	if n.guessed {
		remedy += ", or unset " + envSession + " if this is one"
	}
	switch {
	case id == n.inside:
		return fmt.Errorf("this terminal is inside session %d, which cannot be attached to itself; %s", id, remedy)
	case slices.Contains(n.shownBy(sessions, id), n.inside):
		return fmt.Errorf("session %d shows this one, so attaching would show a session inside itself; detach there first, or %s", id, remedy)
	}
	return nil
}

// shownBy returns id, what an attach in it shows, what one in that shows, and so on.
func (n nesting) shownBy(sessions []wire.Session, id wire.ID) []wire.ID {
	reached := []wire.ID{id}
	for i := 0; i < len(reached); i++ {
		s := find(sessions, reached[i])
		if s == nil {
			continue
		}
		for _, r := range s.Records {
			var shown wire.ID
			if _, err := fmt.Sscanf(r.Msg, showing, &shown); err == nil && osc7501.Beneath(r.ID, n.parent) && shown != 0 && !slices.Contains(reached, shown) {
				reached = append(reached, shown)
			}
		}
	}
	return reached
}
