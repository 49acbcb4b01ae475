package attach

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"boringterminal/internal/attention"
	"boringterminal/internal/safetext"
	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/uni"
	"boringterminal/internal/wire"
)

// The styles use the terminal's own two colours, so they suit light and dark alike.
var (
	plain    = grid.Style{}
	bold     = grid.Style{Attrs: grid.Bold}
	faint    = grid.Style{Attrs: grid.Faint}
	inverse  = grid.Style{Attrs: grid.Inverse}
	orange   = grid.Style{Fg: grid.Indexed(208)}
	onOrange = grid.Style{Fg: grid.Indexed(16), Bg: orange.Fg}
)

func byUrgency(sessions []wire.Session) []wire.Session {
	return slices.SortedStableFunc(slices.Values(sessions), func(a, b wire.Session) int { return attention.ByUrgency(a.Summary, b.Summary) })
}

func waits(s *wire.Session) bool { return s.Dot() || s.Ring() }

func mark(s *wire.Session) string {
	switch {
	case s.Dot():
		return "●"
	case s.Ring():
		return "○"
	}
	return ""
}

// name puts a session's machine first, where a long title cannot push it out of view.
func name(s *wire.Session) string {
	if s.Host != "" {
		return "[" + s.Host + "] " + s.Title
	}
	return s.Title
}

func why(s *wire.Session) string {
	if text := cmp.Or(s.Reason.Text(), s.Question, s.Link.Error); text != condition(s) {
		return text
	}
	return ""
}

// condition says why a session takes no keys, or how the link stands that it keeps. It is mostly empty.
func condition(s *wire.Session) string {
	switch {
	case s.Link.Name != "":
		return string(s.Link.State)
	case s.Unreachable:
		return "unreachable"
	case s.ExitCode != nil:
		return fmt.Sprint("exit ", *s.ExitCode)
	}
	return ""
}

func status(s *wire.Session, now time.Time) string {
	if since := s.Since(); condition(s) == "" && !since.IsZero() {
		return "waiting " + age(now.Sub(since))
	}
	if condition(s) == "" && s.State == attention.Working && !s.WorkingSince.IsZero() {
		return "working " + age(now.Sub(s.WorkingSince))
	}
	return cmp.Or(condition(s), string(s.State))
}

func age(wait time.Duration) string {
	switch {
	case wait < time.Minute:
		return fmt.Sprintf("%ds", max(wait, 0)/time.Second)
	case wait < time.Hour:
		return fmt.Sprintf("%dm", wait/time.Minute)
	case wait < 24*time.Hour:
		return fmt.Sprintf("%dh", wait/time.Hour)
	}
	return fmt.Sprintf("%dd", wait/(24*time.Hour))
}

// where gives the group, the folder unless the title is that, and the branch.
func where(s *wire.Session, home string) string {
	folder := s.Cwd
	if rest, ok := strings.CutPrefix(folder+"/", home+"/"); ok && home != "" && s.CwdHost == "" && s.Host == "" {
		folder = strings.TrimSuffix("~/"+rest, "/")
	}
	if s.CwdHost != "" && s.CwdHost != s.Host {
		folder = s.CwdHost + ":" + folder
	}
	if folder == s.Title {
		folder = ""
	}
	return join(" · ", s.Group, folder, s.Branch)
}

// join is strings.Join of the words that are not empty.
func join(separator string, words ...string) string {
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), separator)
}

// wrap breaks untrusted text into at most so many lines, at spaces where it can. The last may be too long.
func wrap(text string, cols, limit int) (lines []string) {
	text = strings.TrimSpace(safetext.Disarm(text))
	for text != "" {
		end := len(text)
		if len(lines) < limit-1 {
			end = lineEnd(text, cols)
		}
		lines = append(lines, text[:end])
		text = strings.TrimLeft(text[end:], " ")
	}
	return lines
}

// lineEnd returns the length of text's first line, which has at least one character.
func lineEnd(text string, cols int) int {
	end, space := 0, 0
	for used := 0; end < len(text); {
		size, width := uni.FirstCluster(text[end:])
		if text[end] == ' ' {
			space = end
		}
		used += width
		if used > cols && end > 0 {
			return cmp.Or(space, end)
		}
		end += size
	}
	return end
}
