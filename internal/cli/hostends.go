package cli

import (
	"os"

	"github.com/spf13/cobra"

	"boringterminal/internal/paths"
	"boringterminal/internal/remote"
	"boringterminal/internal/remote/bridge"
	"boringterminal/internal/remote/relay"
	"boringterminal/internal/version"
)

// These hidden commands are the two ends of a link. They are frozen, since other builds run them.

func hostLinkCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "link", Hidden: true, Args: nameThenCommand} // see remote.RelayArgs
	install := cmd.Flags().Bool("install", false, "")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		dirs, err := paths.Find()
		if err != nil {
			return err
		}
		executable, err := os.Executable()
		if err != nil {
			return err
		}
		return relay.Run(relay.Options{
			Name: args[0], Command: args[1:], Install: *install,
			Socket: remote.LinkTo(dirs, args[0]).Socket, Executable: executable,
		})
	}
	return cmd
}

func hostBridgeCommand() *cobra.Command {
	return &cobra.Command{
		Use: "bridge", Hidden: true, Args: operands(0, "MARKER"),
		RunE: func(_ *cobra.Command, args []string) error { return bridge.Run(os.Stdin, os.Stdout, args[0]) },
	}
}

func hostBuildCommand() *cobra.Command {
	return &cobra.Command{
		Use: "build", Hidden: true, Args: operands(0),
		RunE: func(*cobra.Command, []string) error { return printJSON(version.Current()) },
	}
}
