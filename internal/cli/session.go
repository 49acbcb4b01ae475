package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"boringterminal/internal/client"
	"boringterminal/internal/wire"
)

func focusCommand() *cobra.Command {
	return onSession(&cobra.Command{
		Use:   "focus ID",
		Short: "Select a session in the window",
		Long:  "Selects a session in the window, now or when the window next opens.",
		Args:  operands(0, "ID"),
	}, func(ctx context.Context, c *client.Client, id wire.ID, _ []string) error {
		return c.Focus(ctx, id)
	})
}

func closeCommand() *cobra.Command {
	return onSession(&cobra.Command{
		Use:   "close ID",
		Short: "End a session and forget it",
		Long:  "Hangs up on a session's processes, without asking, and deletes what was saved of it.",
		Args:  operands(0, "ID"),
	}, func(ctx context.Context, c *client.Client, id wire.ID, _ []string) error {
		return c.CloseSession(ctx, id)
	})
}

func reopenCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "reopen",
		Short: "Bring back the session last closed in the window",
		Long: `Brings back the session that was last closed in the window without a question,
and prints its id. Such a session stays alive, unseen, for 30 seconds. One that
"close" ended is gone.`,
		Args: operands(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			c, err := dial()
			if err != nil {
				return err
			}
			defer c.Close()
			id, err := c.Reopen(cmd.Context())
			if err != nil {
				return err
			}
			return printText(fmt.Sprintln(id))
		},
	}
}

func renameCommand() *cobra.Command {
	return onSession(&cobra.Command{
		Use:   "rename ID NAME",
		Short: "Name a session",
		Long:  "Gives a session a name, which beats the titles that its programs set. An empty\nNAME removes it.",
		Args:  operands(0, "ID", "NAME"),
	}, func(ctx context.Context, c *client.Client, id wire.ID, args []string) error {
		return c.Rename(ctx, id, args[0])
	})
}
