package ui

import (
	"context"
	"image"
	"slices"
	"strings"
	"testing"

	"boringterminal/internal/action"
	"boringterminal/internal/attention"
	"boringterminal/internal/client"
	"boringterminal/internal/ui/saved"
	"boringterminal/internal/wire"
)

func (r *rig) wantSelections(want ...wire.ID) {
	r.t.Helper()
	var got []wire.ID
	for _, w := range r.all.list {
		got = append(got, w.selection.current)
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("the windows show %v, want %v", got, want)
	}
}

func TestANewWindowGetsANewShellAndWhatIsTypedMeanwhile(t *testing.T) {
	onBoth(t, 2, func(t *testing.T, r *rig) {
		r.far.sessions[1].Reason.Source = attention.FromBell
		r.chord(action.NewWindow)
		r.write("a") // the system has yet to move the keyboard
		r.Handle(client.Sessions{List: []wire.Session{*r.roster.Sessions[1], *r.roster.Sessions[2]}, Layout: r.roster.Layout})
		r.wantSelections(0, 1)
		other := r.front()
		other.wantSent("3 press a")
		other.chord(action.ToggleSidebar)
		other.settle()
		r.wantSelections(3, 1)
		if r.host.badge != 1 || r.shown().Keyboard || !other.shown().Keyboard || !strings.Contains(r.text(), "|s3|") || strings.Contains(other.text(), "|s3|") {
			t.Errorf("badge %d; the windows show %s and %s", r.host.badge, r.text(), other.text())
		}

		other.chord(action.CloseSession)
		other.settle()
		r.wantSelections(1)
		if !other.system().closed || len(other.shown().Panes) > 0 {
			t.Error("the window outlived the session that it was made for")
		}
	})
}

func TestMoveToNewWindowTakesTheWholeSplit(t *testing.T) {
	onBoth(t, 2, func(t *testing.T, r *rig) {
		r.chord(action.Pair)
		r.settle()
		r.chord(action.MoveToNewWindow)
		other := r.front()
		r.wantSelections(3, 2)
		other.chord(action.CloseSession)
		other.settle()
		r.wantSelections(1, 2)
	})
}

func TestWindowsComeBackAsTheyWereLeft(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		place := saved.Place{X: 2000, Y: 40, Width: 700, Height: 500, Maximized: true}
		r.chord(action.NewWindow)
		second := r.front()
		second.chord(action.NewWindow)
		third := second.front()
		third.SetPlace(place)
		third.chord(action.ToggleSidebar)
		second.Close()
		r.settle()

		again := launch(t, r.all.system, r.far, 0, 0)
		again.wantSelections(3, 1)
		if again.system().geometry.Place != place || again.viewport.sidebarWidth() != 0 || again.all.list[1].viewport.sidebarWidth() == 0 {
			t.Errorf("came back as %+v", again.all.saved)
		}
	})
}

func TestTheFirstReleasesWindowComesBack(t *testing.T) {
	onBoth(t, 3, func(t *testing.T, r *rig) {
		r.far.windows = []byte(`{"version":1,"selected":2,"groups":[{"name":"g","members":[1]}],"width":300,"cols":91,"rows":33,"zoom":2}`)
		r = launch(t, r.all.system, r.far, 0, 0)
		if got := r.shown().Panes; !slices.Equal(got, []wire.Pane{{ID: 2, Cols: 91, Rows: 33}}) || r.viewport.sidebarWidth() != 300 || r.viewport.chosen.Zoom != 2 {
			t.Errorf("showing %v in %+v", got, r.viewport.chosen)
		}
	})
}

func TestALaunchShowsAWindowOnThisWorkspace(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		id, _ := r.far.Open(context.Background(), wire.Open{})
		r.Handle(client.Raise{Select: id}) // before it is listed
		r.settle()
		r.wantSelections(2)

		r.system().elsewhere = true
		r.Handle(client.Raise{})
		r.wantSelections(2, 2)
		r.Handle(client.Raise{NewWindow: true, Select: 1, Cols: 50, Rows: 10})
		if other := r.front(); r.system().raised != 1 || !slices.Equal(other.shown().Panes, []wire.Pane{{ID: 1, Cols: 50, Rows: 10}}) {
			t.Errorf("raised %d times; the new window shows %v", r.system().raised, other.shown().Panes)
		}
	})
}

func TestANewWindowReusesTheOneThatIsOnlyHidden(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		r.chord(action.CloseWindow, action.NewWindow)
		r.settle()
		r.wantSelections(2)
		if r.system().hidden {
			t.Error("the window is still hidden")
		}
	})
}

func TestANarrowWindowGivesUpTheSidebarFirst(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		for width, want := range map[int]int{900: 220, 500: 180, 450: 0} {
			r.Resize(image.Pt(width, 400))
			if r.Update(); r.stage.Area.Min.X != want {
				t.Errorf("in %d pixels the sidebar has %d, want %d", width, r.stage.Area.Min.X, want)
			}
		}
	})
}
