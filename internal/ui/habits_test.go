package ui

import (
	"image"
	"strings"
	"testing"

	"boringterminal/internal/action"
	"boringterminal/internal/config"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/kit/kittest"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/ui/roster"
	"boringterminal/internal/wire"
)

func (r *rig) configure(text string) {
	cfg, problems := config.Parse([]byte(text))
	if len(problems) > 0 {
		r.t.Fatal(problems)
	}
	r.all.Configure(cfg, nil)
	r.settle()
}

func (r *rig) grids() (grids []*scene.Grid) {
	r.Update()
	for _, item := range r.Draw().Items {
		if g, ok := item.(*scene.Grid); ok {
			grids = append(grids, g)
		}
	}
	return grids
}

func TestSettingsReachThePanes(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		r.configure("padding = 3\ncursor-shape = bar\ndim-unfocused = false\nminimum-contrast = 4")
		r.run(action.Pair)
		r.print(1, "\x1b[?1049h")
		r.print(2, "")
		left, right := r.grids()[0], r.grids()[1]
		if left.Rect.Min != r.stage.Area.Min.Add(image.Pt(3, 3)) || left.Dim != 0 || left.MinContrast != 4 || right.Cursor.Shape != scene.Bar {
			t.Errorf("the panes are %+v and %+v", left, right)
		}
		if left.Margin != r.stage.Get(1).Frame || !right.Margin.Empty() {
			t.Errorf("a full-screen program's background reaches %v, and a shell's %v", left.Margin, right.Margin)
		}
		if r.print(2, "\x1b[2 q"); r.grids()[1].Cursor.Shape != scene.Block {
			t.Error("the setting beats a program's cursor")
		}
	})
}

func TestKeysOfTheUsersOwn(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		r.configure("send-f5 = make\nopen-f6 = git diff")
		r.host.clipboard = "text"
		r.chord(action.Paste)
		r.Key(press(input.KeyF5, 0))
		r.Key(press(input.KeyF6, 0))
		r.settle()
		r.wantSent("1 paste text, 1 write make")
		if r.far.layout.Neighbour(1, wire.Right) != 2 || r.roster.Sessions[r.current()].Command != "git diff" {
			t.Errorf("opened %+v", r.far.opened)
		}
	})
}

func TestCopyOnSelect(t *testing.T) {
	for setting, want := range map[string]string{"": "", "copy-on-select = true": "copied"} {
		onBoth(t, 1, func(t *testing.T, r *rig) {
			r.configure(setting)
			r.drag(image.Pt(300, 50), image.Pt(400, 50))
			if r.host.clipboard != want {
				t.Errorf("with %q the clipboard has %q", setting, r.host.clipboard)
			}
		})
	}
}

func TestCtrlWheelZooms(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		r.SetMods(input.Ctrl)
		for range 5 {
			r.Pointer(kit.Pointer{Action: input.Motion, At: image.Pt(300, 50), WheelY: 0.5})
		}
		r.wantSent("")
		if r.viewport.chosen.Zoom != 2 {
			t.Errorf("the zoom is %d", r.viewport.chosen.Zoom)
		}
	})
}

func TestAProgramChoosesThePointer(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		r.Pointer(kit.Pointer{Action: input.Motion, At: kittest.Middle(r.stage.Area)})
		for name, want := range map[string]kit.Shape{"": kit.IBeam, "pointer": kit.Hand, "wait": kit.Arrow} {
			r.print(1, "\x1b]22;"+name+"\a")
			if r.Update(); r.system().chrome.Shape != want {
				t.Errorf("%q gives shape %v", name, r.system().chrome.Shape)
			}
		}
	})
}

func TestOnlyACloseWithoutAQuestionCanBeUndone(t *testing.T) {
	onBoth(t, 3, func(_ *testing.T, r *rig) {
		r.far.sessions[1].Command = "make"
		r.run(action.CloseSession, action.CloseSession)
		r.write("\n")
		r.settle()
		r.chord(action.Reopen)
		r.write("a")
		r.settle()
		r.wantSent("1 press a")
	})
}

func TestANewWorktreeMayTakeItsTime(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		r.far.delay = roster.GitPatience / 2
		r.chord(action.NewWorktree)
		r.write("topic\na")
		r.wait(r.far.delay)
		r.wantSent("2 press a")
		if open := r.far.opened[1]; open.Worktree != "topic" || open.Beside != 1 {
			t.Errorf("opened %+v", open)
		}
	})
}

func TestAHostsScrollbackOpensInTheEditorHere(t *testing.T) {
	onHost(t, func(t *testing.T, r *rig) {
		r.all.settings.Editor = ed
		r.run(action.EditScrollback)
		if open := r.far.opened[2]; strings.Join(open.Command, " ") != "ed +2 /tmp/session-1.txt" || open.Beside != 0 {
			t.Errorf("opened %+v", open)
		}
	})
}
