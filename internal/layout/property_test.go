package layout

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"boringterminal/internal/wire"
)

var opposite = map[wire.Side]wire.Side{wire.Left: wire.Right, wire.Right: wire.Left, wire.Above: wire.Below, wire.Below: wire.Above}

// checkShape asserts that l holds each of want once, with every split and group in one piece.
func checkShape(t rapid.TB, l *Layout, want []ID) {
	t.Helper()
	order := l.Order()
	if !slices.Equal(slices.Sorted(slices.Values(order)), slices.Sorted(slices.Values(want))) {
		t.Fatalf("order %v is not a permutation of %v", order, want)
	}
	for i, s := range l.Splits {
		leaves := s.Root.Leaves()
		rows := order[slices.Index(order, leaves[0]):]
		if len(leaves) < 2 || len(leaves) > MaxPanes || !slices.Equal(rows[:len(leaves)], leaves) {
			t.Fatalf("split %v in the order %v", leaves, order)
		}
		for _, id := range leaves {
			if l.SplitOf(id) != &l.Splits[i] || l.GroupName(id) != l.GroupName(leaves[0]) {
				t.Fatalf("pane %d is astray in %s", id, describe(l))
			}
		}
	}
	for i, g := range l.Groups {
		first := slices.IndexFunc(order, func(id ID) bool { return l.GroupName(id) == g.Name })
		for _, id := range order[first : first+len(g.Members)] {
			if l.GroupOf(id) != &l.Groups[i] {
				t.Fatalf("group %q is apart in %s", g.Name, describe(l))
			}
		}
	}
	if again, err := Decode(l.Encode()); err != nil || !bytes.Equal(again.Encode(), l.Encode()) {
		t.Fatalf("%s came back as %s (%v)", l.Encode(), again.Encode(), err)
	}
}

// checkTiling asserts that panes and dividers cover the area once, and that panes keep their minimum if all can.
func checkTiling(t rapid.TB, root *Node, space Space) {
	var rects []image.Rectangle
	roomy := space.Area.Dx() >= MaxPanes*(space.Min.X+space.Gap) && space.Area.Dy() >= MaxPanes*(space.Min.Y+space.Gap)
	for _, p := range root.Place(space) {
		if roomy && (p.Rect.Dx() < space.Min.X || p.Rect.Dy() < space.Min.Y) {
			t.Fatalf("pane %v is too small in %+v", p, space)
		}
		rects = append(rects, p.Rect)
	}
	for _, d := range root.Dividers(space) {
		rects = append(rects, d.Rect)
	}
	covered := 0
	for i, r := range rects {
		if r != r.Canon() || !r.In(space.Area) || slices.ContainsFunc(rects[:i], r.Overlaps) {
			t.Fatalf("%v is out of place among %v in %+v", r, rects, space)
		}
		covered += r.Dx() * r.Dy()
	}
	if covered != space.Area.Dx()*space.Area.Dy() {
		t.Fatalf("%v leave a hole in %+v", rects, space)
	}
}

func TestAnyEditsKeepTheShape(t *testing.T) {
	var (
		id    = rapid.Map(rapid.IntRange(0, 13), func(n int) ID { return ID(n) })
		name  = rapid.SampledFrom([]string{"", "a", "b", " "})
		side  = rapid.SampledFrom([]wire.Side{wire.Left, wire.Right, wire.Above, wire.Below, ""})
		ratio = rapid.OneOf(rapid.Float64Range(-1, 2), rapid.Just(math.NaN()))
		op    = rapid.SampledFrom([]wire.EditOp{
			wire.EditSplit, wire.EditDivide, wire.EditSwap, wire.EditSeparate, wire.EditEven, wire.EditZoom, wire.EditOrder, wire.EditMove,
			wire.EditNudge, wire.EditGroup, wire.EditMoveGroup, wire.EditRenameGroup, wire.EditCollapse, "unknown",
		})
	)
	rapid.Check(t, func(t *rapid.T) {
		l, live := &Layout{}, []ID{1}
		l.Sync(slices.Clone(live))
		change := func(do func() error) bool {
			before, copied := l.Encode(), l.Clone()
			err := do()
			if !bytes.Equal(copied.Encode(), before) || err != nil && !bytes.Equal(l.Encode(), before) {
				t.Fatalf("%s became %s and its clone %s, with the error %v", before, l.Encode(), copied.Encode(), err)
			}
			return err == nil
		}
		add := func(id ID, p wire.Placement) {
			if change(func() error { return l.Add(id, p) }) {
				live = append(live, id)
			}
		}
		for n := range ID(rapid.IntRange(0, 11).Draw(t, "panes")) {
			add(n+2, wire.Placement{Split: rapid.SampledFrom(live).Draw(t, "split"), Side: side.Draw(t, "side")})
		}
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				add(id.Draw(t, "id"), wire.Placement{After: id.Draw(t, "after"), Group: name.Draw(t, "group"), Split: id.Draw(t, "split"), Side: side.Draw(t, "side")})
			},
			"remove": func(t *rapid.T) {
				gone := id.Draw(t, "id")
				l.Remove(gone)
				live = without(live, gone)
			},
			"edit": func(t *rapid.T) {
				e := wire.Edit{
					Op: op.Draw(t, "op"), ID: id.Draw(t, "id"), Target: id.Draw(t, "target"), Side: side.Draw(t, "side"), Group: name.Draw(t, "group"),
					Name: name.Draw(t, "name"), On: rapid.Bool().Draw(t, "on"), Ratio: ratio.Draw(t, "ratio"), Order: rapid.SliceOf(id).Draw(t, "order"),
				}
				if change(func() error { return l.Apply(e) }) && e.Op == wire.EditSplit && l.Neighbour(e.ID, opposite[e.Side]) != e.Target {
					t.Fatalf("%d is not %s of %d in %s", e.ID, e.Side, e.Target, describe(l))
				}
			},
			"": func(t *rapid.T) {
				checkShape(t, l, live)
				size, small := rapid.IntRange(0, 300), rapid.IntRange(0, 8)
				area := image.Rect(0, 0, size.Draw(t, "width"), size.Draw(t, "height")).Add(image.Pt(7, 3))
				space := Space{Area: area, Gap: small.Draw(t, "gap"), Min: image.Pt(small.Draw(t, "min x"), small.Draw(t, "min y"))}
				for _, s := range l.Splits {
					checkTiling(t, s.Root, space)
				}
			},
		})
	})
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"version":1,"groups":[{"name":"a","members":[3,1,3,0]},{"name":"a","members":[2]}],"pairs":[{"left":4,"right":1,"split":7},{"left":1,"right":2}]}`))
	f.Add([]byte(`{"version":2,"order":[2,2],"splits":[{},{"root":{"axis":"x","first":{"id":1,"first":{"id":3}},"second":{"first":{"id":9},"second":{"id":4}}}}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		l, _ := Decode(data)
		checkShape(t, l, l.Order())
		l.Sync([]ID{1, 2, 3, 4})
		checkShape(t, l, []ID{1, 2, 3, 4})
	})
}
