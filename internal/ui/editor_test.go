package ui

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"boringterminal/internal/action"
	"boringterminal/internal/config"
	"boringterminal/internal/wire"
)

var ed = config.Editor{"ed", "+{line}", "{file}"}

func TestOnlyAPathAndLineGoesToTheEditor(t *testing.T) {
	for _, c := range []struct{ output, command, opened string }{
		{"/mnt/a.go:12:3", "ed +12 /mnt/a.go", ""},
		{"\x1b]8;;file:///mnt/a.png\alink", "", "file:///mnt/a.png"},
		{"https://a.test:12", "", "https://a.test:12"},
	} {
		onHungDisk(t, c.output, func(t *testing.T, r *rig, recovers func()) {
			r.all.settings.Editor = ed
			r.clickRow(0)
			recovers()
			if command := r.roster.Sessions[r.current()].Command; command != c.command || command != "" && !r.far.opened[1].Login || strings.Join(r.host.opened, " ") != c.opened {
				t.Errorf("%q: ran %q and opened %q", c.output, command, r.host.opened)
			}
		})
	}
}

func TestAnEditorsSessionClosesOnlyIfItSucceeds(t *testing.T) {
	for code, want := range map[int]wire.ID{0: 1, 2: 3} {
		onBoth(t, 2, func(t *testing.T, r *rig) {
			r.all.settings.Editor = ed
			r.chord(action.OpenConfig)
			r.settle()
			r.far.sessions[1].ExitCode, r.far.sessions[2].ExitCode = new(0), &code
			if r.settle(); r.current() != want || r.roster.Sessions[2] == nil {
				t.Errorf("after exit %d session %d of %v is selected", code, r.current(), r.roster.Layout.Order())
			}
		})
	}
}

func TestSettingsOpenThoughTheEditorCannotRun(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		r.all.settings.Editor, r.far.refusal = ed, errors.New("no such command")
		r.chord(action.OpenConfig)
		if r.settle(); !slices.Equal(r.host.opened, []string{"/config"}) || !strings.Contains(r.text(), "No such command") {
			t.Errorf("opened %q, and the window shows %s", r.host.opened, r.text())
		}
	})
}
