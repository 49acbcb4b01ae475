// Package app opens the window: it joins GLFW, the renderer, the desktop and
// the connection to the service to package ui, which makes every decision.
package app

// Options are the window's command-line flags.
type Options struct {
	// Cols and Rows size the terminal area beside the sidebar. Zero picks a default.
	Cols, Rows int
	// Cwd and Command, when either is set, make a new, selected session.
	// Cwd is absolute; an empty Command runs the login shell.
	Cwd     string
	Command []string
}
