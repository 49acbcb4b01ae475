package ui

import (
	"image"
	"testing"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/kit/kittest"
	"boringterminal/internal/layout"
	"boringterminal/internal/wire"
)

// run presses the keys of actions, and lets the service answer each.
func (r *rig) run(ids ...action.ID) {
	for _, id := range ids {
		r.chord(id)
		r.settle()
	}
}

func (r *rig) drag(from, to image.Point) {
	r.Pointer(kit.Pointer{Button: input.ButtonLeft, At: from})
	r.Pointer(kit.Pointer{Action: input.Motion, At: to})
	r.Pointer(kit.Pointer{Action: input.Release, Button: input.ButtonLeft, At: to})
	r.settle()
}

func TestSplitsByKey(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		r.run(action.Pair, action.SplitDown)
		if open := r.far.opened[2]; r.shown().Panes[2] != (wire.Pane{ID: 3, Cols: open.Cols, Rows: open.Rows}) {
			t.Errorf("started at %dx%d, and shown as %v", open.Cols, open.Rows, r.shown().Panes)
		}
		for _, step := range []struct {
			do            action.ID
			selected      wire.ID
			shown, hidden int
		}{
			{action.FocusUp, 2, 3, 0}, {action.FocusUp, 2, 3, 0}, {action.SwapLeft, 2, 3, 0}, {action.FocusRight, 1, 3, 0},
			{action.ZoomPane, 1, 1, 2}, {action.FocusDown, 3, 1, 2}, {action.ZoomPane, 3, 3, 0}, {action.Separate, 3, 1, 2},
		} {
			r.run(step.do)
			if s := r.shown(); s.Selected != step.selected || len(s.Panes) != step.shown || len(s.Hidden) != step.hidden {
				t.Fatalf("after %s: %+v", step.do, s)
			}
		}
	})
}

func TestATenthPaneIsRefused(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		for range layout.MaxPanes {
			r.run(action.Pair)
		}
		r.wantText("at most 9 panes")
		if len(r.far.sessions) != layout.MaxPanes {
			t.Errorf("there are %d sessions", len(r.far.sessions))
		}
		if s := r.shown(); len(s.Panes) != layout.MaxPanes {
			t.Errorf("80 columns show %v", s.Panes)
		}
		r.Resize(image.Pt(minWidth, minHeight))
		r.wantText("No room for the other panes")
		if s := r.shown(); len(s.Panes) != 1 || len(s.Hidden) > 0 {
			t.Errorf("the smallest window gives its sessions %v and %v", s.Panes, s.Hidden)
		}
	})
}

func TestARowDroppedOnAnEdgeBecomesAPaneThere(t *testing.T) {
	for side, at := range map[wire.Side]image.Point{wire.Left: {1, 5}, wire.Right: {9, 4}, wire.Above: {4, 1}, wire.Below: {6, 9}} {
		onBoth(t, 2, func(t *testing.T, r *rig) {
			area := r.stage.Area
			r.drag(kittest.Middle(kittest.Find(r.Draw(), "s2")), area.Min.Add(image.Pt(area.Dx()*at.X/10, area.Dy()*at.Y/10)))
			if r.far.layout.Neighbour(1, side) != 2 || r.current() != 1 {
				t.Errorf("dropped %s: %s", side, r.far.layout.Encode())
			}
		})
	}
}

func TestADividerIsDraggedAndEvenedOut(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		r.run(action.SplitDown)
		even := r.stage.Get(1).Frame.Max.Y
		r.drag(image.Pt(500, even), image.Pt(500, 100))
		if got := r.stage.Get(1).Frame.Max.Y; got != 100 || r.system().chrome.Shape != kit.ResizeUpright {
			t.Errorf("the divider is at %d, under shape %v", got, r.system().chrome.Shape)
		}
		r.drag(image.Pt(500, 100), image.Pt(500, 100))
		r.drag(image.Pt(500, 100), image.Pt(500, 100))
		if got := r.stage.Get(1).Frame.Max.Y; got != even {
			t.Errorf("after a double click it is at %d, want %d", got, even)
		}
	})
}
