package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"boringterminal/internal/client"
	"boringterminal/internal/paths"
	"boringterminal/internal/safetext"
	"boringterminal/internal/service"
	"boringterminal/internal/service/store"
	"boringterminal/internal/wire"
)

func serviceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "service status|stop|upgrade",
		Short: "Inspect, stop or upgrade the service that owns the sessions",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return unknownCommand(cmd, args[0])
			}
			return usagef("status, stop or upgrade is missing")
		},
	}
	cmd.AddCommand(serviceStatusCommand(), serviceStopCommand(), serviceUpgradeCommand(), &cobra.Command{
		Use:                "run", // see wire.ServiceArgs
		Hidden:             true,
		DisableFlagParsing: true,
		RunE:               func(_ *cobra.Command, args []string) error { return service.Main(args) },
	}, &cobra.Command{
		Use:    "disk", // see service.WorkerArgs
		Hidden: true,
		Run:    func(*cobra.Command, []string) { service.Worker() },
	})
	return cmd
}

func serviceStatusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status [--json]",
		Short: "Describe the service",
		Long:  "Prints the service's process id, version, files and latest problems. It fails if\nno service runs.",
		Args:  operands(0),
	}
	asJSON := cmd.Flags().Bool("json", false, "print an object")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		c, err := dial()
		if err != nil {
			return err
		}
		defer c.Close()
		status, err := c.Status(cmd.Context())
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(status)
		}
		return printText(describeService(status))
	}
	return cmd
}

func describeService(s wire.Status) string {
	var out strings.Builder
	field := func(name, value string) { fmt.Fprintf(&out, "%-9s %s\n", name, safetext.Escape(value)) }
	window := "closed"
	if s.Window {
		window = "open"
	}
	field("pid", fmt.Sprint(s.PID))
	field("version", s.Version)
	field("sessions", fmt.Sprintf("%d (%d live)", s.Sessions, s.Live))
	field("window", window)
	if s.Launchd {
		field("launchd", "yes, so it outlives the app however that ends")
	}
	field("socket", s.Socket)
	field("log", s.Log)
	for _, notice := range s.Notices {
		field("notice", notice.Text)
	}
	return out.String()
}

func serviceStopCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stop [--force]",
		Short: "End and forget every session",
		Long:  "Ends and forgets every session, and ends the service. With live sessions, or\nsaved ones that wait to be restored, it needs --force.",
		Args:  operands(0),
	}
	force := cmd.Flags().Bool("force", false, "stop even if that ends live sessions")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		dirs, err := paths.Find()
		if err != nil {
			return err
		}
		c, err := client.Dial(dirs)
		if errors.Is(err, client.ErrNoService) {
			if !store.HasSaved(dirs) {
				return nil
			}
			if !*force {
				return errors.New("no service is running, but saved sessions wait to be restored; add --force to forget them")
			}
			c, err = connect() // only a service changes the saved state
		}
		if err != nil {
			return err
		}
		defer c.Close()
		return c.Stop(cmd.Context(), *force)
	}
	return cmd
}

func serviceUpgradeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "upgrade",
		Short: "Move the service onto this binary",
		Long:  "Moves the running service onto this binary. Every session carries on. If this\nbinary cannot take over, the old service keeps running and the error says why.",
		Args:  operands(0),
		RunE: func(*cobra.Command, []string) error {
			dirs, err := paths.Find()
			if err != nil {
				return err
			}
			hello, err := client.Upgrade(dirs, "")
			if err != nil {
				return explainNoService(err)
			}
			return printText(fmt.Sprintf("The service (pid %d) now runs version %s.\n", hello.PID, hello.Version))
		},
	}
}
