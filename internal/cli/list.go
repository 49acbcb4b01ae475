package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"boringterminal/internal/paths"
	"boringterminal/internal/safetext"
	"boringterminal/internal/vt/uni"
	"boringterminal/internal/wire"
)

func listCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list [--json]",
		Short: "List the sessions",
		Long:  "Lists the sessions in sidebar order. The list is empty when no service runs.",
		Args:  operands(0),
	}
	asJSON := cmd.Flags().Bool("json", false, "print an array with every field")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		all, err := sessions(cmd.Context())
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(all)
		case len(all) == 0:
			return nil
		}
		return printText(sessionTable(all))
	}
	return cmd
}

// maxColumn keeps one long title or message from pushing the table off the screen.
const maxColumn = 60

func sessionTable(all []wire.Session) string {
	home := paths.Home()
	rows := [][]string{{"ID", "STATE", "TITLE", "FOLDER", "REASON"}}
	for _, s := range all {
		rows = append(rows, []string{fmt.Sprint(s.ID), stateCell(s), s.Title, folderCell(s, home), reasonCell(s)})
	}
	return table(rows)
}

func stateCell(s wire.Session) string {
	var note string
	switch {
	case s.Unreachable:
		note = "unreachable"
	case s.Link.Name != "":
		note = string(s.Link.State)
	case s.ExitCode != nil:
		note = fmt.Sprint(*s.ExitCode)
	case s.Blocked:
		note = "blocked"
	case s.Resumable:
		note = "resumable"
	default:
		return string(s.State)
	}
	return fmt.Sprintf("%s (%s)", s.State, note)
}

// folderCell writes a folder of another machine as scp does.
func folderCell(s wire.Session, home string) string {
	if s.CwdHost != "" {
		return s.CwdHost + ":" + s.Cwd
	}
	return shortFolder(s.Cwd, home)
}

// reasonCell shortens a long command, so that the table does not cut off how it ended.
func reasonCell(s wire.Session) string {
	if command, outcome, ok := s.Reason.Outcome(); ok {
		end := ": " + safetext.Escape(outcome)
		return safetext.Cut(safetext.Escape(command), maxColumn-len(end)) + end
	}
	return safetext.Escape(s.Reason.Text())
}

// shortFolder writes home as ~.
func shortFolder(dir, home string) string {
	if home != "" && strings.HasPrefix(dir+"/", home+"/") {
		return "~" + dir[len(home):]
	}
	return dir
}

// table escapes and aligns cells. text/tabwriter would count a wide character as one column.
func table(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i := range row {
			row[i] = safetext.Cut(safetext.Escape(row[i]), maxColumn)
			widths[i] = max(widths[i], uni.StringWidth(row[i]))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			line += cell + strings.Repeat(" ", widths[i]-uni.StringWidth(cell)+2)
		}
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return out.String()
}
