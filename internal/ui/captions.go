package ui

import (
	"fmt"

	"boringterminal/internal/action"
	"boringterminal/internal/kit"
	"boringterminal/internal/ui/roster"
	"boringterminal/internal/wire"
)

const copyModeCaption = "Copy mode · v selects · y copies · / finds · Esc leaves"

// caption returns what a pane says in its corner.
func caption(r *roster.Roster, keys *action.Keymap, s *wire.Session) string {
	switch split := r.Layout.SplitOf(s.ID); {
	case s.Unreachable:
		return kit.Safe(s.Host) + " is unreachable · keys are not sent"
	case s.Guarding:
		return "A question came up as you typed · keys are held until you pause"
	case s.Held > 0:
		return hint(keys, "Your typing was kept from the question", action.PasteHeld, "pastes it")
	case s.Resumable:
		return resumeHint(r, keys)
	case s.ExitCode != nil:
		return fmt.Sprintf("Exited with code %d · Enter starts a shell · Ctrl+D closes", *s.ExitCode)
	case split != nil && split.Zoomed:
		return "Zoomed"
	}
	return ""
}

func resumeHint(r *roster.Roster, keys *action.Keymap) string {
	text := hint(keys, "Restored", action.Resume, "resumes")
	if n := len(r.Resumable()); n > 1 {
		return hint(keys, text, action.ResumeAll, fmt.Sprint("all ", n))
	}
	return text
}

// hint adds an action's shortcut, if it has one, to a statement.
func hint(keys *action.Keymap, statement string, id action.ID, does string) string {
	if chord := keys.Display(id); chord != "" {
		return statement + " · " + chord + " " + does
	}
	return statement
}
