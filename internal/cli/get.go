package cli

import (
	"context"

	"github.com/spf13/cobra"

	"boringterminal/internal/client"
	"boringterminal/internal/wire"
)

func getCommand() *cobra.Command {
	var get wire.Get
	cmd := &cobra.Command{
		Use:   "get ID [--history] [--lines N] [--last-output]",
		Short: "Print a session's screen as text",
		Long:  "Prints a session's screen as text. Soft-wrapped lines are joined.",
		Args:  operands(0, "ID"),
		PreRunE: func(cmd *cobra.Command, _ []string) error {
			switch {
			case cmd.Flags().Changed("lines") && get.Lines < 1:
				return usagef("--lines needs a number from 1 up, not %d", get.Lines)
			case get.LastOutput && get.History:
				return usagef("--last-output reaches into the scrollback by itself, so leave out --history")
			}
			get.History = get.History || get.Lines > 0 && !get.LastOutput
			return nil
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&get.History, "history", false, "print the scrollback before it")
	flags.IntVar(&get.Lines, "lines", 0, "print the newest `N` lines, from the scrollback too")
	flags.BoolVar(&get.LastOutput, "last-output", false, "print the last command's output, which needs shell integration")
	return onSession(cmd, func(ctx context.Context, c *client.Client, id wire.ID, _ []string) error {
		text, err := c.Read(ctx, id, get)
		if err != nil {
			return err
		}
		return printText(text)
	})
}
