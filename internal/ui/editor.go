package ui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"boringterminal/internal/config"
	"boringterminal/internal/disk"
	"boringterminal/internal/wire"
)

// hostsEditor serves on a host when none is configured, since no usual application can open a file there.
var hostsEditor = config.Editor{"sh", "-c", `exec ${VISUAL:-${EDITOR:-vi}} "+$1" "$2"`, "sh", "{line}", "{file}"}

// runEditor runs the editor in a new session, which suits one that needs a terminal and one that does not.
func (w *Window) runEditor(open wire.Open, path string, line int, failed func()) {
	editor := w.all.settings.Editor
	if len(editor) == 0 {
		editor = hostsEditor
	}
	open.Command, open.Login = editor.Command(path, max(line, 1)), true
	w.start(open, w.all.closeOnSuccess, failed)
}

// closeOnSuccess is for a session that runs one tool. If that fails it stays, to show why.
func (ws *Windows) closeOnSuccess(id wire.ID) {
	ws.tools = append(ws.tools, id)
	ws.closeTools() // it may have ended already
}

func (ws *Windows) closeTools() {
	ws.tools = slices.DeleteFunc(ws.tools, func(id wire.ID) bool {
		s := ws.roster.Sessions[id]
		if s != nil && s.ExitCode != nil && *s.ExitCode == 0 {
			ws.roster.Request(func(ctx context.Context) error { return ws.roster.CloseSession(ctx, id) }, ws.report)
		}
		return s == nil || s.ExitCode != nil
	})
}

// editHere opens a file of this machine's once prepare, which may wait, has made it.
// It falls back on the usual application, or a bad editor setting could not be mended.
func (w *Window) editHere(prepare func(context.Context) (path string, line int, err error)) {
	var path string
	var line int
	w.roster.Request(func(ctx context.Context) (err error) {
		path, line, err = prepare(ctx)
		return err
	}, func(err error) {
		switch {
		case err != nil:
			w.all.report(err)
		case len(w.all.settings.Editor) == 0:
			w.all.host.Edit(path)
		default:
			w.runEditor(w.nearHere(), path, line, func() { w.all.host.Edit(path) })
		}
	})
}

func (w *Window) editConfig() {
	w.editHere(func(context.Context) (string, int, error) {
		path, err := disk.Do("the config file's folder", w.all.host.ConfigFile)
		return path, 1, err
	})
}

// editScrollback opens a copy of a session's history and screen, at its end.
func (w *Window) editScrollback(id wire.ID) {
	w.editHere(func(ctx context.Context) (string, int, error) {
		text, err := w.roster.Read(ctx, id, wire.Get{History: true})
		if err != nil {
			return "", 0, err
		}
		text = strings.TrimRight(text, "\n") + "\n"
		path, err := w.all.host.WriteTemp(fmt.Sprintf("session-%d.txt", id), text)
		return path, strings.Count(text, "\n"), err
	})
}
