package cli

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"boringterminal/internal/config"
	"boringterminal/internal/paths"
	"boringterminal/internal/safetext"
)

func themesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "themes [--json]",
		Short: "List the themes that the config can name",
		Long: `Lists our own themes, those in the folder "themes" beside the config file, and those
installed for Ghostty, kitty and Alacritty. Choose one with "theme = NAME".`,
		Args: operands(0),
	}
	asJSON := cmd.Flags().Bool("json", false, "print an array of objects with name, dark and path")
	cmd.RunE = func(*cobra.Command, []string) error {
		dirs, err := paths.Find()
		if err != nil {
			return err
		}
		themes, err := config.Themes(dirs.ConfigFile())
		if *asJSON {
			return cmp.Or(printJSON(themes), err)
		}
		return cmp.Or(printText(describeThemes(themes)), err)
	}
	return cmd
}

func describeThemes(themes []config.ThemeInfo) string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, t := range themes {
		kind := config.Light
		if t.Dark {
			kind = config.Dark
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", safetext.Escape(t.Name), kind, safetext.Escape(cmp.Or(t.Path, "built in")))
	}
	_ = table.Flush() // a Builder cannot fail
	return out.String()
}
