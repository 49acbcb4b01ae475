// Package app opens the window: it joins GLFW, the renderer, the desktop and
// the connection to the service to package ui, which makes every decision.
package app

import (
	"os"

	"boringterminal/internal/wire"
)

// Options are the window's command-line flags.
type Options struct {
	// Cols and Rows size the terminal area beside the sidebar. Zero means as the last window was.
	Cols, Rows int
	// Cwd and Command, when either is set, make a new, selected session, which Title names.
	// Cwd is absolute; an empty Command runs the login shell.
	Cwd     string
	Command []string
	Title   string
}

// session describes what a launch opens: what was asked for, or a shell if there is nothing else to show.
func (o Options) session() wire.Open {
	open := wire.Open{Command: o.Command, Cwd: o.Cwd, Name: o.Title, IfEmpty: o.Cwd == "" && len(o.Command) == 0}
	if open.Cwd == "" {
		open.Cwd, _ = os.Getwd() // a folder that has been removed leaves it empty, which means home
	}
	return open
}
