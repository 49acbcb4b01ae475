package cli

import (
	"github.com/spf13/cobra"

	"boringterminal/internal/shell"
)

func integrationCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "shell-integration SHELL",
		Short: "Print the shell integration, for tmux, ssh, sudo and containers",
		Long: `Prints a script that makes bash, zsh or fish mark its prompts and commands and
report its folder. Sessions load it by themselves; other shells need one line at
the end of their rc file:

  eval "$(boringterminal shell-integration bash)"    # ~/.bashrc
  eval "$(boringterminal shell-integration zsh)"     # ~/.zshrc
  boringterminal shell-integration fish | source     # config.fish

The script does not need this program, so on another machine save it in a file
and source that. It is harmless if loaded twice, and in other terminals.`,
		Args:      operands(0, "SHELL"),
		ValidArgs: shell.Integrated,
		RunE: func(_ *cobra.Command, args []string) error {
			script, err := shell.Script(args[0])
			if err != nil {
				return usageError{err}
			}
			return printText(script)
		},
	}
}
