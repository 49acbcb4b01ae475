package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"boringterminal/internal/client"
)

func resumeCommand() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:   "resume ID",
		Short: "Run the command that a restored session offers",
		Long: `Runs the command that a program left for bringing it back after a restart. With
--all it does so in every session that has one, and prints their ids. It starts
the service if none runs, which restores the sessions.`,
		Args: func(cmd *cobra.Command, args []string) error {
			if all {
				return operands(0)(cmd, args)
			}
			return operands(0, "ID or --all")(cmd, args)
		},
		ValidArgsFunction: completeFirstSession,
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := connect()
			if err != nil {
				return err
			}
			defer c.Close()
			if all {
				return resumeAll(cmd.Context(), c)
			}
			id, err := resolve(cmd.Context(), c, args[0])
			if err != nil {
				return err
			}
			return c.Resume(cmd.Context(), id)
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "resume every session that offers a command")
	return cmd
}

// resumeAll goes on after a failure, so that one folder that has gone does not hold up the rest.
func resumeAll(ctx context.Context, c *client.Client) error {
	all, err := c.List(ctx)
	if err != nil {
		return err
	}
	var failure error
	for _, s := range all {
		if !s.Resumable {
			continue
		}
		if err := c.Resume(ctx, s.ID); err != nil {
			if failure != nil {
				warn(failure.Error())
			}
			failure = fmt.Errorf("session %d: %w", s.ID, err)
		} else if err := printText(fmt.Sprintln(s.ID)); err != nil {
			return err
		}
	}
	return failure
}
