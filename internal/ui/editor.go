package ui

import (
	"context"
	"slices"

	"boringterminal/internal/disk"
	"boringterminal/internal/wire"
)

// edit runs the configured editor in a new session, which suits one that needs a terminal and one that does not.
func (w *Window) edit(path string, line int, failed func()) {
	anchor := w.current
	w.start(wire.Open{Command: w.config.Editor.Command(path, line), Login: true, Beside: anchor}, func(id wire.ID) {
		w.layout.SetGroup(id, w.layout.GroupName(anchor))
		w.editors = append(w.editors, id)
		w.host.Post(w.closeEditors) // it may have ended already
	}, failed)
}

// closeEditors closes those that have succeeded. One that failed stays, to show why.
func (w *Window) closeEditors() {
	w.editors = slices.DeleteFunc(w.editors, func(id wire.ID) bool {
		s := w.roster.Sessions[id]
		if s != nil && s.ExitCode != nil && *s.ExitCode == 0 {
			w.roster.Request(func(ctx context.Context) error { return w.roster.CloseSession(ctx, id) }, w.report)
		}
		return s == nil || s.ExitCode != nil
	})
}

// editConfig falls back on the usual application, or a bad editor setting could not be mended.
func (w *Window) editConfig() {
	go func() {
		path, err := disk.Do("the config file's folder", w.host.ConfigFile)
		w.host.Post(func() {
			switch {
			case err != nil:
				w.report(err)
			case len(w.config.Editor) == 0:
				w.host.Edit(path)
			default:
				w.edit(path, 1, func() { w.host.Edit(path) })
			}
		})
	}()
}
