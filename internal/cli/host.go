package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"boringterminal/internal/client"
	"boringterminal/internal/paths"
	"boringterminal/internal/remote"
	"boringterminal/internal/safetext"
	"boringterminal/internal/wire"
)

func hostCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "host add|list|connect|remove",
		Short: "Follow the sessions of other machines, over ssh",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return unknownCommand(cmd, args[0])
			}
			return usagef("add, list, connect or remove is missing")
		},
	}
	cmd.AddCommand(hostAddCommand(), hostListCommand(), hostConnectCommand(), hostRemoveCommand(),
		hostLinkCommand(), hostBridgeCommand(), hostBuildCommand())
	return cmd
}

// nameThenCommand accepts a host's name, and a command after --.
func nameThenCommand(cmd *cobra.Command, args []string) error {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		args = args[:dash]
	}
	if err := operands(0, "NAME")(cmd, args); err != nil {
		if len(args) > 1 {
			return fmt.Errorf("%w; a command goes after --", err)
		}
		return err
	}
	return remote.CheckName(args[0])
}

func hostAddCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add NAME [--install] [-- COMMAND ARG...]",
		Short: "Add a machine",
		Long: `Adds a machine, and returns once it is connected or has failed. Its sessions are
then listed with the others. COMMAND is run with sh appended, and defaults to
ssh NAME. What it asks is shown here and in the host's row.`,
		Args: nameThenCommand,
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveDefault
			}
			return remote.ConfiguredNames(paths.Home()), cobra.ShellCompDirectiveNoFileComp
		},
		DisableFlagsInUseLine: true,
	}
	install := cmd.Flags().Bool("install", false, "consent to copying this program there, now and when it is upgraded")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, err := connect()
		if err != nil {
			return err
		}
		defer c.Close()
		before, err := c.List(cmd.Context())
		if err != nil {
			return err
		}
		name := args[0]
		if _, err := c.AddHost(cmd.Context(), wire.Host{Name: name, Command: args[1:], Install: *install, Env: os.Environ()}); err != nil {
			return err
		}
		err = awaitHost(cmd.Context(), c, name)
		if errors.Is(err, errInterrupted) && !slices.ContainsFunc(before, func(s wire.Session) bool { return s.Link.Name == name }) {
			return errors.Join(fmt.Errorf("interrupted, so %s was not added", name), c.RemoveHost(cmd.Context(), name))
		}
		return err
	}
	return cmd
}

var errInterrupted = errors.New("interrupted, but it goes on trying; 'boringterminal host list' shows how it stands")

// awaitHost waits for an attempt to end, or for Ctrl-C, and meanwhile passes on its questions.
func awaitHost(ctx context.Context, c *client.Client, name string) error {
	dirs, err := paths.Find()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	asked := make(chan struct{})
	go func() {
		defer close(asked)
		passQuestions(ctx, remote.LinkTo(dirs, name), name)
	}()
	err = c.AwaitHost(ctx, name)
	if ctx.Err() != nil {
		err = errInterrupted
	}
	stop()
	<-asked
	return err
}

// onHost makes action the body of a command whose operand names a host that has been added.
func onHost(cmd *cobra.Command, action func(ctx context.Context, c *client.Client, name string) error) *cobra.Command {
	cmd.Args = operands(0, "NAME")
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
		all, _ := sessions(cmd.Context()) // there is nowhere to report a failure
		for _, host := range hostsOf(all) {
			if len(args) == 0 {
				names = append(names, host.Name)
			}
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, err := connect() // saved hosts come back with the service
		if err != nil {
			return err
		}
		defer c.Close()
		return action(cmd.Context(), c, args[0])
	}
	return cmd
}

func hostConnectCommand() *cobra.Command {
	return onHost(&cobra.Command{
		Use:   "connect NAME",
		Short: "Try a machine again now",
		Long:  "Tries a machine that is not connected, even after a refused login, and returns\nonce it is connected or has failed.",
	}, func(ctx context.Context, c *client.Client, name string) error {
		if err := c.ConnectHost(ctx, name, os.Environ()); err != nil {
			return err
		}
		return awaitHost(ctx, c, name)
	})
}

func hostRemoveCommand() *cobra.Command {
	return onHost(&cobra.Command{
		Use:   "remove NAME",
		Short: "Forget a machine",
		Long:  "Forgets a machine. Its sessions go on running there.",
	}, func(ctx context.Context, c *client.Client, name string) error { return c.RemoveHost(ctx, name) })
}

// A listedHost is a line of host list.
type listedHost struct {
	wire.Link
	ID       wire.ID `json:"id"` // of its own row
	Sessions int     `json:"sessions"`
}

func hostsOf(all []wire.Session) []listedHost {
	counts := map[string]int{}
	for _, s := range all {
		if s.Link.Name == "" {
			counts[s.Host]++
		}
	}
	hosts := []listedHost{}
	for _, s := range all {
		if s.Link.Name != "" {
			hosts = append(hosts, listedHost{s.Link, s.ID, counts[s.Link.Name]})
		}
	}
	return hosts
}

func hostListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list [--json]",
		Short: "List the machines",
		Long:  "Lists the machines, with how each link stands. It waits for none of them.",
		Args:  operands(0),

		DisableFlagsInUseLine: true,
	}
	asJSON := cmd.Flags().Bool("json", false, "print an array")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		all, err := sessions(cmd.Context())
		hosts := hostsOf(all)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(hosts)
		case len(hosts) == 0:
			return nil
		}
		return printText(hostTable(hosts))
	}
	return cmd
}

func hostTable(hosts []listedHost) string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tSTATE\tSESSIONS\tVERSION\tERROR")
	for _, h := range hosts {
		fmt.Fprintf(table, "%s\t%s\t%d\t%s\t%s\n", h.Name, h.State, h.Sessions, safetext.Escape(h.Version), safetext.Escape(h.Error))
	}
	_ = table.Flush() // a builder takes every write
	return out.String()
}
