package ui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/safetext"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/roster"
	"boringterminal/internal/ui/typeahead"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// previewLines of a paste are shown in the question about it.
const previewLines = 6

// pastePrimary is what the middle button does. No key can be bound to it.
const pastePrimary action.ID = "paste-primary"

func pastes(id action.ID) bool { return id == action.Paste || id == pastePrimary }

// copies makes a paste straight after a copy find the new text, which has to come from the service.
type copies struct {
	awaited int
	then    []func()
}

// after runs f once no copy is awaited.
func (c *copies) after(f func()) {
	if c.awaited == 0 {
		f()
		return
	}
	c.then = append(c.then, f)
}

func (c *copies) done() {
	c.awaited--
	waiting := c.then
	c.then = nil
	for _, f := range waiting {
		c.after(f)
	}
}

// fetch has a session's view answer with text, for put to copy.
func (w *Window) fetch(id wire.ID, op view.Op, put func(string)) {
	w.all.copies.awaited++
	w.roster.Text(w.stage.Viewer, id, op, func(text string, err error) {
		defer w.all.copies.done()
		if err != nil {
			w.all.report(err)
			return
		}
		put(text)
	})
}

// copySelection leaves the clipboard alone if nothing is selected.
func (w *Window) copySelection(id wire.ID, primary bool) {
	w.fetch(id, view.SelectedText, func(text string) {
		if text != "" {
			w.all.report(w.all.host.Copy(text, primary))
		}
	})
}

// selected follows the end of a selection with the mouse.
func (w *Window) selected(id wire.ID) {
	if w.all.system == action.Linux {
		w.copySelection(id, true)
	}
	if w.all.settings.CopyOnSelect {
		w.copySelection(id, false)
	}
}

func (w *Window) copyLastOutput(id wire.ID) {
	w.fetch(id, view.LastOutputState, func(answer string) {
		text, cut := view.ParseOutput(answer)
		if text != "" {
			if err := w.all.host.Copy(text, false); err != nil {
				w.all.report(err)
				return
			}
		}
		switch {
		case text == "" && cut:
			w.all.Notify("Nothing was copied: the last output has scrolled away")
		case text == "":
			w.all.Notify("No command's output to copy")
		case cut:
			w.all.Notify("Copied only the last " + countLines(text) + ": the start has scrolled away")
		default:
			w.all.Notify("Copied " + countLines(text))
		}
	})
}

func countLines(text string) string {
	if n := strings.Count(strings.TrimSuffix(text, "\n"), "\n"); n > 0 {
		return fmt.Sprintf("%d lines", n+1)
	}
	return "1 line"
}

// A paste is text on its way to where it was asked for, and the keys typed after it.
type paste struct {
	*typeahead.Queue
	text string
	// modes are the session's when it was last shown.
	modes input.Modes
}

// pasteInto reads the clipboard or the primary selection for a field or a session.
func (w *Window) pasteInto(to typeahead.Dest, how action.ID) {
	p := paste{Queue: w.keyboard.ahead.Hold(to, time.Now(), roster.Patience), modes: w.modes(to, input.Modes{})}
	answer := func(text string, isPath bool, err error) {
		if !w.keyboard.ahead.Release(p.Queue) {
			return
		}
		w.all.report(err)
		if isPath {
			w.pasteFiles(p, []string{text})
			return
		}
		p.text = text
		w.paste(p)
	}
	w.all.copies.after(func() { w.all.host.Clipboard(how == pastePrimary, answer) })
}

// modes returns a session's, or known if it is not shown.
func (w *Window) modes(to typeahead.Dest, known input.Modes) input.Modes {
	if p := w.panesFor(to).Get(to.Session); p != nil && !p.Blank() {
		return p.Modes
	}
	return known
}

// Drop pastes the paths of dropped files, quoted, in the pane under the pointer.
func (w *Window) Drop(paths []string) {
	if p := w.stage.At(w.mouse.at); p != nil && w.modal == nil {
		w.enter(p)
	}
	to := w.dest()
	if w.keyboard.ahead.Of(to) != nil {
		w.all.Notify("Nothing was pasted: the session is still waiting for something else")
		return
	}
	w.pasteFiles(paste{Queue: &typeahead.Queue{Dest: to}}, paths)
}

// pasteFiles pastes paths by which the session can read the files.
func (w *Window) pasteFiles(p paste, paths []string) {
	if s := w.roster.Sessions[p.Session]; s != nil && s.Host != "" && len(paths) > 0 {
		w.upload(p, s.Host, paths)
		return
	}
	p.text = quoted(paths)
	w.paste(p)
}

func quoted(paths []string) string {
	var text strings.Builder
	for _, path := range paths {
		text.WriteString(safetext.ShellQuote(path) + " ")
	}
	return text.String()
}

// paste puts text where it was asked for, or nowhere.
func (w *Window) paste(p paste) {
	here := p.Dest == w.dest()
	switch {
	case p.text == "":
	case p.Field != nil && here:
		p.Field.Insert(strings.TrimRight(p.text, "\r\n"))
		w.search.FollowQuery()
	case w.roster.Sessions[p.Session] == nil:
		w.all.Notify("Nothing was pasted: its place has closed")
		w.discard(p.Events)
		return
	case !w.reachable(p.Session, true):
		return
	case !input.PasteNeedsConfirming(p.text, w.modes(p.Dest, p.modes)):
		w.all.report(w.panesFor(p.Dest).AnswerText(p.Session, p.Block, p.text))
	case here && !p.InInbox:
		w.confirmPaste(p)
		return
	default:
		w.all.Notify("Nothing was pasted: " + countLines(p.text) + " can only be confirmed in their session")
		w.discard(p.Events)
		return
	}
	w.replay(p.Dest, p.Events)
}

// confirmPaste asks first. What was typed after the paste follows it, or is cancelled with it,
// unless it starts with the answer of someone who knew that the question would come.
func (w *Window) confirmPaste(p paste) {
	first := slices.IndexFunc(p.Events, typeahead.Event.Types)
	if first < 0 {
		first = len(p.Events)
	}
	w.replay(p.Dest, p.Events[:first]) // the releases of the shortcut's keys
	typed := p.Events[first:]
	answered := len(typed) > 0 &&
		(typed[0].Key.Code == input.KeyEscape || kit.IsEnter(typed[0].Key) && time.Now().Sub(p.Since) < promptly)

	w.present(&overlay.Dialog{
		Title: "Paste " + countLines(breaks.Replace(p.text)) + "?",
		Body:  "This program takes each line break as Enter, so the lines may run at once.",
		Quote: preview(p.text), Verb: "Paste",
		Accept: func() {
			w.present(nil)
			w.all.report(w.panesFor(p.Dest).AnswerText(p.Session, p.Block, p.text))
			if !answered {
				w.replay(p.Dest, typed)
			}
		},
	})
	if answered {
		w.retype(typed)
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
