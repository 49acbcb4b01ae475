package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"boringterminal/internal/client"
	"boringterminal/internal/paths"
	"boringterminal/internal/wire"
)

// dial connects to the service if one runs.
func dial() (*client.Client, error) {
	dirs, err := paths.Find()
	if err != nil {
		return nil, err
	}
	c, err := client.Dial(dirs)
	return c, explainNoService(err)
}

func explainNoService(err error) error {
	if errors.Is(err, client.ErrNoService) {
		return fmt.Errorf("%w; the window or 'boringterminal open' starts one", err)
	}
	return err
}

// connect is dial, but starts the service if need be and passes on its start-up problems.
func connect() (*client.Client, error) {
	dirs, err := paths.Find()
	if err != nil {
		return nil, err
	}
	c, err := client.Connect(dirs, client.Options{})
	if err != nil {
		return nil, err
	}
	for _, notice := range c.Service().Notices {
		warn(notice)
	}
	return c, nil
}

// sessions lists the sessions, of which there are none if no service runs.
func sessions(ctx context.Context) ([]wire.Session, error) {
	c, err := dial()
	if errors.Is(err, client.ErrNoService) {
		return []wire.Session{}, nil
	} else if err != nil {
		return nil, err
	}
	defer c.Close()
	return c.List(ctx)
}

// dialFor is dial for a command that is about a session.
func dialFor(name string) (*client.Client, error) {
	c, err := dial()
	if errors.Is(err, client.ErrNoService) {
		return nil, fmt.Errorf("there is no session %q: %w", name, err)
	}
	return c, err
}

// A sessionAction is the body of a command whose first operand names a session.
// Its args are the operands after that.
type sessionAction func(ctx context.Context, c *client.Client, id wire.ID, args []string) error

// onSession makes action the body of cmd, and has the shell complete its session.
func onSession(cmd *cobra.Command, action sessionAction) *cobra.Command {
	cmd.ValidArgsFunction = completeFirstSession
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, err := dialFor(args[0])
		if err != nil {
			return err
		}
		defer c.Close()
		id, err := resolve(cmd.Context(), c, args[0])
		if err != nil {
			return err
		}
		return action(cmd.Context(), c, id, args[1:])
	}
	return cmd
}

// resolve finds a session by id or by unique title. A number is always an id:
// programs choose their titles, and must not be able to pose as a closed session.
func resolve(ctx context.Context, c *client.Client, name string) (wire.ID, error) {
	if id, err := strconv.ParseUint(name, 10, 64); err == nil {
		if id == 0 { // which a request would take for no session at all
			return 0, errors.New("there is no session 0; 'boringterminal list' shows those that there are")
		}
		return wire.ID(id), nil
	}
	all, err := c.List(ctx)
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
