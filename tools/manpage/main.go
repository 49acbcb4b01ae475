// Manpage prints boringterminal(1), made from the commands' own help. It is a
// separate program so that the formatter is not linked into the terminal.
package main

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/cpuguy83/go-md2man/v2/md2man"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"boringterminal/internal/cli"
)

const closing = `
# EXIT STATUS

0 for success, 1 for a failure or a time-out, 2 for wrong usage. An error is one
line on standard error.

# ENVIRONMENT

**BORINGTERMINAL_DIR**
: A folder for the socket, saved state, log and config file, which makes a separate instance.

**BORINGTERMINAL_SESSION**
: Set in each session to its id.

# FILES

*$XDG_CONFIG_HOME/boringterminal/config*
: The config file. On macOS it is in *~/Library/Application Support/boringterminal*.

*$XDG_STATE_HOME/boringterminal*
: Saved sessions and the log. **boringterminal service status** prints the paths in use.
`

func main() {
	if _, err := os.Stdout.Write(page()); err != nil {
		log.Fatal(err)
	}
}

func page() []byte {
	root := cli.Command(cli.Window{})
	var md strings.Builder
	fmt.Fprintf(&md, "%% BORINGTERMINAL 1 \"\" \"Boring Terminal\" \"User Commands\"\n\n")
	fmt.Fprintf(&md, "# NAME\n\n%s - %s\n\n", root.Name(), strings.ToLower(root.Short))
	fmt.Fprintf(&md, "# SYNOPSIS\n\n%s\n\n%s SUBCOMMAND [ARG...]\n\n# DESCRIPTION\n\n", root.Use, root.Name())
	describe(&md, root)
	md.WriteString("# COMMANDS\n\n")
	subcommands(&md, root)
	return md2man.Render([]byte(md.String() + closing))
}

func subcommands(md *strings.Builder, parent *cobra.Command) {
	for _, cmd := range parent.Commands() {
		if cmd.HasSubCommands() {
			subcommands(md, cmd)
		} else if !cmd.Hidden {
			fmt.Fprintf(md, "### %s\n\n", strings.TrimPrefix(parent.CommandPath()+" "+cmd.Use, cmd.Root().Name()+" "))
			describe(md, cmd)
		}
	}
}

func describe(md *strings.Builder, cmd *cobra.Command) {
	md.WriteString(cmd.Long + "\n\n")
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if f.Shorthand != "" {
			fmt.Fprintf(md, "**-%s**, ", f.Shorthand)
		}
		value, usage := pflag.UnquoteUsage(f)
		fmt.Fprintf(md, "**--%s** %s\n: %s\n\n", f.Name, value, usage)
	})
}
