package wire

import (
	"errors"
	"fmt"
	"slices"
)

// Limits of what a request may hold.
const (
	// MaxPanes is how many sessions one viewer can show at once.
	MaxPanes = 9
	// MaxWindows bounds the blob in which the windows keep their selections and geometry.
	MaxWindows = 1 << 20
	// MaxInput bounds the text of one send or paste.
	MaxInput = 32 << 20
	// MaxSessions is below what macOS's 511 pseudo-terminals and 1,024 selectable descriptors allow.
	MaxSessions = 256
	// MaxListed bounds the sessions of all machines together.
	MaxListed = 4096
)

// Validate returns why r cannot be acted on, whatever the sessions are. It does not know which ops there are.
func (r *Request) Validate() error {
	switch {
	case r.lacksArgument():
		return fmt.Errorf("the request %q lacks its argument", r.Op)
	case r.Op == OpWindows && len(r.Data) > MaxWindows:
		return fmt.Errorf("the windows' state is over the limit of %d MiB", MaxWindows>>20)
	case len(r.Data) > MaxInput:
		return fmt.Errorf("the text is over the limit of %d MiB; send it in parts", MaxInput>>20)
	case len(r.Order) > MaxListed:
		return fmt.Errorf("the order names over %d sessions", MaxListed)
	case r.Show != nil:
		return r.Show.validate()
	}
	return nil
}

func (r *Request) lacksArgument() bool {
	switch r.Op {
	case OpOpen:
		return r.Open == nil
	case OpShow:
		return r.Show == nil
	case OpTheme:
		return r.Theme == nil
	case OpKey:
		return r.Key == nil
	case OpMouse:
		return r.Mouse == nil
	case OpCommand:
		return r.Command == nil
	case OpEdit:
		return r.Edit == nil
	case OpHostAdd, OpHostConnect, OpHostWait, OpHostRemove:
		return r.Host == nil
	case OpWait, OpEvents:
		return r.Seq == 0
	}
	return false
}

func (s *Show) validate() error {
	switch {
	case len(s.Panes) > MaxPanes:
		return fmt.Errorf("a window can show at most %d sessions", MaxPanes)
	case len(s.Hidden) > MaxListed:
		return fmt.Errorf("a window can size at most %d sessions", MaxListed)
	case !slices.Contains([]Role{Sizing, Guest, Passive}, s.Role):
		return errors.New("the viewer's role is unknown; run 'boringterminal service upgrade'")
	}
	return nil
}
