package attention

import (
	"encoding/base64"
	"encoding/json"
	"strconv"
	"strings"
	"testing"
	"time"
)

var morning = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)

// An actor plays scripts to a Tracker. A script is steps separated by commas:
//
//	A | C [command] | D [code]       OSC 133
//	STATE[/id][:pairs] [message]     OSC 7501
//	bell | notify TEXT | progress N | reset | exit N
//	focus | blur | unread | key | enter | ^C | send TEXT
//	by GROUP | ended GROUP
//	out | resize | password | echo   output; a new size; a password prompt is on show, or is not
//	exec | restart | recall TEXT
//	+DURATION                        time passes
type actor struct {
	Tracker
	now time.Time
}

func newActor() *actor { return &actor{now: morning} }

func (a *actor) play(t testing.TB, script string) {
	t.Helper()
	for step := range strings.SplitSeq(script, ", ") {
		a.step(t, step)
	}
}

func (a *actor) step(t testing.TB, step string) {
	t.Helper()
	verb, text, _ := strings.Cut(step, " ")
	number, err := strconv.Atoi(text)
	switch verb {
	case "A":
		a.Prompt()
	case "C":
		a.CommandStart(text, a.now)
	case "D":
		a.CommandEnd(number, err == nil, a.now)
	case "bell":
		a.Bell(a.now)
	case "notify":
		a.Notify(text, a.now)
	case "progress":
		a.Progress(number, 40, a.now)
	case "reset":
		a.Reset()
	case "exit":
		a.Exit(number, a.now)
	case "focus", "blur":
		a.SetFocused(verb == "focus")
	case "unread":
		a.MarkUnread(a.now)
	case "key":
		a.Typed(OtherKey)
	case "enter":
		a.Typed(Enter)
	case "^C":
		a.Typed(Interrupt)
	case "send":
		a.Send([]byte(text))
	case "out":
		a.Output(a.now)
	case "resize":
		a.ExpectRedraw(a.now)
	case "password", "echo":
		a.Watch(Scene{Command: !a.AtPrompt(), PasswordPrompt: verb == "password"}, a.now)
	case "exec":
		a.ShellReplaced()
	case "restart":
		a.Restart()
	case "recall":
		a.Recall(Reason{Source: FromCommand, Cause: Failed, Message: text, Since: a.now})
	case "by":
		a.WrittenBy(number)
	case "ended":
		a.WriterEnded(number)
	default:
		if d, err := time.ParseDuration(verb); err == nil {
			a.now = a.now.Add(d)
			return
		}
		body := "state=" + strings.Replace(verb, "/", ":id=", 1) + ":msg=" + base64.StdEncoding.EncodeToString([]byte(text))
		if !a.Report([]byte(body), a.now) {
			t.Fatalf("bad step %q", step)
		}
	}
}

// upgrade passes the Tracker through its saved form.
func (a *actor) upgrade(t testing.TB) {
	t.Helper()
	saved, err := json.Marshal(a.Tracker)
	if err != nil {
		t.Fatal(err)
	}
	a.Tracker = Tracker{LongCommand: a.LongCommand, Silence: a.Silence}
	if err := json.Unmarshal(saved, &a.Tracker); err != nil {
		t.Fatal(err)
	}
}

// row describes the session as the sidebar would: its state, then its ring or its reason.
func (a *actor) row() string {
	s := a.Summary()
	switch {
	case s.Ring():
		return string(s.State) + " ring"
	case s.Dot():
		return string(s.State) + " " + string(s.Reason.Source) + ": " + s.Reason.Text()
	}
	return string(s.State)
}
