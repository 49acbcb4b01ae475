//go:build !cgo

package main

import "boringterminal/internal/cli"

// Without cgo there is no GLFW: this build is the service and the command line, for servers.
var window cli.Window
