package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"boringterminal/internal/wire"
)

func eventsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "events",
		Short: "Print a line of JSON for each change",
		Long: `Prints a line of JSON whenever a session is opened, changes or is closed, until
interrupted. It starts the service if none runs, and carries on through upgrades.`,
		Args: operands(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			c, err := connect()
			if err != nil {
				return err
			}
			defer c.Close()

			interrupted, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			ctx, fail := context.WithCancelCause(interrupted)
			defer fail(nil)
			err = c.Events(ctx, func(change wire.Change) {
				if err := printJSON(change); err != nil {
					fail(err)
				}
			})
			switch {
			case interrupted.Err() != nil:
				return nil
			case errors.Is(err, context.Canceled):
				return context.Cause(ctx)
			case err != nil:
				return fmt.Errorf("no more events: %w", err)
			}
			return nil
		},
	}
}
