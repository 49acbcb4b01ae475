package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"boringterminal/internal/wire"
)

func openCommand() *cobra.Command {
	var (
		open wire.Open
		area size
	)
	cmd := &cobra.Command{
		Use:   "open [--cwd DIR] [--title T] [--size COLSxROWS] [--focus] [-- COMMAND ARG...]",
		Short: "Start a session and print its id",
		Long: `Starts a session, and the service if none runs, and prints the session's id. It
runs COMMAND, or else a login shell, with this environment. It needs no window,
and takes no focus unless asked.`,
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if open.Cwd, err = folder(open.Cwd); err != nil {
				return err
			}
			open.Command, open.Env = args, os.Environ()
			open.Cols, open.Rows, open.KeepSize = area.cols, area.rows, area != size{}
			client, err := connect()
			if err != nil {
				return err
			}
			defer client.Close()
			id, err := client.Open(cmd.Context(), open)
			if err != nil {
				return err
			}
			return printText(fmt.Sprintln(id))
		},
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false) // flags after COMMAND are its own
	addCwdFlag(cmd, &open.Cwd, "start in `DIR` rather than the current folder")
	flags.StringVar(&open.Name, "title", "", "name the session `T`, as rename does")
	flags.Var(&area, "size", "keep this size until the window shows the session")
	flags.BoolVar(&open.Focus, "focus", false, "select the session in the window")
	return cmd
}
