package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"boringterminal/internal/paths"
	"boringterminal/internal/wire"
)

// dial connects to the service if one runs.
func dial() (*wire.Client, error) {
	dirs, err := paths.Find()
	if err != nil {
		return nil, err
	}
	client, err := wire.Dial(dirs)
	return client, explainNoService(err)
}

func explainNoService(err error) error {
	if errors.Is(err, wire.ErrNoService) {
		return fmt.Errorf("%w; the window or 'boringterminal open' starts one", err)
	}
	return err
}

// connect is dial, but starts the service if need be and passes on its start-up problems.
func connect() (*wire.Client, error) {
	dirs, err := paths.Find()
	if err != nil {
		return nil, err
	}
	client, err := wire.Connect(dirs, wire.Options{})
	if err != nil {
		return nil, err
	}
	for _, notice := range client.Service().Notices {
		warn(notice)
	}
	return client, nil
}

// sessions lists the sessions, of which there are none if no service runs.
func sessions(ctx context.Context) ([]wire.Session, error) {
	client, err := dial()
	if errors.Is(err, wire.ErrNoService) {
		return []wire.Session{}, nil
	} else if err != nil {
		return nil, err
	}
	defer client.Close()
	return client.List(ctx)
}

// dialFor is dial for a command that is about a session.
func dialFor(name string) (*wire.Client, error) {
	client, err := dial()
	if errors.Is(err, wire.ErrNoService) {
		return nil, fmt.Errorf("there is no session %q: %w", name, err)
	}
	return client, err
}

// A sessionAction is the body of a command whose first operand names a session.
// Its args are the operands after that.
type sessionAction func(ctx context.Context, client *wire.Client, id wire.ID, args []string) error

// onSession makes action the body of cmd, and has the shell complete its session.
func onSession(cmd *cobra.Command, action sessionAction) *cobra.Command {
	cmd.ValidArgsFunction = completeFirstSession
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		client, err := dialFor(args[0])
		if err != nil {
			return err
		}
		defer client.Close()
		id, err := resolve(cmd.Context(), client, args[0])
		if err != nil {
			return err
		}
		return action(cmd.Context(), client, id, args[1:])
	}
	return cmd
}

// resolve finds a session by id or by unique title. A number is always an id:
// programs choose their titles, and must not be able to pose as a closed session.
func resolve(ctx context.Context, client *wire.Client, name string) (wire.ID, error) {
	if id, err := strconv.ParseUint(name, 10, 64); err == nil {
		return wire.ID(id), nil
	}
	all, err := client.List(ctx)
	if err != nil {
		return 0, err
	}
	var id wire.ID
	var ids []string
	for _, s := range all {
		if s.Title == name {
			id, ids = s.ID, append(ids, fmt.Sprint(s.ID))
		}
	}
	switch len(ids) {
	case 0:
		return 0, fmt.Errorf("no session has the id or title %q; 'boringterminal list' shows them", name)
	case 1:
		return id, nil
	}
	return 0, fmt.Errorf("sessions %s all have the title %q; give an id", strings.Join(ids, ", "), name)
}
