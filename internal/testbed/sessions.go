package testbed

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// A Session is an entry of list --json, read as a script would read it.
type Session struct {
	ID       int
	Title    string
	Cwd      string
	Pid      int
	Cols     int
	Rows     int
	Focused  bool
	State    string
	Blocked  bool
	ExitCode *int `json:"exit_code"`
	Reason   *struct{ Source, Message string }
	Records  []struct {
		ID, State, Kind, App, Title, Msg string
		Progress                         *int
	}
}

// List returns the sessions in sidebar order.
func (in *Instance) List() []Session {
	in.t.Helper()
	var sessions []Session
	check(in.t, json.Unmarshal([]byte(in.Run("list", "--json")), &sessions))
	return sessions
}

// Session returns one session; its ID is 0 if there is no such session.
func (in *Instance) Session(id int) Session {
	in.t.Helper()
	return in.first(func(s Session) bool { return s.ID == id })
}

// Focused waits until a session has the focus, and returns it.
func (in *Instance) Focused() (s Session) {
	in.t.Helper()
	Eventually(in.t, "a focused session", func() bool {
		s = in.first(func(s Session) bool { return s.Focused })
		return s.Focused
	})
	return s
}

func (in *Instance) first(match func(Session) bool) Session {
	in.t.Helper()
	sessions := in.List()
	if i := slices.IndexFunc(sessions, match); i >= 0 {
		return sessions[i]
	}
	return Session{}
}

// Open runs the open subcommand and returns the new session's id.
func (in *Instance) Open(args ...string) int {
	in.t.Helper()
	id, err := strconv.Atoi(strings.TrimSpace(in.Run(append([]string{"open"}, args...)...)))
	check(in.t, err)
	return id
}

// Send types a line in a session.
func (in *Instance) Send(id int, line string) {
	in.t.Helper()
	in.Run("send", strconv.Itoa(id), "--enter", "--", line)
}

// Text returns a session's history and screen.
func (in *Instance) Text(id int) string {
	in.t.Helper()
	return in.Run("get", strconv.Itoa(id), "--history")
}

// AwaitText waits until a session has printed want.
func (in *Instance) AwaitText(id int, want string) {
	in.t.Helper()
	var text string
	if !poll(func() bool { text = in.Text(id); return strings.Contains(text, want) }) {
		in.t.Fatalf("session %d never showed %q; it shows:\n%s", id, want, text)
	}
}

// AwaitState waits until a session is in a state such as "needs-you".
func (in *Instance) AwaitState(id int, state string) {
	in.t.Helper()
	Await(in.t, "the state of session "+strconv.Itoa(id), state, func() string { return in.Session(id).State })
}

// A Host is an entry of host list --json.
type Host struct {
	Name, State, Error, Version string
	ID, Sessions                int
}

// Host returns one host; its ID is 0 if there is no such host.
func (in *Instance) Host(name string) Host {
	in.t.Helper()
	var hosts []Host
	check(in.t, json.Unmarshal([]byte(in.Run("host", "list", "--json")), &hosts))
	if i := slices.IndexFunc(hosts, func(h Host) bool { return h.Name == name }); i >= 0 {
		return hosts[i]
	}
	return Host{}
}
