package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/creack/pty"
	"github.com/spf13/cobra"

	"boringterminal/internal/paths"
	"boringterminal/internal/wire"
)

func getCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "get ID [--history]",
		Short: "Print a session's screen as text",
		Long:  "Prints a session's screen as text. Soft-wrapped lines are joined.",
		Args:  operands(0, "ID"),
	}
	history := cmd.Flags().Bool("history", false, "print the scrollback before it")
	return onSession(cmd, func(ctx context.Context, client *wire.Client, id wire.ID, _ []string) error {
		text, err := client.Get(ctx, id, *history)
		if err != nil {
			return err
		}
		return printText(text)
	})
}

func sendCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "send ID [--enter] [TEXT]",
		Short: "Type text into a session",
		Long: `Types TEXT, or else standard input, byte for byte. This answers the session, so
it clears the reasons that stood before it. Put -- before a TEXT that starts with
a dash.`,
		Args: operands(1, "ID"),
	}
	enter := cmd.Flags().Bool("enter", false, "press Enter afterwards")
	return onSession(cmd, func(ctx context.Context, client *wire.Client, id wire.ID, args []string) error {
		if len(args) > 0 {
			return client.Send(ctx, id, []byte(args[0]), *enter)
		}
		if _, err := pty.GetsizeFull(os.Stdin); err == nil && *enter {
			return client.Send(ctx, id, nil, true) // typed at a terminal, it means Enter alone
		}
		// One byte more than the limit, so that Send refuses the text and none of it is typed.
		data, err := io.ReadAll(io.LimitReader(os.Stdin, wire.MaxInput+1))
		if err != nil {
			return fmt.Errorf("cannot read standard input: %w; give the text as an argument", paths.Cause(err))
		}
		return client.Send(ctx, id, data, *enter)
	})
}

func focusCommand() *cobra.Command {
	return onSession(&cobra.Command{
		Use:   "focus ID",
		Short: "Select a session in the window",
		Long:  "Selects a session in the window, now or when the window next opens.",
		Args:  operands(0, "ID"),
	}, func(ctx context.Context, client *wire.Client, id wire.ID, _ []string) error {
		return client.Focus(ctx, id)
	})
}

func closeCommand() *cobra.Command {
	return onSession(&cobra.Command{
		Use:   "close ID",
		Short: "End a session and forget it",
		Long:  "Hangs up on a session's processes, without asking, and deletes what was saved of it.",
		Args:  operands(0, "ID"),
	}, func(ctx context.Context, client *wire.Client, id wire.ID, _ []string) error {
		return client.CloseSession(ctx, id)
	})
}

func renameCommand() *cobra.Command {
	return onSession(&cobra.Command{
		Use:   "rename ID NAME",
		Short: "Name a session",
		Long:  "Gives a session a name, which beats the titles that its programs set. An empty\nNAME removes it.",
		Args:  operands(0, "ID", "NAME"),
	}, func(ctx context.Context, client *wire.Client, id wire.ID, args []string) error {
		return client.Rename(ctx, id, args[0])
	})
}
