package cli

import (
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"boringterminal/internal/osc7577"
	"boringterminal/internal/pty"
)

func resumeWithCommand() *cobra.Command {
	var owner int
	cmd := &cobra.Command{
		Use:   "resume-with [--pid P] -- COMMAND ARG...",
		Short: "Say which command brings this session's program back",
		Long: `Writes an OSC 7577 report to the terminal, also from a hook that has none of its
own. After a restart the session offers COMMAND, and runs it only when asked to.
The offer ends when its owner does, which is the job in the foreground.`,
		Args:              func(cmd *cobra.Command, args []string) error { return operands(len(args), "COMMAND")(cmd, args) },
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
		RunE: func(cmd *cobra.Command, args []string) error {
			if _, alive := pty.Inspect(owner); cmd.Flags().Changed("pid") && (owner < 1 || !alive) {
				return fmt.Errorf("there is no process %d to own the command; give --pid one that runs in this session", owner)
			}
			token := os.Getenv(osc7577.TokenVariable)
			if token == "" {
				return fmt.Errorf("%s is not set; run this inside a session, on the session's own machine", osc7577.TokenVariable)
			}
			tty, err := findTerminal()
			if err != nil {
				return err
			}
			if owner == 0 {
				owner = ownerOf(tty.foreground)
			}
			report, err := osc7577.Format(osc7577.Report{PID: owner, Time: time.Now().Unix(), Argv: args}, token)
			if err != nil {
				return usageError{err}
			}
			return tty.report(report)
		},
	}
	cmd.Flags().SetInterspersed(false) // flags after COMMAND are its own
	cmd.Flags().IntVar(&owner, "pid", 0, "make process `P` the owner")
	return cmd
}

// ownerOf returns the process that stands for a job: our furthest ancestor in it, or else its
// leader. The leader will not always do, since in "cat prompt | agent" it has already ended.
func ownerOf(group int) int {
	owner := group
	for _, pid := range pty.Ancestors(os.Getpid()) {
		if ancestor, _ := pty.Inspect(pid); ancestor.Group == group {
			owner = pid
		}
	}
	return owner
}
