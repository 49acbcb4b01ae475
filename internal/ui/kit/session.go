package kit

import (
	"strconv"
	"strings"

	"boringterminal/internal/osc7501"
	"boringterminal/internal/safetext"
	"boringterminal/internal/wire"
)

// maxLabel is more columns than any label has room for. Cutting first bounds
// the work that a program's long text can cause.
const maxLabel = 240

// Safe returns a program's text as one harmless line of bounded length.
func Safe(text string) string { return safetext.Cut(safetext.Disarm(text), maxLabel) }

// MarkOf returns the mark that a session shows.
func MarkOf(s *wire.Session) Mark {
	switch {
	case s.Dot():
		return Dot
	case s.Ring():
		return Ring
	}
	return NoMark
}

// Exit says how a session's process ended, or is "" while it runs.
func Exit(s *wire.Session) string {
	if s.ExitCode == nil {
		return ""
	}
	return "exit " + strconv.Itoa(*s.ExitCode)
}

// Why says what a session with a dot or a ring is waiting for, unless Exit says as much.
func Why(s *wire.Session) string {
	if s.Dot() && s.Reason.Text() != Exit(s) {
		return Safe(s.Reason.Text())
	}
	if !s.Ring() {
		return ""
	}
	for _, r := range s.Records {
		if r.State == osc7501.Blocked && r.Msg != "" {
			return Safe(r.Msg)
		}
	}
	return "Waiting for you"
}

// Folder returns a session's folder, with ~ for home unless that is the whole title too.
func Folder(s *wire.Session, home string) string {
	if rest, ok := strings.CutPrefix(s.Cwd, home); ok && len(home) > 1 && (rest == "" && s.Title != "~" || strings.HasPrefix(rest, "/")) {
		return Safe("~" + rest)
	}
	return Safe(s.Cwd)
}

// Context returns a session's folder and branch, as far as fits allows. The running command comes
// first if the title is a prompt's, such as "me@host: ~/app": those make all rows in a project alike.
func Context(s *wire.Session, home string, fits func(string) bool) string {
	folder, command := Folder(s, home), ""
	// Some shells put the command line in the title just before they run it.
	if first, _, _ := strings.Cut(s.Title, " "); s.PromptTitle && first != s.Command {
		command = Safe(s.Command) + " · "
	}
	return command + Where(folder, Safe(s.Branch), func(text string) bool { return fits(command + text) })
}

// Where joins a folder and a branch, dropping the folder's leading parts until fits accepts the result.
func Where(folder, branch string, fits func(string) bool) string {
	if branch != "" {
		branch = " · " + branch
	}
	text := folder + branch
	for !fits(text) {
		_, rest, found := strings.Cut(strings.TrimPrefix(folder, "/"), "/")
		if !found {
			return folder + branch
		}
		folder, text = rest, "…/"+rest+branch
	}
	return text
}
