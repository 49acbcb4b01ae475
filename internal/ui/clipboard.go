package ui

import (
	"fmt"
	"strings"

	"boringterminal/internal/input"
	"boringterminal/internal/safetext"
	"boringterminal/internal/ui/kit"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// previewLines of a paste are shown in the question about it.
const previewLines = 6

// copySelection leaves the clipboard alone if nothing is selected.
func (w *Window) copySelection(id wire.ID, primary bool) {
	w.ask(id, view.SelectedText, func(text string) {
		if text != "" {
			w.report(w.host.Copy(text, primary))
		}
	})
}

func (w *Window) copyLastOutput(id wire.ID) {
	w.ask(id, view.LastOutput, func(text string) {
		if text == "" {
			w.Notify("No command's output to copy")
			return
		}
		if err := w.host.Copy(text, false); err != nil {
			w.report(err)
			return
		}
		w.Notify("Copied " + countLines(text))
	})
}

func countLines(text string) string {
	if n := strings.Count(strings.TrimSuffix(text, "\n"), "\n"); n > 0 {
		return fmt.Sprintf("%d lines", n+1)
	}
	return "1 line"
}

func (w *Window) pasteFrom(primary bool) {
	id := w.current
	w.keyboard.awaited++
	w.host.Clipboard(primary, func(text string, isPath bool, err error) {
		w.keyboard.awaited--
		w.report(err)
		if isPath {
			text = safetext.ShellQuote(text) + " "
		}
		w.paste(id, text)
		w.releaseKeys()
	})
}

// Drop pastes the paths of dropped files, quoted, in the pane under the pointer.
func (w *Window) Drop(paths []string) {
	if p := w.paneAt(w.mouse.at); p != nil && w.modal == nil {
		w.enter(p)
	}
	var text strings.Builder
	for _, path := range paths {
		text.WriteString(safetext.ShellQuote(path) + " ")
	}
	w.paste(w.current, text.String())
}

// paste puts text in the field that has the keyboard, or else in a session that is still shown.
func (w *Window) paste(id wire.ID, text string) {
	if f := w.field(); f != nil {
		f.Insert(strings.TrimRight(text, "\r\n"))
		w.followQuery()
		return
	}
	p := w.pane(id)
	if p == nil || text == "" || w.modal != nil {
		return
	}
	send := func() { w.report(w.service.Paste(id, text)) }
	if !input.PasteNeedsConfirming(text, p.Modes) {
		send()
		return
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	var preview []string
	for line := range strings.Lines(text) {
		if len(preview) == previewLines {
			preview = append(preview, "…")
			break
		}
		preview = append(preview, safetext.Cut(kit.Safe(strings.TrimSuffix(line[:min(len(line), 1024)], "\n")), 100))
	}
	w.present(&overlay.Dialog{
		Title: "Paste " + countLines(text) + "?",
		Body:  "This program takes each line break as Enter, so the lines may run at once.",
		Quote: preview, Verb: "Paste", Accept: send,
	})
}
