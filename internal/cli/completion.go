package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"boringterminal/internal/safetext"
	"boringterminal/internal/wire"
)

func completionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "completion SHELL",
		Short: "Print the completion script for bash, zsh or fish",
		Long: `Prints a script that completes commands, flags and session ids. The packages
install these already. To load one yourself:

    source <(boringterminal completion bash)
    source <(boringterminal completion zsh)
    boringterminal completion fish | source`,
		Args:      operands(0, "SHELL"),
		ValidArgs: []cobra.Completion{"bash", "zsh", "fish"},
		RunE: func(cmd *cobra.Command, args []string) error {
			switch args[0] {
			case "bash":
				return cmd.Root().GenBashCompletionV2(os.Stdout, true)
			case "zsh":
				return cmd.Root().GenZshCompletion(os.Stdout)
			case "fish":
				return cmd.Root().GenFishCompletion(os.Stdout, true)
			}
			return usagef("unknown shell %q: use bash, zsh or fish", args[0])
		},
	}
}

// completeFirstSession is completeSession for the first operand only.
func completeFirstSession(cmd *cobra.Command, args []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return completeSession(cmd, args, prefix)
}

// completeSession offers session ids, described by their titles.
func completeSession(cmd *cobra.Command, _ []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
	all, _ := sessions(cmd.Context()) // there is nowhere to report a failure
	var offers []cobra.Completion
	for _, s := range all {
		if id := fmt.Sprint(s.ID); strings.HasPrefix(id, prefix) {
			offers = append(offers, cobra.CompletionWithDesc(id, describeForShell(s.Title)))
		}
	}
	return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

// completeName offers the names that the sessions have for something, but none that a completion script might expand.
func completeName(nameOf func(wire.Session) string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, prefix string) (offers []cobra.Completion, _ cobra.ShellCompDirective) {
		all, _ := sessions(cmd.Context()) // there is nowhere to report a failure
		for _, s := range all {
			name := nameOf(s)
			if name != "" && name == describeForShell(name) && strings.HasPrefix(name, prefix) && !slices.Contains(offers, name) {
				offers = append(offers, name)
			}
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}
}

// describeForShell makes a title safe for a completion script. Programs choose
// titles, and some versions of those scripts expand what they are given.
func describeForShell(title string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("$`\\\"'(){}<>!", r) {
			return '_'
		}
		return r
	}, safetext.Cut(safetext.Disarm(title), maxColumn))
}

func completeFlag[T ~string](cmd *cobra.Command, flag string, values ...T) {
	var offers []cobra.Completion
	for _, value := range values {
		offers = append(offers, string(value))
	}
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(offers, cobra.ShellCompDirectiveNoFileComp))
}
