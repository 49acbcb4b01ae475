package layout

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func five() *Layout {
	l := &Layout{}
	l.Sync([]ID{1, 2, 3, 4, 5})
	return l
}

// sketch writes a session as its id, then its group; a pair is joined by "|".
func sketch(l *Layout) string {
	var b strings.Builder
	for _, id := range l.Order() {
		separator := " "
		if p := l.PairOf(id); p != nil && p.Right == id {
			separator = "|"
		}
		fmt.Fprint(&b, separator, id, l.GroupName(id))
	}
	return strings.TrimSpace(b.String())
}

func TestArranging(t *testing.T) {
	group := func(l *Layout) { l.SetGroup(2, "a"); l.SetGroup(3, "a") }
	for _, c := range []struct {
		name string
		do   func(*Layout)
		want string
	}{
		{"move up", func(l *Layout) { l.Move(4, 2, "") }, "1 4 2 3 5"},
		{"move to the end", func(l *Layout) { l.Move(1, 0, "") }, "2 3 4 5 1"},
		{"pair", func(l *Layout) { l.Pair(4, 1) }, "2 3 4|1 5"},
		{"a pair moves as one", func(l *Layout) { l.Pair(1, 2); l.Nudge(2, 1) }, "3 1|2 4 5"},
		{"a pair is passed as one", func(l *Layout) { l.Pair(1, 2); l.Nudge(3, -1) }, "3 1|2 4 5"},
		{"pairing again", func(l *Layout) { l.Pair(1, 2); l.Pair(1, 5) }, "1|5 2 3 4"},
		{"join a group", func(l *Layout) { group(l); l.SetGroup(1, "a") }, "2a 3a 1a 4 5"},
		{"leave a group", func(l *Layout) { group(l); l.SetGroup(2, "") }, "1 3a 2 4 5"},
		{"a partner joins the group", func(l *Layout) { group(l); l.Pair(2, 5) }, "1 2a|5a 3a 4"},
		{"nudge in", func(l *Layout) { group(l); l.Nudge(1, 1) }, "1a 2a 3a 4 5"},
		{"nudge out", func(l *Layout) { group(l); l.Nudge(3, 1) }, "1 2a 3 4 5"},
		{"nudge past a collapsed group", func(l *Layout) { group(l); l.Group("a").Collapsed = true; l.Nudge(4, -1) }, "1 4 2a 3a 5"},
		{"nudge at the end", func(l *Layout) { l.Nudge(5, 1); l.Nudge(1, -1) }, "1 2 3 4 5"},
		{"move a group", func(l *Layout) { group(l); l.MoveGroup("a", 5) }, "1 4 2a 3a 5"},
		{"merge groups", func(l *Layout) { group(l); l.SetGroup(5, "b"); l.RenameGroup("b", "a") }, "1 2a 3a 5a 4"},
		{"dissolve", func(l *Layout) { group(l); l.RenameGroup("a", "") }, "1 2 3 4 5"},
		{"half a pair closes", func(l *Layout) { l.Pair(1, 2); l.Sync([]ID{2, 3}) }, "2 3"},
	} {
		l := five()
		c.do(l)
		if got := sketch(l); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestSelectionAfterClose(t *testing.T) {
	l := five()
	l.Pair(1, 2)
	for _, c := range []struct {
		closing ID
		left    []ID
		want    ID
	}{{2, []ID{1, 3, 4, 5}, 1}, {3, []ID{1, 4, 5}, 4}, {5, []ID{1, 4}, 4}, {4, nil, 0}} {
		l.Select(c.closing)
		l.Sync(c.left)
		if l.Selected != c.want {
			t.Errorf("closing %d selected %d, want %d", c.closing, l.Selected, c.want)
		}
	}
}

func TestStepSkipsCollapsedGroups(t *testing.T) {
	l := five()
	l.SetGroup(2, "a")
	l.Group("a").Collapsed = true
	if next, previous := l.Step(1), l.Step(-1); next != 3 || previous != 5 {
		t.Errorf("from 1: next %d, previous %d; want 3 and 5", next, previous)
	}
}

func TestDecodeRefuses(t *testing.T) {
	for blob, want := range map[string]string{`{"version":2}`: "newer", `{"groups":7}`: "damaged"} {
		if _, err := Decode([]byte(blob)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Decode(%s) = %v, want an error with %q", blob, err, want)
		}
	}
}

// checkShape asserts that l shows each of want once, with pairs and groups in one piece.
func checkShape(t rapid.TB, l *Layout, want []ID) {
	t.Helper()
	order := l.Order()
	if !slices.Equal(slices.Sorted(slices.Values(order)), want) {
		t.Fatalf("order %v is not a permutation of %v", order, want)
	}
	for _, p := range l.Pairs {
		if slices.Index(order, p.Left)+1 != slices.Index(order, p.Right) || l.GroupName(p.Left) != l.GroupName(p.Right) {
			t.Fatalf("pair %v is apart in %s", p, sketch(l))
		}
	}
	for _, g := range l.Groups {
		first := slices.IndexFunc(order, func(id ID) bool { return l.GroupName(id) == g.Name })
		for _, id := range order[first : first+len(g.Members)] {
			if l.GroupName(id) != g.Name {
				t.Fatalf("group %q is apart in %s", g.Name, sketch(l))
			}
		}
	}
	again, err := Decode(l.Encode())
	if again.Sync(order); err != nil || sketch(&again) != sketch(l) {
		t.Fatalf("%s came back as %s (%v)", sketch(l), sketch(&again), err)
	}
}

func TestAnyEditsKeepTheShape(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := five()
		id, name := rapid.Custom(func(t *rapid.T) ID { return ID(rapid.IntRange(0, 6).Draw(t, "id")) }), rapid.SampledFrom([]string{"", "a", "b"})
		t.Repeat(map[string]func(*rapid.T){
			"move":       func(t *rapid.T) { l.Move(id.Draw(t, "id"), id.Draw(t, "before"), name.Draw(t, "group")) },
			"move group": func(t *rapid.T) { l.MoveGroup(name.Draw(t, "group"), id.Draw(t, "before")) },
			"nudge":      func(t *rapid.T) { l.Nudge(id.Draw(t, "id"), rapid.SampledFrom([]int{-1, 1}).Draw(t, "direction")) },
			"pair":       func(t *rapid.T) { l.Pair(id.Draw(t, "left"), id.Draw(t, "right")) },
			"group":      func(t *rapid.T) { l.SetGroup(id.Draw(t, "id"), name.Draw(t, "group")) },
			"rename":     func(t *rapid.T) { l.RenameGroup(name.Draw(t, "from"), name.Draw(t, "to")) },
			"":           func(t *rapid.T) { checkShape(t, l, []ID{1, 2, 3, 4, 5}) },
		})
	})
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"version":1,"selected":9,"groups":[{"name":"a","members":[3,1,3]},{"name":"a","members":[2]}],"pairs":[{"left":4,"right":1,"split":7},{"left":1,"right":2}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		l, _ := Decode(data)
		l.Sync([]ID{1, 2, 3, 4})
		checkShape(t, &l, []ID{1, 2, 3, 4})
		if !l.has(l.Selected) {
			t.Fatalf("selected %d, which does not exist", l.Selected)
		}
	})
}
