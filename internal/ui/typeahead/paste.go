package typeahead

import (
	"slices"
	"strings"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/safetext"
	"boringterminal/internal/ui/clipboard"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/roster"
)

// previewLines of a paste are shown in the question about it.
const previewLines = 6

// PastePrimary is what the middle button does. No key can be bound to it.
const PastePrimary action.ID = "paste-primary"

// Pastes reports whether an action reads the clipboard or the selection.
func Pastes(id action.ID) bool { return id == action.Paste || id == PastePrimary }

// A paste is text on its way to where it was asked for, and the keys typed after it.
type paste struct {
	*queue
	text string
	// modes are the session's when it was last shown.
	modes input.Modes
}

// pasteInto reads the clipboard or the primary selection for a field or a session.
func (r *Router) pasteInto(to Dest, how action.ID) {
	p := paste{queue: r.ahead.Hold(to, time.Now(), roster.Patience), modes: r.modes(to, input.Modes{})}
	answer := func(text string, isPath bool, err error) {
		if !r.ahead.Release(p.queue) {
			return
		}
		r.roster.Notices.Report(err)
		if isPath {
			r.pasteFiles(p, []string{text})
			return
		}
		p.text = text
		r.paste(p)
	}
	r.clipboard.Read(how == PastePrimary, answer)
}

// modes returns a session's, or known if it is not shown.
func (r *Router) modes(to Dest, known input.Modes) input.Modes {
	if p := r.window.Panes(to).Get(to.Session); p != nil && !p.Blank() {
		return p.Modes
	}
	return known
}

// pasteFiles Pastes paths by which the session can read the files.
func (r *Router) pasteFiles(p paste, paths []string) {
	if s := r.roster.Sessions[p.Session]; s != nil && s.Host != "" && len(paths) > 0 {
		r.upload(p, s.Host, paths)
		return
	}
	p.text = quoted(paths)
	r.paste(p)
}

func quoted(paths []string) string {
	var text strings.Builder
	for _, path := range paths {
		text.WriteString(safetext.ShellQuote(path) + " ")
	}
	return text.String()
}

// paste puts text where it was asked for, or nowhere.
func (r *Router) paste(p paste) {
	here := p.Dest == r.Dest()
	switch {
	case p.text == "":
	case p.Field != nil && here:
		p.Field.Insert(strings.TrimRight(p.text, "\r\n"))
	case r.roster.Sessions[p.Session] == nil:
		r.roster.Notices.Notify("Nothing was pasted: its place has closed")
		r.discard(p.Events)
		return
	case !r.reachable(p.Session, true):
		return
	case !input.PasteNeedsConfirming(p.text, r.modes(p.Dest, p.modes)):
		r.roster.Notices.Report(r.window.Panes(p.Dest).AnswerText(p.Session, p.Block, p.text))
	case here && !p.InInbox:
		r.confirmPaste(p)
		return
	default:
		r.roster.Notices.Notify("Nothing was pasted: " + clipboard.CountLines(p.text) + " can only be confirmed in their session")
		r.discard(p.Events)
		return
	}
	r.replay(p.Dest, p.Events)
}

// confirmPaste asks first. What was typed after the paste follows it, or is cancelled with it,
// unless it starts with the answer of someone who knew that the question would come.
func (r *Router) confirmPaste(p paste) {
	first := slices.IndexFunc(p.Events, Event.Types)
	if first < 0 {
		first = len(p.Events)
	}
	r.replay(p.Dest, p.Events[:first]) // the releases of the shortcut's keys
	typed := p.Events[first:]
	answered := len(typed) > 0 &&
		(typed[0].Key.Code == input.KeyEscape || kit.IsEnter(typed[0].Key) && time.Since(p.Since) < Promptly)

	r.window.Present(&overlay.Dialog{
		Title: "Paste " + clipboard.CountLines(breaks.Replace(p.text)) + "?",
		Body:  "This program takes each line break as Enter, so the lines may run at once.",
		Quote: preview(p.text), Verb: "Paste",
		Accept: func() {
			r.window.Present(nil)
			r.roster.Notices.Report(r.window.Panes(p.Dest).AnswerText(p.Session, p.Block, p.text))
			if !answered {
				r.replay(p.Dest, typed)
			}
		},
	})
	if answered {
		r.retype(typed)
	}
}

var breaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func preview(text string) (lines []string) {
	for line := range strings.Lines(breaks.Replace(text)) {
		if len(lines) == previewLines {
			return append(lines, "…")
		}
		lines = append(lines, safetext.Cut(kit.Safe(strings.TrimSuffix(line[:min(len(line), 1024)], "\n")), 100))
	}
	return lines
}

// Paste reads the clipboard, or the primary selection, for wherever the keyboard is.
func (r *Router) Paste(how action.ID) {
	if to := r.Dest(); to != (Dest{}) && !to.Overlay {
		r.pasteInto(to, how)
	}
}

// Drop pastes the paths of files wherever the keyboard is.
func (r *Router) Drop(paths []string) {
	to := r.Dest()
	if r.ahead.Of(to) != nil {
		r.roster.Notices.Notify("Nothing was pasted: the session is still waiting for something else")
		return
	}
	r.pasteFiles(paste{queue: &queue{Dest: to}}, paths)
}
