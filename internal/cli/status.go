package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"boringterminal/internal/osc7501"
)

func statusCommand() *cobra.Command {
	var record osc7501.Record
	cmd := &cobra.Command{
		Use:   "status STATE [--msg M] [--id I] [--title T] [--kind K] [--progress N] [--app A]",
		Short: "Tell the terminal what a script is doing",
		Long: `Writes an OSC 7501 report to the controlling terminal, even if standard output
is redirected. STATE is idle, working, blocked, done, error or clear. It needs no
service, so it works over ssh, in tmux, and from a hook that has no terminal of
its own.`,
		Args: func(cmd *cobra.Command, args []string) error {
			err := operands(0, "STATE")(cmd, args)
			if len(args) > 1 {
				return fmt.Errorf("%w; a message goes after --msg", err)
			}
			return err
		},
		ValidArgs: []cobra.Completion{"idle", "working", "blocked", "done", "error", "clear"},
		RunE: func(cmd *cobra.Command, args []string) error {
			record.State, record.Progress.Known = osc7501.State(args[0]), cmd.Flags().Changed("progress")
			report, err := osc7501.Format(record)
			if err != nil {
				return usageError{err}
			}
			tty, err := findTerminal()
			if err != nil {
				return err
			}
			return tty.report(report)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&record.Msg, "msg", "", "the message `M`, shown as the reason")
	flags.StringVar(&record.ID, "id", "", "report on the record `I`, such as build/test, and not on the whole program")
	flags.StringVar(&record.Title, "title", "", "a short title `T` for the record")
	flags.StringVar((*string)(&record.Kind), "kind", "", "with blocked, the kind `K`: permission, question or auth")
	flags.IntVar(&record.Progress.Value, "progress", 0, "with working or blocked, the percentage `N`")
	flags.StringVar(&record.App, "app", "", "the program's name `A`")
	completeFlag(cmd, "kind", osc7501.Permission, osc7501.Question, osc7501.Auth)
	return cmd
}
