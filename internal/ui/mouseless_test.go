package ui

import (
	"slices"
	"strings"
	"testing"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
)

func TestPaletteRunsAnyAction(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		r.chord(action.Palette)
		r.write("split r")
		r.wantText("|Split Right|", r.Keymap().Display(action.Pair))
		r.write("\n")
		r.settle()
		if r.overlays.modal != nil || len(r.stage.Panes) != 2 {
			t.Fatalf("%d panes, and the window shows %s", len(r.stage.Panes), r.text())
		}
		r.chord(action.Palette)
		r.write("rename\n")
		r.wantText("Rename Session")
		r.wantSent("")
	})
}

func TestMoveToGroup(t *testing.T) {
	onBoth(t, 3, func(t *testing.T, r *rig) {
		for _, c := range []struct {
			session     action.ID
			typed, want string
		}{
			{action.Session1, " backend \n", "backend"},
			{action.Session3, "back\n", "backend"},
			{action.Session1, "no gr\n", ""},
		} {
			r.chord(c.session, action.MoveToGroup)
			r.write(c.typed)
			r.settle()
			if got := r.roster.Layout.GroupName(r.current()); got != c.want {
				t.Fatalf("after %q the group is %q, want %q", c.typed, got, c.want)
			}
		}
	})
}

func TestHintsOpenOrCopy(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		r.opener.Local.IsFile = func(string) (bool, error) { return false, nil }
		r.print(1, "nothing here")
		r.chord(action.OpenHint)
		r.settle()
		r.wantText("There is no link")

		r.print(1, "https://example.com/a 9a27f19")
		for _, c := range []struct {
			action action.ID
			key    input.Key
			copied string
		}{
			{action.OpenHint, input.Key{Code: 's'}, ""},
			{action.OpenHint, input.Key{Code: 's', Mods: input.Shift}, "https://example.com/a"},
			{action.OpenHint, input.Key{Code: 'a'}, "9a27f19"},
			{action.CopyHint, input.Key{Code: 's'}, "https://example.com/a"},
		} {
			r.chord(c.action)
			r.settle()
			r.Key(c.key)
			if r.host.clipboard != c.copied || r.overlays.modal != nil || !slices.Equal(r.host.opened, []string{"https://example.com/a"}) {
				t.Fatalf("%s and %+v copied %q and opened %q", c.action, c.key, r.host.clipboard, r.host.opened)
			}
		}
		if sent := strings.Join(r.far.sent, " "); strings.Contains(sent, "press") {
			t.Errorf("the session got %s", sent)
		}
	})
}
