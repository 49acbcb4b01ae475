// Package osc7501 implements the Program Status Protocol, revision 0.4, by which a
// program tells its terminal what it is doing:
//
//	ESC ] 7501 ; state=blocked:kind=permission:app=terraform:msg=<base64> ESC \
//
// [Parse] reads a report, [Format] writes one, and [Records] keeps a session's records.
package osc7501

import (
	"encoding/json"
	"strconv"
	"strings"
)

// The protocol's limits, in bytes unless they say otherwise. A report past any of them is dropped.
const (
	maxBody  = 4087 // what the 4,096-byte sequence leaves after its introducer and ST
	maxMsg   = 2048 // decoded
	maxTitle = 192  // decoded

	maxKey     = 16
	maxID      = 128
	maxDepth   = 8  // segments in an id
	maxSegment = 32 // also the limit of an app
)

// Root is the id of the record that stands for the whole program.
const Root = ""

// A State is what a record says its program is doing.
type State string

// The states of a report. Clear is an instruction, so no stored record has it.
const (
	Idle    State = "idle"
	Working State = "working"
	Blocked State = "blocked"
	Done    State = "done"
	Error   State = "error"
	Clear   State = "clear"
)

// Busy reports whether the work is under way: working or blocked.
func (s State) Busy() bool { return s == Working || s == Blocked }

// Result reports whether the work is over: done or error. Results outlive their program.
func (s State) Result() bool { return s == Done || s == Error }

// A Kind says what a blocked program waits for. It is empty when not given.
type Kind string

// The kinds of block.
const (
	Permission Kind = "permission"
	Question   Kind = "question"
	Auth       Kind = "auth"
)

// A Percent is progress from 0 to 100. The zero value is no progress at all, which differs from 0%.
type Percent struct {
	Value int
	Known bool
}

// MarshalJSON writes a bare number, or null when unknown.
func (p Percent) MarshalJSON() ([]byte, error) {
	if !p.Known {
		return []byte("null"), nil
	}
	return strconv.AppendInt(nil, int64(p.Value), 10), nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (p *Percent) UnmarshalJSON(data []byte) error {
	*p = Percent{Known: string(data) != "null"}
	return json.Unmarshal(data, &p.Value)
}

// A Record is one report, decoded. Title and Msg hold no control characters, but may
// hold invisible and direction-changing ones: disarm them before showing them.
type Record struct {
	ID       string  `json:"id"`
	State    State   `json:"state"`
	Kind     Kind    `json:"kind,omitempty"`
	App      string  `json:"app,omitempty"`
	Progress Percent `json:"progress,omitzero"`
	Title    string  `json:"title,omitempty"`
	Msg      string  `json:"msg,omitempty"`
}

// Parent returns the id directly above id. The root is its own parent.
func Parent(id string) string {
	return id[:max(strings.LastIndexByte(id, '/'), 0)]
}

// Beneath reports whether id lies anywhere below ancestor. Nothing is beneath itself.
func Beneath(id, ancestor string) bool {
	if ancestor == Root {
		return id != Root
	}
	return len(id) > len(ancestor) && id[len(ancestor)] == '/' && strings.HasPrefix(id, ancestor)
}
