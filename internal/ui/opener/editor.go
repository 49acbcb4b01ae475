package opener

import (
	"context"
	"fmt"
	"strings"

	"boringterminal/internal/config"
	"boringterminal/internal/disk"
	"boringterminal/internal/wire"
)

// hostsEditor serves on a host when none is configured, since no usual application can open a file there.
var hostsEditor = config.Editor{"sh", "-c", `exec ${VISUAL:-${EDITOR:-vi}} "+$1" "$2"`, "sh", "{line}", "{file}"}

// runEditor runs the editor in a new session, which suits one that needs a terminal and one that does not.
func (o *Opener) runEditor(open wire.Open, path string, line int, failed func()) {
	editor := o.config.Editor
	if len(editor) == 0 {
		editor = hostsEditor
	}
	open.Command, open.Login = editor.Command(path, max(line, 1)), true
	o.window.Start(open, o.roster.CloseOnSuccess, failed)
}

// editHere opens a file of this machine's once prepare, which may wait, has made it.
// It falls back on the usual application, or a bad editor setting could not be mended.
func (o *Opener) editHere(prepare func(context.Context) (path string, line int, err error)) {
	var path string
	var line int
	o.roster.Request(func(ctx context.Context) (err error) {
		path, line, err = prepare(ctx)
		return err
	}, func(err error) {
		switch {
		case err != nil:
			o.roster.Notices.Report(err)
		case len(o.config.Editor) == 0:
			o.system.Edit(path)
		default:
			o.runEditor(o.nearHere(), path, line, func() { o.system.Edit(path) })
		}
	})
}

// EditConfig opens the config file, writing a starter if there is none.
func (o *Opener) EditConfig() {
	o.editHere(func(context.Context) (string, int, error) {
		path, err := disk.Do("the config file's folder", o.system.ConfigFile)
		return path, 1, err
	})
}

// EditScrollback opens a copy of a session's history and screen, at its end.
func (o *Opener) EditScrollback(id wire.ID) {
	o.editHere(func(ctx context.Context) (string, int, error) {
		text, err := o.roster.Read(ctx, id, wire.Get{History: true})
		if err != nil {
			return "", 0, err
		}
		text = strings.TrimRight(text, "\n") + "\n"
		path, err := o.system.WriteTemp(fmt.Sprintf("session-%d.txt", id), text)
		return path, strings.Count(text, "\n"), err
	})
}

// nearHere is near the selected session, but on this machine even if that is not.
func (o *Opener) nearHere() wire.Open {
	open := o.roster.Near(o.window.Selected())
	if s := o.roster.Sessions[open.Beside]; s != nil && s.Host+s.Link.Name != "" {
		open.Beside = 0
	}
	return open
}
