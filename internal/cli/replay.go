package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"boringterminal/internal/config"
	"boringterminal/internal/paths"
	"boringterminal/internal/safetext"
	"boringterminal/internal/session"
	"boringterminal/internal/vt/graphics"
)

// replayMemory has the collector work harder, rather than let the heap double,
// when a recording fills the image quota.
const replayMemory = graphics.Quota + 48<<20

func replayCommand() *cobra.Command {
	area := size{80, 24}
	cmd := &cobra.Command{
		Use:   "replay [--size COLSxROWS] [--json] [FILE]",
		Short: "Show what recorded output does to a terminal",
		Long: `Runs recorded output, from FILE or standard input, through the real terminal and
attention code, unfocused, and prints the screen and the state. There is no pty,
window or service, and the recording cannot make it read any file.`,
		Args:              operands(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
	}
	cmd.Flags().Var(&area, "size", "the size of the screen")
	asJSON := cmd.Flags().Bool("json", false, "print the history, cursor, replies, links and records too")
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		recording, name := os.Stdin, "standard input"
		if len(args) > 0 && args[0] != "-" {
			name = args[0]
			if recording, err = os.Open(name); err != nil {
				return unreadable(name, err)
			}
			defer recording.Close()
		}
		debug.SetMemoryLimit(replayMemory)
		result, err := session.Replay(recording, area.cols, area.rows, replayConfig())
		switch {
		case err != nil:
			return unreadable(name, err)
		case *asJSON:
			return printReplayJSON(result)
		}
		return printText(describeReplay(result))
	}
	return cmd
}

func unreadable(name string, err error) error {
	return fmt.Errorf("cannot read %s: %w; give a file of recorded output", name, paths.Cause(err))
}

// replayConfig returns the user's settings, some of which change what a terminal does.
// The window and doctor report their problems.
func replayConfig() config.Config {
	dirs, err := paths.Find()
	if err != nil {
		return config.Default()
	}
	cfg, _ := config.Load(dirs.ConfigFile())
	return cfg
}

// printReplayJSON is printJSON that encodes the history a row at a time. In one piece it
// would take several times the memory that the terminal did.
func printReplayJSON(result session.ReplayResult) error {
	out := bufio.NewWriter(os.Stdout) // it keeps its first error for Flush
	var piece bytes.Buffer
	encoder := json.NewEncoder(&piece)
	encoder.SetEscapeHTML(false)
	history := result.History
	result.History = nil
	if err := encoder.Encode(result); err != nil {
		return err
	}
	_, _ = out.Write(bytes.TrimSuffix(piece.Bytes(), []byte("}\n")))
	_, _ = out.WriteString(`,"history":[`)
	for i, row := range history {
		piece.Reset()
		if i > 0 {
			piece.WriteByte(',')
		}
		if err := encoder.Encode(row); err != nil {
			return err
		}
		_, _ = out.Write(bytes.TrimSuffix(piece.Bytes(), []byte("\n")))
	}
	_, _ = out.WriteString("]}\n")
	return out.Flush()
}

func describeReplay(r session.ReplayResult) string {
	var out strings.Builder
	if screen := strings.TrimRight(strings.Join(r.Screen, "\n"), "\n"); screen != "" {
		out.WriteString(screen + "\n\n")
	}
	field := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&out, "%s: %s\n", name, safetext.Escape(value))
		}
	}
	field("state", string(r.State))
	field("reason", string(r.Reason.Source))
	field("message", r.Reason.Message)
	field("title", r.Title)
	field("cwd", r.Cwd)
	return out.String()
}
