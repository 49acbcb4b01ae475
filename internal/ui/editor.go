package ui

import (
	"context"
	"slices"

	"boringterminal/internal/disk"
	"boringterminal/internal/wire"
)

// runEditor runs the configured one in a new session, which suits one that needs a terminal and one that does not.
func (w *Window) runEditor(path string, line int, failed func()) {
	open := w.near(w.selection.current)
	open.Command, open.Login = w.all.settings.Editor.Command(path, line), true
	w.start(open, func(id wire.ID) {
		w.all.editors = append(w.all.editors, id)
		w.all.closeEditors() // it may have ended already
	}, failed)
}

// closeEditors closes those that have succeeded. One that failed stays, to show why.
func (ws *Windows) closeEditors() {
	ws.editors = slices.DeleteFunc(ws.editors, func(id wire.ID) bool {
		s := ws.roster.Sessions[id]
		if s != nil && s.ExitCode != nil && *s.ExitCode == 0 {
			ws.roster.Request(func(ctx context.Context) error { return ws.roster.CloseSession(ctx, id) }, ws.report)
		}
		return s == nil || s.ExitCode != nil
	})
}

// editConfig falls back on the usual application, or a bad editor setting could not be mended.
func (w *Window) editConfig() {
	go func() {
		path, err := disk.Do("the config file's folder", w.all.host.ConfigFile)
		w.all.host.Post(func() {
			switch {
			case err != nil:
				w.all.report(err)
			case len(w.all.settings.Editor) == 0:
				w.all.host.Edit(path)
			default:
				w.runEditor(path, 1, func() { w.all.host.Edit(path) })
			}
		})
	}()
}
