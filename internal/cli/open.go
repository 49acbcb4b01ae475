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
		Use:   "open [FLAG...] [-- COMMAND ARG...]",
		Short: "Start a session and print its id",
		Long: `Starts a session, and the service if none runs, and prints the session's id. It
runs COMMAND, or else a login shell, with this environment, umask and limits. It
needs no window, and takes no focus unless asked.

With --host it starts on that machine, with that machine's environment, in its
home or in a --cwd that is taken from there.`,
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if err := checkOpenFlags(cmd); err != nil {
				return err
			}
			if open.Host == "" {
				if open.Cwd, err = folder(open.Cwd); err != nil {
					return err
				}
				open.Env, open.Limits = os.Environ(), limits.Current()
			}
			open.Command = args
			open.Cols, open.Rows, open.KeepSize = area.cols, area.rows, area != size{}
			c, err := connect()
			if err != nil {
				return err
			}
			defer c.Close()
			if open.Split, open.Side, err = neighbour(cmd, c); err != nil {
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
	flags.StringVar(&open.Group, "group", "", "put it in the group `NAME`, which is made if need be")
	flags.StringVar(&open.Worktree, "worktree", "", "start in a git worktree of `BRANCH`, which is made beside the repository if need be")
	flags.StringVar(&open.Host, "host", "", "start on the machine `NAME`, which 'host add' has added")
	// These fail only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("beside", completeSession)
	_ = cmd.RegisterFlagCompletionFunc("below", completeSession)
	_ = cmd.RegisterFlagCompletionFunc("group", completeName(func(s wire.Session) string { return s.Group }))
	_ = cmd.RegisterFlagCompletionFunc("host", completeName(func(s wire.Session) string { return s.Link.Name }))
	return cmd
}

func checkOpenFlags(cmd *cobra.Command) error {
	if cmd.Flag("beside").Changed && cmd.Flag("below").Changed {
		return usagef("a pane goes in one place, so give --beside or --below")
	}
	// An empty one, as from a variable that is not set, would start the command in the wrong place.
	for _, name := range []string{"host", "worktree"} {
		if flag := cmd.Flag(name); flag.Changed && flag.Value.String() == "" {
			return usagef("--%s is empty", name)
		}
	}
	return nil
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
