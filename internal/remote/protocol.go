// Package remote reaches the service of another machine, a host, through the user's own ssh.
//
//	service ─ socket ─ relay ═══ ssh ═══ bridge ─ socket ─ the host's service
//
// The relay (package relay) is the process of a session here, so its prompts show like any others
// and it outlives an upgrade of the service. It logs in, installs, and logs in again when the link
// dies. The bridge (package bridge) is what it runs there. A [Link] is the way to ask things of both.
//
// Each connection to the relay starts with a [Request], as one line of JSON. What the relay does not
// know it passes to the bridge, on a stream of its own (package mux). Either may be older than its
// caller, so this protocol is frozen: operations and fields may be added, and none changes its meaning.
package remote

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"boringterminal/internal/version"
)

// An Op is what a Request asks for.
type Op string

// The relay answers these with a Reply, except for OpWatch.
const (
	OpWatch     Op = "watch"     // a Status now, and another at each change
	OpAnswer    Op = "answer"    // Text answers the prompt numbered Prompt
	OpRetry     Op = "retry"     // try now, even after a refusal
	OpForward   Op = "forward"   // listen on Port
	OpUnforward Op = "unforward" // stop that
)

// The bridge answers these.
const (
	OpDescribe Op = "describe" // a Reply with Host, once the service runs
	OpUpload   Op = "upload"   // Size bytes follow, for a file named Path; then a Reply with its Path
	OpStat     Op = "stat"     // a Reply with the Path that Path means in Dir
	OpWire     Op = "wire"     // the stream becomes a connection to the service
	OpDial     Op = "dial"     // the stream becomes a connection to Port on the loopback
	OpShell    Op = "shell"    // the stream becomes the input and output of sh, whose $1 is the bridge's program
)

// A Request is the first line of a connection.
type Request struct {
	Op     Op     `json:"op"`
	Prompt int    `json:"prompt,omitempty"`
	Text   string `json:"text,omitempty"`
	Port   int    `json:"port,omitempty"`
	Path   string `json:"path,omitempty"`
	Dir    string `json:"dir,omitempty"`
	Size   int64  `json:"size,omitempty"`
}

// A Reply ends a request.
type Reply struct {
	Error  string `json:"error,omitempty"`
	Host   *Host  `json:"host,omitempty"`
	Path   string `json:"path,omitempty"`
	Folder bool   `json:"folder,omitempty"`
}

// A State is how a link stands.
type State string

// The states of a link.
const (
	Connecting State = "connecting" // for the first time, or as the user asked
	Up         State = "up"
	Retrying   State = "retrying" // it failed or died, and the relay keeps trying
	Stopped    State = "stopped"  // trying again would not help, so that waits for OpRetry
)

// A Status describes a link.
type Status struct {
	State State `json:"state"`
	// Error is one printable line that says why it is Retrying or Stopped.
	Error string `json:"error,omitempty"`
	// Logins counts the times that it has come Up.
	Logins int `json:"logins,omitempty"`
	// Prompt is what waits for the user's answer, in any state.
	Prompt *Prompt `json:"prompt,omitempty"`
	// Host is as of the last login.
	Host *Host `json:"host,omitempty"`
	// Forwards are the loopback ports here that lead to the same there.
	Forwards []int `json:"forwards,omitempty"`
}

// A Prompt is a question of ssh's or ours.
type Prompt struct {
	Number int    `json:"number"`
	Text   string `json:"text"` // printable, in one line or more
	// Secret says not to show the answer, and Consent that the question is whether to install.
	Secret  bool `json:"secret,omitempty"`
	Consent bool `json:"consent,omitempty"`
}

// A Host is what the other machine says of itself. It is bounded in size, and otherwise untrusted.
type Host struct {
	Home string `json:"home"`
	// Env is the environment for new sessions there.
	Env []string `json:"env"`
	// Program is the build of its bridge, and Service the one that its service ran.
	Program version.Build `json:"program"`
	Service version.Build `json:"service"`
	// Outdated says that the service is older than the program.
	Outdated bool `json:"outdated,omitempty"`
}

// maxLine bounds a message. The largest holds an environment.
const maxLine = 256 << 10

// Write sends a message.
func Write[T Request | Reply | Status](w io.Writer, message T) error {
	return json.NewEncoder(w).Encode(message)
}

// Read returns the next message, and leaves in r what follows it.
func Read[T Request | Reply | Status](r *bufio.Reader) (message T, err error) {
	var line []byte
	for {
		part, err := r.ReadSlice('\n')
		line = append(line, part...)
		if len(line) > maxLine {
			return message, fmt.Errorf("a message is longer than %d KB", maxLine>>10)
		}
		if err == nil {
			return message, json.Unmarshal(line, &message)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return message, err
		}
	}
}

// Failure returns the Reply that reports err, which may be nil.
func Failure(err error) Reply {
	if err == nil {
		return Reply{}
	}
	return Reply{Error: err.Error()}
}
