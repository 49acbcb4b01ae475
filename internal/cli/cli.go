// Package cli is the command line: the window's flags, and the subcommands by
// which scripts drive sessions. docs/scripting.md is its reference.
package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"boringterminal/internal/disk"
	"boringterminal/internal/safetext"
	"boringterminal/internal/service"
	"boringterminal/internal/version"
)

// The exit statuses.
const (
	exitOK      = 0
	exitFailure = 1
	exitUsage   = 2
)

// Main runs a command line, given without the program's name, and returns the
// exit status. It runs the window on the calling goroutine.
func Main(args []string, window Window) int {
	disk.Isolate(service.WorkerArgs()...) // a thread that is stuck on a dead mount would keep this process from ending
	root := Command(window)
	root.SetArgs(protectCommand(withoutSerialNumber(args)))
	// Whatever cobra rejects before it gets this far is wrong usage.
	parsed := false
	root.PersistentPreRun = func(*cobra.Command, []string) { parsed = true }

	cmd, err := root.ExecuteC()
	var status exitStatus
	switch {
	case err == nil:
		return exitOK
	case errors.As(err, &status):
		return int(status)
	case !parsed || errors.As(err, new(usageError)):
		warn(fmt.Sprintf("%v; see '%s --help'", err, cmd.CommandPath()))
		return exitUsage
	}
	warn(err.Error())
	return exitFailure
}

// Command returns the tree of commands, from which the manual page is made too.
func Command(window Window) *cobra.Command {
	cobra.EnableCommandSorting = false
	root := windowCommand(window)
	root.Version = version.String()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	root.AddCommand(
		openCommand(), listCommand(), getCommand(), sendCommand(), waitCommand(), eventsCommand(),
		focusCommand(), attachCommand(), closeCommand(), reopenCommand(), renameCommand(), statusCommand(),
		integrationCommand(), resumeWithCommand(), resumeCommand(), guideCommand(), replayCommand(),
		serviceCommand(), hostCommand(), themesCommand(), doctorCommand(window), completionCommand(),
	)
	for _, cmd := range append(root.Commands(), root) {
		cmd.DisableFlagsInUseLine = true
	}
	return root
}

// An exitStatus ends the program with that status, and says nothing.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// A usageError is the caller's mistake, as opposed to a failure.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// warn writes one line to standard error. It may quote a title or a path, so it is escaped.
func warn(message string) { fmt.Fprintln(os.Stderr, "boringterminal:", safetext.Escape(message)) }

// operands accepts the named operands, and then up to optional more.
func operands(optional int, required ...string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) < len(required) {
			return fmt.Errorf("%s is missing", required[len(args)])
		}
		if most := len(required) + optional; len(args) > most {
			return fmt.Errorf("unexpected argument %q", args[most])
		}
		return nil
	}
}

func unknownCommand(cmd *cobra.Command, name string) error {
	cmd.SuggestionsMinimumDistance = 2
	if near := cmd.SuggestionsFor(name); len(near) > 0 {
		return usagef("unknown command %q, perhaps %q", name, near[0])
	}
	return usagef("unknown command %q", name)
}

// printJSON writes v to standard output as one line.
func printJSON[T any](v T) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

func printText(text string) error {
	_, err := io.WriteString(os.Stdout, text)
	return err
}
