// Package app is the process that has the windows: it joins them, the fonts, the config, the
// desktop and the connection to the service to package ui, which makes every decision.
package app

import "boringterminal/internal/wire"

// Options are the window's command-line flags.
type Options struct {
	// Cols and Rows size the terminal area beside the sidebar. Zero means as the last window was.
	Cols, Rows int
	// Cwd and Command, when either is set, make a new, selected session, which Title names.
	// Cwd is absolute; an empty Command runs the login shell.
	Cwd     string
	Command []string
	Title   string
	// Here is where a launch that asks for no session starts a shell, if there is none. Empty means home.
	Here string
	// NewWindow shows a new session in a window of its own, if there are windows already.
	NewWindow bool
	// Shown, if not nil, is told the new session once a window shows it.
	Shown func(wire.ID)
}

// session describes what a launch opens: what was asked for, or a shell if there is nothing else to show.
func (o Options) session() wire.Open {
	open := wire.Open{Command: o.Command, Cwd: o.Cwd, Name: o.Title, IfEmpty: o.Cwd == "" && len(o.Command) == 0 && !o.NewWindow}
	if open.Cwd == "" {
		open.Cwd = o.Here
	}
	return open
}

// launch opens a session in each folder that macOS launched the app with, and then [Options.session].
// A folder that cannot be used is only reported, so that the window still opens.
func (o Options) launch(folders []string, open func(wire.Open) error, report func(error)) error {
	for _, dir := range folders {
		if err := open(wire.Open{Cwd: dir}); err != nil {
			report(err)
		}
	}
	return open(o.session())
}
