package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"boringterminal/internal/attach"
	"boringterminal/internal/attach/outer"
)

func attachCommand() *cobra.Command {
	var options attach.Options
	var prefix string
	cmd := &cobra.Command{
		Use:   "attach [--resize] [--prefix KEY] [ID]",
		Short: "Show a session, or the inbox, in this terminal",
		Long: `Shows a session, or else the inbox, inside any terminal, such as an ssh client.
Keys go to the session, but for the prefix, ctrl+], and the one after it:

  i  the inbox          n  the next session that needs you
  s  scroll back        r  resize, or stop resizing
  d  detach             p  paste what the typing guard held

The prefix twice sends it. While a window shows the session it keeps its size,
and is cropped around the cursor.`,
		Args:              operands(1),
		ValidArgsFunction: completeFirstSession,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			options.Prefix, err = attach.ParsePrefix(prefix)
			if err != nil {
				return usageError{err}
			}
			terminal, err := outer.Open()
			if err != nil {
				return err
			}
			service, err := dial()
			if err != nil {
				return err
			}
			defer service.Close()
			if len(args) > 0 {
				options.Session, err = resolve(cmd.Context(), service, args[0])
				if err != nil {
					return err
				}
				if options.Session == 0 {
					return fmt.Errorf("there is no session %s; 'boringterminal list' shows them", args[0])
				}
			}
			return attach.Run(cmd.Context(), service, terminal, options)
		},
	}
	cmd.Flags().BoolVar(&options.Resize, "resize", false, "give a session this terminal's size even while a window shows it")
	cmd.Flags().StringVar(&prefix, "prefix", attach.DefaultPrefix, "the `KEY` that comes before a command")
	return cmd
}
