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

	// Shells report a signal as 128 plus its number. These are SIGINT and SIGPIPE.
	interruptCode, brokenPipeCode = 130, 141
	// The signals that stop a job lie in this range on Linux and macOS, and none in it kills on either.
	firstStopCode, lastStopCode = 145, 150
)

// shell is what the OSC 133 marks, and the keys typed between them, have told us.
type shell struct {
	Running bool      `json:"running,omitempty"` // from C until D or A
	Command string    `json:"command,omitempty"` // from the last C, until its D
	Started time.Time `json:"started,omitzero"`  // likewise

	Starting bool `json:"starting,omitempty"` // marks are expected, and the first prompt has not come
	Prompted bool `json:"prompted,omitempty"` // an A has come
	SendsC   bool `json:"sends_c,omitempty"`
	LastCode int  `json:"last_code,omitempty"` // of the last D that had one
	Ran      bool `json:"ran,omitempty"`       // a command has begun since that D

	Composing   bool `json:"composing,omitempty"`   // something was typed since the last Enter
	Interrupted bool `json:"interrupted,omitempty"` // Ctrl-C was typed at this command or prompt
	Typed       bool `json:"typed,omitempty"`       // anything was, since the command began
}

// failed reports whether an exit code is news to the user.
func (s *shell) failed(code int) bool {
	switch code {
	case 0:
		return false
	case interruptCode:
		return !s.Interrupted
	case brokenPipeCode: // quitting a pager
		return !s.Typed
	}
	return true
}

func stopped(code int) bool { return firstStopCode <= code && code <= lastStopCode }

// ExpectMarks says that the session's shell will mark its commands, so that its first
// prompt is not taken for the answer to a line sent ahead of it.
func (t *Tracker) ExpectMarks() { t.s.Shell.SendsC, t.s.Shell.Starting = true, true }

// AtPrompt reports whether a shell that marks its prompts has no command running.
func (t *Tracker) AtPrompt() bool {
	sh := &t.s.Shell
	return (sh.Prompted || sh.SendsC) && !sh.Starting && !sh.Running && !t.s.Exited
}

// MarksCommands reports whether the shell says when a command starts.
func (t *Tracker) MarksCommands() bool { return t.s.Shell.SendsC }

// Command returns the start of the running command's line, if its shell gave it.
func (t *Tracker) Command() string {
	if !t.s.Shell.Running {
		return ""
	}
	return t.s.Shell.Command
}

// ShellReplaced says that the running command has put another shell in the place of the one that
// marked it. So the command's end will never be marked, and perhaps nothing else will.
func (t *Tracker) ShellReplaced() {
	t.responded()
	t.s.Shell = shell{Composing: t.s.Shell.Composing}
	t.endProgram()
}

// Prompt takes an OSC 133 A.
func (t *Tracker) Prompt() {
	sh := &t.s.Shell
	// Shells that mark commands also redraw their prompt as a line is accepted.
	if t.s.Awaiting != command || !sh.SendsC || sh.Running {
		t.responded()
	}
	sh.Running, sh.Interrupted = false, false
	sh.Starting, sh.Prompted = false, true
	t.endProgram()
}

// CommandStart takes an OSC 133 C, with the command line if the mark gave one.
func (t *Tracker) CommandStart(commandLine string, now time.Time) {
	t.responded()
	sh := &t.s.Shell
	// Two integrations can each mark one command, and only one of them may name it.
	if commandLine != "" || !sh.Running {
		sh.Command = shorten(strings.Join(strings.Fields(commandLine), " "), maxCommand)
	}
	sh.Running = true
	sh.SendsC = true
	sh.Ran = true
	sh.Started = now
	sh.Starting, sh.Typed = false, false
	t.s.Status.selfReport = selfReport{}
	t.resetQuiet()
}

// CommandEnd takes an OSC 133 D. The code counts only if the mark had one.
func (t *Tracker) CommandEnd(code int, hasCode bool, now time.Time) {
	t.responded()
	t.s.Status.endProgress()
	t.resetQuiet()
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
	case !redrawn && !stopped(code) && sh.failed(code):
		t.raise(reason{Cause: Failed, Message: sh.outcome("exit " + strconv.Itoa(code)), Since: now})
	}
	*sh = shell{Starting: sh.Starting, Prompted: sh.Prompted, SendsC: sh.SendsC, LastCode: code, Composing: sh.Composing}
}

func (s *shell) outcome(text string) string {
	if s.Command == "" {
		return text
	}
	return s.Command + ": " + text
}
