package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/creack/pty"
	"github.com/spf13/cobra"

	"boringterminal/internal/action"
	"boringterminal/internal/client"
	"boringterminal/internal/input"
	"boringterminal/internal/paths"
	"boringterminal/internal/wire"
)

func sendCommand() *cobra.Command {
	var (
		send      wire.Send
		asKeys    bool
		condition string
	)
	cmd := &cobra.Command{
		Use:   "send ID [--if STATE] [--paste] [--enter] [TEXT]",
		Short: "Type text or press keys in a session",
		Long: `Types TEXT, or else standard input, byte for byte. This answers the session, so
it clears the reasons that stood before it. Put -- before a TEXT that starts with
a dash. A prompt of several lines needs --paste.

With --key, each argument after ID is a key, named as in the config file:

    boringterminal send 3 --if blocked --key down enter`,
		Args: func(cmd *cobra.Command, args []string) error {
			if asKeys {
				return operands(len(args), "ID", "KEY")(cmd, args)
			}
			return operands(1, "ID")(cmd, args)
		},
		PreRunE: func(cmd *cobra.Command, args []string) (err error) {
			if cmd.Flags().Changed("if") {
				if send.If, err = parseState(condition); err != nil {
					return err
				}
			}
			switch {
			case asKeys && send.Paste:
				return usagef("--paste takes text and --key takes keys, so send them one after the other")
			case asKeys:
				send.Keys, err = parseKeys(args[1:])
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&send.Enter, "enter", false, "press Enter afterwards, once the program has taken the text")
	flags.BoolVar(&send.Paste, "paste", false, "send the text as a paste, bracketed if the program asks for that")
	flags.BoolVar(&asKeys, "key", false, "press the keys named, such as escape, ctrl+c or down")
	flags.StringVar(&condition, "if", "", "send nothing, and fail, unless the session is in this `STATE`: "+waitStatesText)
	completeFlag(cmd, "if", waitStates...)
	return onSession(cmd, func(ctx context.Context, c *client.Client, id wire.ID, args []string) (err error) {
		if !asKeys {
			if send.Data, err = textToSend(args, send.Enter); err != nil {
				return err
			}
		}
		return c.Type(ctx, id, send)
	})
}

func parseKeys(names []string) (keys []input.Key, err error) {
	for _, name := range names {
		key, err := action.ParseKey(name)
		if err != nil {
			return nil, usageError{err}
		}
		keys = append(keys, key)
	}
	return keys, nil
}

// textToSend returns the operand, or else standard input.
func textToSend(args []string, enter bool) ([]byte, error) {
	if len(args) > 0 {
		return []byte(args[0]), nil
	}
	if _, err := pty.GetsizeFull(os.Stdin); err == nil && enter {
		return nil, nil // typed at a terminal, it means Enter alone
	}
	// One byte more than the limit, so that the text is refused and none of it is typed.
	data, err := io.ReadAll(io.LimitReader(os.Stdin, wire.MaxInput+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read standard input: %w; give the text as an argument", paths.Cause(err))
	}
	return data, nil
}
