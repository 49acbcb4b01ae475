package sidebar

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/attention"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/kit/kittest"
	"boringterminal/internal/layout"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/wire"
)

// A fixture is a sidebar, 400 pixels high, of sessions titled s1, s2 and so on.
type fixture struct {
	Sidebar
	layout   layout.Layout
	selected wire.ID
	sessions map[wire.ID]*wire.Session
}

func newFixture(n int) *fixture {
	f := &fixture{sessions: map[wire.ID]*wire.Session{}}
	var order []wire.ID
	for i := range n {
		id := wire.ID(i + 1)
		f.sessions[id], order = &wire.Session{ID: id, Title: fmt.Sprint("s", id)}, append(order, id)
	}
	f.layout.Sync(order)
	f.Hover(kit.Nowhere)
	return f
}

func (f *fixture) draw() *scene.Scene {
	c := kittest.Canvas(800, 400)
	f.Arrange(c.Style, image.Rect(0, 0, 220, 400), Rows(&f.layout, f.sessions, f.selected))
	f.Names = kit.NewNames(maps.Values(f.sessions), "/home/a")
	f.Draw(c)
	f.DrawDetails(c, image.Rect(220, 0, 800, 400))
	return c.Scene
}

func (f *fixture) edit(t *testing.T, e wire.Edit) {
	if err := f.layout.Apply(e); err != nil {
		t.Fatal(err)
	}
}

func (f *fixture) on(label string) image.Point { return kittest.Middle(kittest.Find(f.draw(), label)) }

func (f *fixture) drag(from, to image.Point) Intent {
	f.Pointer(kit.Pointer{Button: input.ButtonLeft, At: from, Clicks: 1})
	moved := f.Pointer(kit.Pointer{Action: input.Motion, At: to})
	if released := f.Pointer(kit.Pointer{Action: input.Release, Button: input.ButtonLeft, At: to}); released.Kind != Nothing {
		return released
	}
	return moved
}

func reason(message string) attention.Reason {
	return attention.Reason{Source: attention.FromNotification, Message: message}
}

func TestRowsSayWhyOrWhere(t *testing.T) {
	f, two := newFixture(4), 2
	f.sessions[1].Cwd, f.sessions[1].Branch = "/home/a/app", "main"
	f.sessions[2].Reason = reason("Done\u200b")
	f.sessions[3].Blocked, f.sessions[3].Question = true, "Approve?"
	f.sessions[4].ExitCode, f.sessions[4].Reason, f.sessions[4].Cwd = &two, reason("exit 2"), "/srv"
	s := f.draw()
	if got, want := kittest.Text(s), "|s1|~/app · main|s2|Done\uFFFD|s3|Approve?|s4|exit 2|/srv|"; !strings.HasSuffix(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := kittest.Marks(s); !slices.Equal(got, []kit.Mark{kit.Dot, kit.Ring, kit.Dot}) {
		t.Errorf("marks %v", got)
	}
	if plain, dotted := kittest.Find(s, "s1"), kittest.Find(s, "s2"); plain.Min.X != dotted.Min.X || plain.Dx() != dotted.Dx() {
		t.Errorf("a dot moved a title from %v to %v", plain, dotted)
	}
}

func TestAPromptsTitleDoesNotHideTheCommand(t *testing.T) {
	f := newFixture(3)
	for _, s := range f.sessions {
		s.Title, s.Cwd, s.Command, s.PromptTitle = "a@b", "/home/a/app", "nvim", true
	}
	f.sessions[2].Title = "nvim x"
	f.sessions[3].Title, f.sessions[3].PromptTitle = "main.go", false
	if got, want := kittest.Text(f.draw()), "|a@b|nvim · ~/app|nvim x|~/app|main.go|~/app|"; !strings.HasSuffix(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWaitingShowsFromOutOfSight(t *testing.T) {
	f := newFixture(20)
	f.sessions[20].Reason = reason("far below")
	if s := f.draw(); !kittest.Find(s, "s20").Empty() || kittest.Find(s, "↓").Empty() || len(kittest.Marks(s)) != 1 {
		t.Errorf("a dot below the view: %s", kittest.Text(s))
	}
	f.selected = 20
	f.draw()
	f.Reveal()
	if s := f.draw(); kittest.Find(s, "s20").Empty() || !kittest.Find(s, "↓").Empty() {
		t.Errorf("once revealed: %s", kittest.Text(s))
	}

	f = newFixture(3)
	f.sessions[1].Blocked, f.sessions[2].Reason, f.Numbers = true, reason("folded"), true
	f.edit(t, wire.Edit{Op: wire.EditGroup, ID: 1, Group: "g"})
	f.edit(t, wire.Edit{Op: wire.EditGroup, ID: 2, Group: "g"})
	f.layout.Group("g").Collapsed = true
	if s := f.draw(); !strings.HasSuffix(kittest.Text(s), "|▸|2|g|1|s3|") || !slices.Equal(kittest.Marks(s), []kit.Mark{kit.Dot}) {
		t.Errorf("a collapsed group: %s with marks %v", kittest.Text(s), kittest.Marks(s))
	}
}

func TestGestures(t *testing.T) {
	f := newFixture(6) // 1, g: 2 3, 4|5, 6
	f.edit(t, wire.Edit{Op: wire.EditGroup, ID: 2, Group: "g"})
	f.edit(t, wire.Edit{Op: wire.EditGroup, ID: 3, Group: "g"})
	f.edit(t, wire.Edit{Op: wire.EditSplit, ID: 5, Target: 4, Side: wire.Right})
	low := image.Pt(0, 20) // from a title to the lower half of its row
	cross := image.Pt(197, f.on("s6").Y+8)
	for _, c := range []struct {
		name     string
		from, to image.Point
		want     Intent
	}{
		{"click", f.on("s2"), f.on("s2"), Intent{Kind: Select, ID: 2}},
		{"click a header", f.on("g"), f.on("g"), Intent{Kind: Toggle, Group: "g"}},
		{"close", cross, cross, Intent{Kind: Close, ID: 6}},
		{"slide off the close target", cross, f.on("s6"), Intent{}},
		{"into a group", f.on("s6"), f.on("s3"), Intent{Kind: Move, ID: 6, Before: 3, Group: "g"}},
		{"to a group's end", f.on("s6"), f.on("s3").Add(low), Intent{Kind: Move, ID: 6, Before: 4, Group: "g"}},
		{"just below a group", f.on("s6"), f.on("s4"), Intent{Kind: Move, ID: 6, Before: 4}},
		{"never inside a split", f.on("s1"), f.on("s5"), Intent{Kind: Move, ID: 1, Before: 6}},
		{"a group to the end", f.on("g"), image.Pt(50, 350), Intent{Kind: Move, Group: "g"}},
		{"onto a pane", f.on("s6"), f.on("s6").Add(image.Pt(400, 0)), Intent{Kind: Drop, ID: 6}},
		{"the width", image.Pt(220, 50), image.Pt(300, 50), Intent{Kind: Resize, Width: 300}},
		{"too narrow", image.Pt(220, 50), image.Pt(3, 50), Intent{Kind: Resize, Width: MinWidth}},
	} {
		if got := f.drag(c.from, c.to); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}

func TestALongCommandDoesNotHideHowItEnded(t *testing.T) {
	const command = "echo stage: one; make everything"
	for _, outcome := range []string{"exit 2", "done in 5m0s"} {
		f := newFixture(1)
		f.sessions[1].Reason = attention.Reason{Source: attention.FromCommand, Message: command + ": " + outcome}
		if got, want := kittest.Text(f.draw()), "|"+outcome+"|"+command+"|"; !strings.HasSuffix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAWholeDotShowsHoweverTheListIsScrolled(t *testing.T) {
	f := newFixture(30)
	f.sessions[15].Reason = reason("waiting")
	orange := scene.Solid(kittest.Canvas(0, 0).Attention)
	for offset := range 900 {
		whole := slices.ContainsFunc(f.draw().Items, func(item scene.Item) bool {
			box, ok := item.(scene.Box)
			return ok && box.Color == orange && box.Rect.In(f.scroll.View)
		})
		if !whole {
			t.Fatalf("no whole dot after %d pixels", offset)
		}
		f.scroll.By(1)
	}
}

func TestARowWithADotShowsItsProject(t *testing.T) {
	f := newFixture(3)
	for id, c := range map[wire.ID][2]string{1: {"codex", "login"}, 2: {"Mend the search box", "search"}, 3: {"shop-cart", "cart"}} {
		s := f.sessions[id]
		s.Title, s.Cwd, s.Reason = c[0], "/home/a/shop-"+c[1], reason(c[0]+": Done")
	}
	if got, want := kittest.Text(f.draw()), "|codex|shop-login|Done|Mend the search box|…search · Done|shop-cart|Done|"; !strings.HasSuffix(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestHoveringShowsTheWholeReason(t *testing.T) {
	f, now := newFixture(1), time.Unix(1000, 0)
	f.sessions[1].Reason = reason(strings.Repeat("word ", 100) + "end")
	shows := func() bool { return strings.Contains(kittest.Text(f.draw()), "end|") }
	f.Hover(f.on("s1"))
	due := f.Tick(now)
	early := shows()
	f.Tick(due)
	rested := shows()
	f.HideDetails()
	if early || !rested || shows() {
		t.Errorf("shown at once %v, after a rest %v, and while typing %v", early, rested, shows())
	}
}

func TestWorkingIsDrawnOnlyOnRequest(t *testing.T) {
	f := newFixture(1)
	idle := len(f.draw().Items)
	f.sessions[1].State = wire.Working
	working := len(f.draw().Items)
	f.ShowWorking = true
	if s := f.draw(); working != idle || len(s.Items) != idle+1 || kittest.Marks(s) != nil {
		t.Errorf("%d items when idle, %d when working and %d on request, of which orange: %v", idle, working, len(s.Items), kittest.Marks(s))
	}
}

func TestAHostsSessionsAreListedUnderItsName(t *testing.T) {
	f := newFixture(4)
	f.sessions[1].Title, f.sessions[1].Link = "box", wire.Link{Name: "box", State: wire.Retrying}
	for _, id := range []wire.ID{2, 4} {
		s := f.sessions[id]
		s.Host, s.CwdHost, s.Cwd, s.Unreachable = "box", "box", "/srv", true
	}
	s := f.draw()
	if got, want := kittest.Text(s), "|box|host|retrying|s2|unreachable|/srv|s3|s4|unreachable|box:/srv|"; !strings.HasSuffix(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
	if under, apart := kittest.Find(s, "s2").Min.X, kittest.Find(s, "s4").Min.X; under != apart+indent {
		t.Errorf("under its host a row starts at %d, and elsewhere at %d", under, apart)
	}
}
