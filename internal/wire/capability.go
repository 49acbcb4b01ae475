package wire

import "slices"

// A Capability is a part of the protocol that the first release lacks. A peer ignores fields that it
// does not know, so whoever depends on one looks for its capability in the peer's Hello first.
type Capability string

// The capabilities, oldest first. None is ever renamed or given another meaning.
const (
	// Prompting is pastes, keys and conditions in OpSend, partial reads in OpGet, waiting until Ready, and OpResume.
	Prompting Capability = "prompting"
	// Viewers is OpJoin, numbered viewers, a layout that the service owns, and frames that scroll.
	Viewers Capability = "viewers"
	// Hosts is following other machines, and being followed by one.
	Hosts Capability = "hosts"
	// Worktrees is Open.Worktree and OpRemoveWorktree.
	Worktrees Capability = "worktrees"
	// Undo is OpReopen. A service without it takes an undoable closing as final.
	Undo Capability = "undo"
	// Shortcuts is OpWrite, and Regexps a search by regular expression.
	Shortcuts Capability = "shortcuts"
	Regexps   Capability = "regexps"
)

// Capabilities returns those of this build.
func Capabilities() []Capability {
	return []Capability{Prompting, Viewers, Hosts, Worktrees, Undo, Shortcuts, Regexps}
}

// Can reports whether the sender of h has a capability. Everyone has the empty one.
func (h Hello) Can(c Capability) bool { return c == "" || slices.Contains(h.Capabilities, c) }

// Needs returns the capability without which a service would misread r, if there is one.
func (r *Request) Needs() Capability {
	switch {
	case r.Op == OpRemoveWorktree, r.Open != nil && r.Open.Worktree != "":
		return Worktrees
	case r.Op == OpWrite:
		return Shortcuts
	case r.Regexp:
		return Regexps
	case r.Op == OpReopen:
		return Undo
	case r.Host != nil, r.Op == OpLink, r.Open != nil && r.Open.Host != "":
		return Hosts
	case r.Op == OpAttach, r.Op == OpJoin, r.Op == OpEdit, r.Raise != nil && r.Raise.NewWindow,
		r.Open != nil && (r.Open.Group != "" || r.Open.Split != 0):
		return Viewers
	case r.Op == OpResume, r.Paste, len(r.Keys) > 0, r.If != "", r.Lines > 0, r.LastOutput, slices.Contains(r.Until, Ready):
		return Prompting
	}
	return ""
}
