package attention

import (
	"strconv"
	"strings"
	"time"
)

const (
	// maxCommand is the most bytes of a command line in a message, so that the exit code
	// after it stays in sight.
	maxCommand = 60

	// interruptCode is how shells report death by SIGINT.
	interruptCode = 130
)

// shell is what the OSC 133 marks, and the keys typed between them, have told us.
type shell struct {
	Running bool      `json:"running,omitempty"` // from C until D or A
	Command string    `json:"command,omitempty"` // from the last C, until its D
	Started time.Time `json:"started,omitzero"`  // likewise

	SendsC   bool `json:"sends_c,omitempty"`
	LastCode int  `json:"last_code,omitempty"` // of the last D that had one
	Ran      bool `json:"ran,omitempty"`       // a command has begun since that D

	Composing   bool `json:"composing,omitempty"`   // something was typed since the last Enter
	Interrupted bool `json:"interrupted,omitempty"` // Ctrl-C was typed at this command or prompt
}

// failed reports whether an exit code is news to the user.
func (s *shell) failed(code int) bool {
	return code != 0 && (code != interruptCode || !s.Interrupted)
}

// ExpectMarks says that the session's shell will mark its commands, so that its first
// prompt is not taken for the answer to a line sent ahead of it.
func (t *Tracker) ExpectMarks() { t.s.Shell.SendsC = true }

// Prompt takes an OSC 133 A.
func (t *Tracker) Prompt() {
	sh := &t.s.Shell
	// Shells that mark commands also redraw their prompt as a line is accepted.
	if t.s.Awaiting != command || !sh.SendsC || sh.Running {
		t.stirred()
	}
	sh.Running, sh.Interrupted = false, false
	t.endProgram()
}

// CommandStart takes an OSC 133 C, with the command line if the mark gave one.
func (t *Tracker) CommandStart(commandLine string, now time.Time) {
	t.stirred()
	sh := &t.s.Shell
	// Two integrations can each mark one command, and only one of them may name it.
	if commandLine != "" || !sh.Running {
		sh.Command = shorten(strings.Join(strings.Fields(commandLine), " "), maxCommand)
	}
	sh.Running, sh.SendsC, sh.Ran, sh.Started = true, true, true, now
	t.s.Status.RootIsCurrent = false
}

// CommandEnd takes an OSC 133 D. The code counts only if the mark had one.
func (t *Tracker) CommandEnd(code int, hasCode bool, now time.Time) {
	t.stirred()
	t.s.Status.endProgress()
	sh := &t.s.Shell
	sh.Running = false
	if !hasCode {
		return
	}
	redrawn := code == sh.LastCode && !sh.Ran
	switch {
	case code == 0:
		t.s.Reasons.withdraw(Failed, "")
		took := now.Sub(sh.Started)
		// A program's own report says more than how long it took.
		if t.LongCommand > 0 && !sh.Started.IsZero() && took >= t.LongCommand && !t.s.Reasons.raisedSince(Done, sh.Started) {
			t.raise(reason{Cause: Finished, Message: sh.outcome("done in " + took.Round(time.Second).String()), Since: now})
		}
	case !redrawn && sh.failed(code):
		t.raise(reason{Cause: Failed, Message: sh.outcome("exit " + strconv.Itoa(code)), Since: now})
	}
	*sh = shell{SendsC: sh.SendsC, LastCode: code, Composing: sh.Composing}
}

func (s *shell) outcome(text string) string {
	if s.Command == "" {
		return text
	}
	return s.Command + ": " + text
}
