package cli

import (
	_ "embed"

	"github.com/spf13/cobra"
)

//go:embed guide.md
var guide string

func guideCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "guide",
		Short: "Print a page that teaches an agent to drive other sessions",
		Args:  operands(0),
		RunE:  func(*cobra.Command, []string) error { return printText(guide) },
	}
}
