// Boringterminal is a terminal that shows which session needs you. One binary
// is the window, the service that owns the sessions, and the command line.
package main

import (
	"os"

	"boringterminal/internal/cli"
)

func main() { os.Exit(cli.Main(cli.Args(os.Args), window)) }
