package cli

import (
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"boringterminal/internal/disk"
	"boringterminal/internal/wire"
)

// A Window is the part of the program that needs cgo. It is zero in a build without.
type Window struct {
	// Run opens the window and returns once it has closed.
	Run func(WindowOptions) error
	// Probe tries OpenGL, for doctor.
	Probe func() (renderer string, err error)
}

// WindowOptions are the window's flags.
type WindowOptions struct {
	Cols, Rows int // zero if not given
	// Cwd is absolute. If it or Command is set, they describe a new session, which Title names.
	Cwd     string
	Command []string
	Title   string
	// Here is where a launch that asks for no session starts a shell, if there is none. Empty means home.
	Here string
	// NewWindow shows the session in another window, if some are open.
	NewWindow bool
	// Shown, if not nil, is told the new session once a window shows it.
	Shown func(wire.ID)
}

func windowCommand(window Window) *cobra.Command {
	var (
		area                     size
		options                  WindowOptions
		execute, wait, announces bool
	)
	cmd := &cobra.Command{
		Use:   "boringterminal [--size COLSxROWS] [--cwd DIR] [--new-window] [--wait] [-e COMMAND ARG...]",
		Short: "A terminal that shows which session needs you",
		Long: `Opens the window and stays in the foreground until it closes. The window shows
the running sessions, and starts a login shell if there are none. Sessions
outlive it. One process has all the windows: a second launch hands its session to
the first and exits. With --wait it returns when that session's command ends,
with its status, and so can serve as GIT_EDITOR.

The commands drive sessions from scripts, with or without the window. Wherever
one takes an ID, a title that only one session has will do.`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			switch {
			case len(args) > 0 && cmd.ArgsLenAtDash() != 0:
				return unknownCommand(cmd, args[0])
			case len(args) == 0 && execute:
				return usagef("-e needs a command")
			case window.Run == nil:
				return errors.New("this build has no window; use the subcommands, or build with CGO_ENABLED=1")
			}
			if len(args) > 0 || cmd.Flags().Changed("cwd") || options.Title != "" || options.NewWindow || wait {
				if options.Cwd, err = folder(options.Cwd); err != nil {
					return err
				}
			} else {
				options.Here = currentFolder()
			}
			options.Cols, options.Rows, options.Command = area.cols, area.rows, commandLine(args, options.Cwd)
			if wait {
				return launchAndWait(cmd.Context(), options)
			}
			if announces {
				options.Shown = announce
			}
			return window.Run(options)
		},
	}
	cmd.Flags().Var(&area, "size", "the size of the terminal area, beside the sidebar")
	addCwdFlag(cmd, &options.Cwd, "start a new session in `DIR`")
	cmd.Flags().StringVarP(&options.Title, "title", "T", "", "start a new session named `T`")
	cmd.Flags().BoolVarP(&execute, "execute", "e", false, "run the rest of the line in a new session")
	cmd.Flags().BoolVar(&options.NewWindow, "new-window", false, "show a new session in another window")
	cmd.Flags().BoolVar(&wait, "wait", false, "return when the new session's command ends, with its status")
	cmd.Flags().BoolVar(&announces, announceFlag, false, "")
	cmd.Flags().Lookup(announceFlag).Hidden = true
	return cmd
}

// Args returns a process's arguments without the program's name. Callers of
// x-terminal-emulator expect a window of their own, and to be kept until its command ends.
func Args(argv []string) []string {
	if filepath.Base(argv[0]) == "x-terminal-emulator" {
		return append([]string{"--new-window", "--wait"}, argv[1:]...)
	}
	return argv[1:]
}

// withoutSerialNumber drops the argument that the macOS Finder may add to an app's first launch.
func withoutSerialNumber(args []string) []string {
	if len(args) > 0 && strings.HasPrefix(args[0], "-psn_") {
		return args[1:]
	}
	return args
}

// protectCommand puts "--" after the window's -e, so that what follows is never
// taken for flags or for a subcommand.
func protectCommand(args []string) []string {
	for i := 0; i < len(args) && strings.HasPrefix(args[i], "-") && args[i] != "--"; i++ {
		switch args[i] {
		case "--size", "--cwd", "--title", "-T":
			i++ // its value
		case "-e", "--execute":
			if i+1 < len(args) && args[i+1] != "--" {
				return slices.Concat(args[:i+1], []string{"--"}, args[i+1:])
			}
		}
	}
	return args
}

// commandLine returns what -e runs. Callers of x-terminal-emulator pass either a
// program and its arguments or, as xterm also allows, one string for the shell.
func commandLine(args []string, dir string) []string {
	if len(args) != 1 || !strings.ContainsAny(args[0], " \t\n;&|<>$`'\"(*?~") {
		return args
	}
	program := args[0]
	if strings.Contains(program, "/") && !filepath.IsAbs(program) {
		program = filepath.Join(dir, program)
	}
	found, _ := disk.Within(folderPatience, func() bool {
		_, err := exec.LookPath(program)
		return err == nil
	})
	if found {
		return args
	}
	return []string{"/bin/sh", "-c", args[0]}
}
