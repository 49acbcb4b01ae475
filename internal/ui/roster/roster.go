// Package roster is the windows' side of the service: what it last said of the
// sessions, and the requests that wait for its answer.
package roster

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"boringterminal/internal/input"
	"boringterminal/internal/ui/kit"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// Patience is how long the service has to answer. It outlasts an upgrade, and a start in a folder that hangs.
const Patience = 5 * time.Second

// ErrLate means that a request was given up.
var ErrLate = fmt.Errorf("the service did not answer within %v", Patience)

// A Service is the part of [wire.Client] that a window uses.
type Service interface {
	Show(wire.Show)
	SetTheme(wire.Theme)
	SetLayout([]byte) error
	Credit(wire.ID)
	Key(wire.ID, input.Key)
	Mouse(wire.ID, input.Mouse)
	Paste(wire.ID, string) error
	Command(wire.ID, view.Command)
	Ask(wire.ID, view.Command, func(string, error))

	Open(context.Context, wire.Open) (wire.ID, error)
	CloseSession(context.Context, wire.ID) error
	Rename(context.Context, wire.ID, string) error
	Reorder(context.Context, []wire.ID) error
	MarkUnread(context.Context, wire.ID) error
	Resume(context.Context, wire.ID) error
	Search(context.Context, string) ([]wire.Matches, error)
}

// A Roster belongs to the windows' goroutine.
type Roster struct {
	Service
	// Sessions is replaced, and never changed, by each list.
	Sessions map[wire.ID]*wire.Session
	Names    *kit.Names
	// Lost says that the service is out of reach.
	Lost bool

	home string
	post func(func())
}

// New returns a roster with no sessions. post runs a function on the windows' goroutine.
func New(service Service, home string, post func(func())) *Roster {
	return &Roster{Service: service, home: home, post: post}
}

// List takes the service's list of sessions.
func (r *Roster) List(sessions wire.Sessions) {
	r.Sessions = make(map[wire.ID]*wire.Session, len(sessions))
	for i := range sessions {
		r.Sessions[sessions[i].ID] = &sessions[i]
	}
	r.Names = kit.NewNames(maps.Values(r.Sessions), r.home)
}

// Request runs call on a goroutine of its own, so that it holds up no other, and
// with a deadline. Then it runs done on the windows' goroutine, unless cancel was called first.
func (r *Roster) Request(call func(context.Context) error, done func(error)) (cancel func()) {
	wanted, cancel := context.WithCancel(context.Background())
	go func() {
		err := Wait(wanted, call)
		r.post(func() {
			defer cancel()
			if wanted.Err() == nil {
				done(err)
			}
		})
	}()
	return cancel
}

// Wait runs call with a deadline.
func Wait(ctx context.Context, call func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	err := call(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		return ErrLate
	}
	return err
}

// Text has a session's view answer with text, after the commands that were sent before.
func (r *Roster) Text(id wire.ID, op view.Op, done func(string, error)) {
	type answer struct {
		text string
		err  error
	}
	answers := make(chan answer, 1)
	r.Ask(id, view.Command{Op: op}, func(text string, err error) { answers <- answer{text, err} })
	var got answer
	r.Request(func(ctx context.Context) error {
		select {
		case got = <-answers:
			return got.err
		case <-ctx.Done():
			return ctx.Err()
		}
	}, func(err error) { done(got.text, err) })
}
