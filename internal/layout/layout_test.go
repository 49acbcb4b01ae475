package layout

import (
	"errors"
	"fmt"
	"image"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"boringterminal/internal/wire"
)

type edit = wire.Edit

func split(id, target ID, side wire.Side) edit {
	return edit{Op: wire.EditSplit, ID: id, Target: target, Side: side}
}
func group(id ID, name string) edit  { return edit{Op: wire.EditGroup, ID: id, Group: name} }
func nudge(id ID, to wire.Side) edit { return edit{Op: wire.EditNudge, ID: id, Side: to} }

// build returns sessions 1 to n after some edits.
func build(t *testing.T, n ID, edits ...edit) *Layout {
	t.Helper()
	l := &Layout{}
	for id := range n {
		if err := l.Add(id+1, wire.Placement{}); err != nil {
			t.Fatal(err)
		}
	}
	for _, e := range edits {
		if err := l.Apply(e); err != nil {
			t.Fatalf("%+v: %v", e, err)
		}
	}
	return l
}

// describe writes each row or split and then its group, as in "1 (2|(3/4))a 5".
func describe(l *Layout) string {
	var tree func(*Node) string
	tree = func(n *Node) string {
		if n.ID != 0 {
			return fmt.Sprint(n.ID)
		}
		return "(" + tree(n.First) + map[Axis]string{Across: "|", Down: "/"}[n.Axis] + tree(n.Second) + ")"
	}
	var rows []string
	for _, id := range l.Order() {
		if s := l.SplitOf(id); s == nil {
			rows = append(rows, fmt.Sprint(id, l.GroupName(id)))
		} else if l.Members(id)[0] == id {
			rows = append(rows, tree(s.Root)+l.GroupName(id))
		}
	}
	return strings.Join(rows, " ")
}

func TestEdits(t *testing.T) {
	a2, a3, pair := group(2, "a"), group(3, "a"), split(2, 1, wire.Right)
	for name, c := range map[string]struct {
		edits []edit
		want  string
	}{
		"move up":                  {[]edit{{Op: wire.EditMove, ID: 4, Target: 2}}, "1 4 2 3 5"},
		"move to the end":          {[]edit{{Op: wire.EditMove, ID: 1}}, "2 3 4 5 1"},
		"a new order":              {[]edit{pair, {Op: wire.EditOrder, Order: []ID{5, 9, 2, 4, 5}}}, "5 (1|2) 4 3"},
		"split":                    {[]edit{split(1, 4, wire.Right)}, "2 3 (4|1) 5"},
		"every side":               {[]edit{split(5, 2, wire.Left), split(1, 2, wire.Above), split(4, 5, wire.Below)}, "((5/4)|(1/2)) 3"},
		"a pane changes its side":  {[]edit{pair, split(2, 1, wire.Above)}, "(2/1) 3 4 5"},
		"a pane changes its split": {[]edit{pair, split(2, 5, wire.Right)}, "1 3 4 (5|2)"},
		"a split moves as one":     {[]edit{pair, nudge(2, wire.Below)}, "3 (1|2) 4 5"},
		"a split is passed as one": {[]edit{pair, nudge(3, wire.Above)}, "3 (1|2) 4 5"},
		"swap":                     {[]edit{pair, split(3, 2, wire.Below), {Op: wire.EditSwap, ID: 1, Target: 3}}, "(3|(2/1)) 4 5"},
		"separate":                 {[]edit{pair, split(3, 2, wire.Below), {Op: wire.EditSeparate, ID: 2}}, "(1|3) 2 4 5"},
		"separate a pair":          {[]edit{pair, {Op: wire.EditSeparate, ID: 1}}, "1 2 3 4 5"},
		"join a group":             {[]edit{a2, a3, group(1, "a")}, "2a 3a 1a 4 5"},
		"leave a group":            {[]edit{a2, a3, group(2, "")}, "1 3a 2 4 5"},
		"a pane joins the group":   {[]edit{a2, a3, split(5, 2, wire.Right)}, "1 (2|5)a 3a 4"},
		"nudge in":                 {[]edit{a2, a3, nudge(1, wire.Below)}, "1a 2a 3a 4 5"},
		"nudge out":                {[]edit{a2, a3, nudge(3, wire.Below)}, "1 2a 3 4 5"},
		"nudge past a collapsed":   {[]edit{a2, a3, {Op: wire.EditCollapse, Group: "a", On: true}, nudge(4, wire.Above)}, "1 4 2a 3a 5"},
		"nudge at the ends":        {[]edit{nudge(5, wire.Below), nudge(1, wire.Above)}, "1 2 3 4 5"},
		"move a group":             {[]edit{a2, a3, {Op: wire.EditMoveGroup, Group: "a", Target: 5}}, "1 4 2a 3a 5"},
		"merge groups":             {[]edit{a2, a3, group(5, "b"), {Op: wire.EditRenameGroup, Group: "b", Name: "a"}}, "1 2a 3a 5a 4"},
		"dissolve":                 {[]edit{a2, a3, {Op: wire.EditRenameGroup, Group: "a"}}, "1 2 3 4 5"},
	} {
		if got := describe(build(t, 5, c.edits...)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAdd(t *testing.T) {
	for p, want := range map[wire.Placement]string{
		{}:                           "1a 2a 3 4 9",
		{After: 1}:                   "1a 9a 2a 3 4",
		{After: 7}:                   "1a 2a 3 4 9",
		{Group: "a"}:                 "1a 2a 9a 3 4",
		{Group: "b"}:                 "1a 2a 3 4 9b",
		{Split: 1}:                   "(1|9)a 2a 3 4",
		{Split: 3, Side: wire.Below}: "1a 2a (3/9) 4",
		{Split: 4, Group: "a"}:       "1a 2a (4|9)a 3",
		{Split: 1, Group: "b"}:       `session 1 is in the group "a"`,
		{Split: 7}:                   "there is no session 7",
		{Split: 1, Side: "up"}:       "a pane goes left, right, above or below",
		{Group: " "}:                 "a group's name cannot be blank",
	} {
		l := build(t, 4, group(1, "a"), group(2, "a"))
		err := l.Add(9, p)
		if err == nil && describe(l) != want || err != nil && (!strings.HasPrefix(err.Error(), want) || l.Has(9)) {
			t.Errorf("%+v: got %q and %v, want %q", p, describe(l), err, want)
		}
	}
}

func widths(l *Layout, selected ID, space Space) (widths []int) {
	for _, p := range l.Place(selected, space) {
		widths = append(widths, p.Rect.Dx())
	}
	return widths
}

func TestNinePanesShareARunEqually(t *testing.T) {
	l := build(t, 10)
	for id := ID(2); id <= 9; id++ {
		if err := l.Apply(split(id, id/2, wire.Right)); err != nil {
			t.Fatal(err)
		}
	}
	if got := widths(l, 1, Space{Area: image.Rect(0, 0, 98, 10), Gap: 1}); !slices.Equal(got, slices.Repeat([]int{10}, 9)) {
		t.Errorf("widths %v, want nine of 10", got)
	}
	if err := l.Apply(split(10, 1, wire.Below)); !errors.Is(err, errFull) {
		t.Errorf("a tenth pane: %v", err)
	}
	if err := l.Apply(split(9, 1, wire.Below)); err != nil {
		t.Errorf("moving a pane within a full split: %v", err)
	}
}

func TestDividersMoveAndEvenOut(t *testing.T) {
	l, space := build(t, 4, split(2, 1, wire.Right)), Space{Area: image.Rect(20, 0, 139, 50), Gap: 1, Min: image.Pt(10, 2)}
	for _, c := range []struct {
		edit edit
		want []int
	}{
		{l.Dividers(1, space)[0].MoveTo(image.Pt(49, 7)), []int{29, 89}},
		{split(3, 2, wire.Right), []int{19, 59, 39}},
		{edit{Op: wire.EditSeparate, ID: 3}, []int{29, 89}},
		{edit{Op: wire.EditDivide, ID: 2, Target: 1, Ratio: math.Inf(1)}, []int{108, 10}},
		{edit{Op: wire.EditZoom, ID: 2, On: true}, []int{119}},
		{split(3, 2, wire.Below), []int{108, 10, 10}},
		{edit{Op: wire.EditEven, ID: 3}, []int{59, 59, 59}},
	} {
		if err := l.Apply(c.edit); err != nil || !slices.Equal(widths(l, 1, space), c.want) {
			t.Fatalf("after %+v: widths %v (%v), want %v", c.edit, widths(l, 1, space), err, c.want)
		}
	}
}

func TestNeighbour(t *testing.T) {
	l := build(t, 5, split(2, 1, wire.Right), split(3, 2, wire.Below), split(4, 3, wire.Right))
	for id, want := range map[ID][4]ID{1: {0, 2, 0, 0}, 2: {1, 0, 0, 3}, 3: {1, 4, 2, 0}, 4: {3, 0, 2, 0}, 5: {}} {
		got := [4]ID{l.Neighbour(id, wire.Left), l.Neighbour(id, wire.Right), l.Neighbour(id, wire.Above), l.Neighbour(id, wire.Below)}
		if got != want {
			t.Errorf("left, right, above and below %d: %v, want %v", id, got, want)
		}
	}
}

func TestSuccessor(t *testing.T) {
	l := build(t, 6, split(3, 1, wire.Right), split(2, 1, wire.Below))
	for _, c := range [][2]ID{{2, 1}, {3, 1}, {4, 5}, {6, 5}, {5, 1}, {1, 0}} {
		next := l.Clone()
		next.Remove(c[0])
		if got := l.Successor(c[0], next); got != c[1] {
			t.Errorf("closing %d in %s selects %d, want %d", c[0], describe(l), got, c[1])
		}
		l = next
	}
}

func TestStepSkipsCollapsedGroups(t *testing.T) {
	l := build(t, 5, group(2, "a"), edit{Op: wire.EditCollapse, Group: "a", On: true})
	if got := []ID{l.Step(1, 1), l.Step(1, -1), l.Step(0, 1), l.Step(0, -1)}; !reflect.DeepEqual(got, []ID{3, 5, 1, 5}) {
		t.Errorf("down and up from 1, and from nothing: %v", got)
	}
}
