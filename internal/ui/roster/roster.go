// Package roster is the windows' side of the service: what it last said of the
// sessions and their layout, and the requests that wait for its answer.
package roster

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"boringterminal/internal/client"
	"boringterminal/internal/kit"
	"boringterminal/internal/layout"
	"boringterminal/internal/ui/hosts"
	"boringterminal/internal/ui/notice"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// Patience is how long the service has to answer. It outlasts an upgrade, and a start in a folder that hangs.
const Patience = 5 * time.Second

// GitPatience allows for checking out, or deleting, a large repository.
const GitPatience = 5 * time.Minute

// ErrLate means that a request was given up.
var ErrLate = errors.New("the service did not answer in time")

// A Service is the part of [client.Client] that the windows share.
type Service interface {
	SetTheme(wire.Theme)
	SetWindows([]byte) error
	PostEdit(wire.Edit)

	Open(context.Context, wire.Open) (wire.ID, error)
	CloseSession(context.Context, wire.ID) error
	CloseUndoably(context.Context, wire.ID) error
	Reopen(context.Context) (wire.ID, error)
	RemoveWorktree(context.Context, wire.ID) error
	AddHost(context.Context, wire.Host) (wire.ID, error)
	ConnectHost(ctx context.Context, name string, env []string) error
	Read(context.Context, wire.ID, wire.Get) (string, error)
	Rename(context.Context, wire.ID, string) error
	MarkUnread(context.Context, wire.ID) error
	Resume(context.Context, wire.ID) error
	SearchRegexp(context.Context, string) ([]wire.Matches, error)
	Search(context.Context, string) ([]wire.Matches, error)
}

// A Roster belongs to the windows' goroutine.
type Roster struct {
	Service
	// These are replaced, and never changed, by each list.
	Sessions map[wire.ID]*wire.Session
	Layout   *layout.Layout
	Names    *kit.Names

	Notices notice.Board

	// Home is the user's, on this machine.
	Home string
	// Caller holds the Env and Limits of new sessions.
	Caller wire.Open
	// Link returns the way to a host.
	Link func(name string) hosts.Link
	// Post runs a function on the windows' goroutine. It may be called from any other.
	Post func(func())

	tools []tool
}

// List takes the service's list of sessions.
func (r *Roster) List(sessions client.Sessions) {
	r.Layout = sessions.Layout
	r.Sessions = make(map[wire.ID]*wire.Session, len(sessions.List))
	for i := range sessions.List {
		r.Sessions[sessions.List[i].ID] = &sessions.List[i]
	}
	// Everything else relies on each session in the layout having a summary.
	if len(r.Layout.Order()) != len(r.Sessions) || slices.Contains(r.Ordered(), nil) {
		r.Layout = r.Layout.Clone()
		order := make([]wire.ID, len(sessions.List))
		for i, s := range sessions.List {
			order[i] = s.ID
		}
		r.Layout.Sync(order)
	}
	r.Names = kit.NewNames(maps.Values(r.Sessions), r.Home)
	r.closeTools()
}

// Ordered returns the sessions from the top of the sidebar, in a new slice.
func (r *Roster) Ordered() []*wire.Session {
	var list []*wire.Session
	for _, id := range r.Layout.Order() {
		list = append(list, r.Sessions[id])
	}
	return list
}

// Count counts the sessions other than hosts' own rows.
func (r *Roster) Count() (n int) {
	for _, s := range r.Sessions {
		if s.Link.Name == "" {
			n++
		}
	}
	return n
}

// Dots counts the sessions that have one.
func (r *Roster) Dots() (n int) {
	for _, s := range r.Sessions {
		if s.Dot() {
			n++
		}
	}
	return n
}

// Edit asks for a change to the layout, unless the service would refuse it. Edits take effect in order.
func (r *Roster) Edit(e wire.Edit) {
	if err := r.Layout.Clone().Apply(e); err != nil {
		r.Notices.Report(err)
		return
	}
	r.PostEdit(e)
}

// Host returns another machine.
func (r *Roster) Host(name string) hosts.Host { return hosts.Host{Name: name, Link: r.Link(name)} }

// AsCaller gives a new session the environment and the limits of this process's launch.
func (r *Roster) AsCaller(open wire.Open) wire.Open {
	open.Env, open.Limits = r.Caller.Env, r.Caller.Limits
	return open
}

// Near describes a shell in anchor's folder, last in its group or the list.
func (r *Roster) Near(anchor wire.ID) wire.Open {
	return wire.Open{Beside: anchor, Placement: wire.Placement{Group: r.Layout.GroupName(anchor)}}
}

// Resumable returns the sessions that offer a command.
func (r *Roster) Resumable() []*wire.Session {
	return slices.DeleteFunc(r.Ordered(), func(s *wire.Session) bool { return !s.Resumable })
}

// CloseOnSuccess is for a session that runs one tool. If that fails it stays, to show why.
func (r *Roster) CloseOnSuccess(id wire.ID) { r.addTool(tool{id: id}) }

// CloseIfBlank is CloseOnSuccess for a tool that may leave something to read, as a diff does and lazygit does not.
func (r *Roster) CloseIfBlank(id wire.ID) { r.addTool(tool{id: id, keepText: true}) }

// A tool is a session that closes when it succeeds.
type tool struct {
	id       wire.ID
	keepText bool
}

func (r *Roster) addTool(t tool) {
	r.tools = append(r.tools, t)
	r.closeTools() // it may have ended already
}

func (r *Roster) closeTool(ctx context.Context, t tool) error {
	if t.keepText {
		if text, err := r.Read(ctx, t.id, wire.Get{}); err != nil || strings.TrimSpace(text) != "" {
			return err
		}
	}
	return r.CloseSession(ctx, t.id)
}

func (r *Roster) closeTools() {
	r.tools = slices.DeleteFunc(r.tools, func(t tool) bool {
		s := r.Sessions[t.id]
		if s != nil && s.ExitCode != nil && *s.ExitCode == 0 {
			r.Try(func(ctx context.Context) error { return r.closeTool(ctx, t) })
		}
		return s == nil || s.ExitCode != nil
	})
}

// Try is Request for a call whose failure only needs a notice.
func (r *Roster) Try(call func(context.Context) error) { r.Request(call, r.Notices.Report) }

// Request runs call on a goroutine of its own, so that it holds up no other, and
// with a deadline. Then it runs done on the windows' goroutine, unless cancel was called first.
func (r *Roster) Request(call func(context.Context) error, done func(error)) (cancel func()) {
	return r.RequestWithin(Patience, call, done)
}

// RequestWithin is Request with another deadline.
func (r *Roster) RequestWithin(patience time.Duration, call func(context.Context) error, done func(error)) (cancel func()) {
	wanted, cancel := context.WithCancel(context.Background())
	go func() {
		err := within(wanted, patience, call)
		r.Post(func() {
			defer cancel()
			if wanted.Err() == nil {
				done(err)
			}
		})
	}()
	return cancel
}

// within runs call with a deadline.
func within(ctx context.Context, patience time.Duration, call func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err := call(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		return ErrLate
	}
	return err
}

// Text has a session's view answer with text, after the commands that were sent before.
func (r *Roster) Text(v pane.Viewer, id wire.ID, op view.Op, done func(string, error)) {
	type answer struct {
		text string
		err  error
	}
	answers := make(chan answer, 1)
	v.Ask(id, view.Command{Op: op}, func(text string, err error) { answers <- answer{text, err} })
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
