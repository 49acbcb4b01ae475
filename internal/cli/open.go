package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"boringterminal/internal/client"
	"boringterminal/internal/limits"
	"boringterminal/internal/wire"
)

func openCommand() *cobra.Command {
	var (
		open wire.Open
		area size
	)
	cmd := &cobra.Command{
		Use:   "open [--cwd DIR] [--title T] [--size COLSxROWS] [--focus] [--beside ID] [--below ID] [--group NAME] [-- COMMAND ARG...]",
		Short: "Start a session and print its id",
		Long: `Starts a session, and the service if none runs, and prints the session's id. It
runs COMMAND, or else a login shell, with this environment, umask and limits. It
needs no window, and takes no focus unless asked.`,
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if cmd.Flags().Changed("beside") && cmd.Flags().Changed("below") {
				return usagef("a pane goes in one place, so give --beside or --below")
			}
			if open.Cwd, err = folder(open.Cwd); err != nil {
				return err
			}
			open.Command, open.Env, open.Limits = args, os.Environ(), limits.Current()
			open.Cols, open.Rows, open.KeepSize = area.cols, area.rows, area != size{}
			c, err := connect()
			if err != nil {
				return err
			}
			defer c.Close()
			if open.Placement.Split, open.Placement.Side, err = neighbour(cmd, c); err != nil {
				return err
			}
			reply, err := c.Call(cmd.Context(), wire.Request{Op: wire.OpOpen, Open: &open})
			if err != nil {
				return err
			}
			if len(reply.Text) > 0 {
				warn(string(reply.Text))
			}
			return printText(fmt.Sprintln(reply.ID))
		},
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false) // flags after COMMAND are its own
	addCwdFlag(cmd, &open.Cwd, "start in `DIR` rather than the current folder")
	flags.StringVar(&open.Name, "title", "", "name the session `T`, as rename does")
	flags.Var(&area, "size", "keep this size until the window shows the session")
	flags.BoolVar(&open.Focus, "focus", false, "select the session in the window")
	flags.String("beside", "", "make it a pane to the right of session `ID`")
	flags.String("below", "", "make it a pane under session `ID`")
	flags.StringVar(&open.Placement.Group, "group", "", "put it in the group `NAME`, which is made if need be")
	// These fail only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("beside", completeSession)
	_ = cmd.RegisterFlagCompletionFunc("below", completeSession)
	_ = cmd.RegisterFlagCompletionFunc("group", completeGroup)
	return cmd
}

// neighbour returns the session that --beside or --below names and the side of it, or zeros.
func neighbour(cmd *cobra.Command, c *client.Client) (wire.ID, wire.Side, error) {
	for name, side := range map[string]wire.Side{"beside": wire.Right, "below": wire.Below} {
		if flag := cmd.Flag(name); flag.Changed {
			id, err := resolve(cmd.Context(), c, flag.Value.String())
			return id, side, err
		}
	}
	return 0, "", nil
}
