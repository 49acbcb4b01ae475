package cli

import (
	"fmt"
	"os"
	"os/signal"

	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"

	"boringterminal/internal/osc7501"
	"boringterminal/internal/paths"
)

func statusCommand() *cobra.Command {
	var record osc7501.Record
	cmd := &cobra.Command{
		Use:   "status STATE [--msg M] [--id I] [--title T] [--kind K] [--progress N] [--app A]",
		Short: "Tell the terminal what a script is doing",
		Long: `Writes an OSC 7501 report to the controlling terminal, even if standard output
is redirected. STATE is idle, working, blocked, done, error or clear. It needs no
service, so it works over ssh.`,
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
			tty, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0)
			if err != nil {
				return fmt.Errorf("there is no controlling terminal to report to (%w); run this inside a session", paths.Cause(err))
			}
			defer tty.Close()
			yieldToShell(int(tty.Fd()))
			_, err = tty.WriteString(report)
			return err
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

// yieldToShell gives the terminal back to an interactive shell that has made this process a job of
// its own. A record ends with the foreground job that wrote it, and this one speaks for its caller.
func yieldToShell(tty int) {
	signal.Ignore(unix.SIGTTOU) // a report may come from the background, even after stty tostop
	foreground, err := unix.IoctlGetInt(tty, unix.TIOCGPGRP)
	if err != nil || foreground != os.Getpid() {
		return
	}
	if shell, err := unix.Getpgid(os.Getppid()); err == nil {
		_ = unix.IoctlSetPointerInt(tty, unix.TIOCSPGRP, shell) // fails if the parent has another terminal
	}
}
