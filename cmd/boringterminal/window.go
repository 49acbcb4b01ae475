//go:build cgo

package main

import (
	"boringterminal/internal/app"
	"boringterminal/internal/cli"
)

var window = cli.Window{Run: runWindow, Probe: app.Probe}

func runWindow(o cli.WindowOptions) error {
	return app.Run(app.Options(o))
}
