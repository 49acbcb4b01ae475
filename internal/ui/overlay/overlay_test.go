package overlay

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/kit/kittest"
	"boringterminal/internal/render/scene"
)

func draw(m Modal, width, height int) kit.Canvas {
	c := kittest.Canvas(width, height)
	m.Draw(c, image.Rect(0, 0, width, height))
	return c
}

func click(m Modal, c kit.Canvas, label string) bool {
	return m.Pointer(c.Style, kit.Pointer{Button: input.ButtonLeft, Clicks: 1, At: kittest.Middle(kittest.Find(c.Scene, label))})
}

func TestDialogButtons(t *testing.T) {
	for label, want := range map[string][2]bool{"Open": {true, true}, "Cancel": {true, false}, "Sure?": {false, false}} {
		accepted := false
		d := &Dialog{Title: "Sure?", Verb: "Open", Accept: func() { accepted = true }}
		if done := click(d, draw(d, 800, 600), label); [2]bool{done, accepted} != want {
			t.Errorf("a click on %s: done %v, accepted %v", label, done, accepted)
		}
	}
}

func TestDialogQuotesAllOfALongLink(t *testing.T) {
	uri := "x:" + strings.Repeat("0", 3000) + "/end"
	d := &Dialog{Title: "Open?", Verb: "Open", Quote: []string{uri}}
	c := draw(d, 400, 300)
	if strings.Join(d.wrapped, "") != uri || strings.Contains(kittest.Text(c.Scene), "end|") {
		t.Fatalf("before scrolling: %s", kittest.Text(c.Scene))
	}
	d.Pointer(c.Style, kit.Pointer{Action: input.Motion, WheelY: -1000})
	c = draw(d, 400, 300)
	if !strings.Contains(kittest.Text(c.Scene), "end|") || !kittest.Find(c.Scene, "Open").In(image.Rect(0, 0, 400, 300)) {
		t.Errorf("after scrolling: %s", kittest.Text(c.Scene))
	}
}

func TestMenu(t *testing.T) {
	var chosen string
	item := func(label string) Item { return Item{Label: label, Do: func() { chosen += label }} }
	m := NewMenu(image.Pt(395, 295), item("a"), Item{}, item("b"))
	c := draw(m, 400, 300)
	if r := kittest.Find(c.Scene, "b"); !r.In(image.Rect(0, 0, 400, 300)) || r.Empty() {
		t.Errorf("a menu opened in the corner has an item at %v", r)
	}
	for _, code := range []input.Code{input.KeyEnter, input.KeyDown, input.KeyDown, input.KeyEnter} {
		m.Key(input.Key{Code: code})
	}
	if done := click(m, c, "a"); !done || chosen != "ba" {
		t.Errorf("chose %q", chosen)
	}
}

func TestHelpListsEveryBinding(t *testing.T) {
	c := kittest.Canvas(2000, 2000)
	c.Keys.Bind(action.Inbox, []action.Chord{{Key: input.KeyF2}})
	new(Help).Draw(c, image.Rect(0, 0, 2000, 2000))
	text := kittest.Text(c.Scene)
	for _, a := range action.All() {
		want := "|" + c.Keys.Display(a.ID) + "|" + strings.TrimSuffix(a.Label, "…") + "|"
		if a.ID.Number() != 0 {
			want = "|Alt+1 to 9|Session 1 to 9|"
		}
		if c.Keys.Display(a.ID) != "" && !strings.Contains(text, want) {
			t.Errorf("no %s", want)
		}
	}
}

// smallFont measures as the embedded font does at the list's size.
type smallFont struct{ kittest.Mono }

func (f smallFont) TextWidth(text string, font scene.Font) int {
	return f.Mono.TextWidth(text, font) * 7 / 8
}

func TestHelpFitsTheDefaultWindow(t *testing.T) {
	window := image.Rect(0, 0, 1040, 556)
	c, h := kittest.Canvas(window.Dx(), window.Dy()), new(Help)
	c.Measurer = smallFont{}
	h.Draw(c, window)
	for _, section := range sections(c.Keys) {
		for _, line := range section {
			if r := kittest.Find(c.Scene, line.label); r.Empty() || !r.In(h.scroll.View) || r.Dx() < c.TextWidth(line.label, scene.Small) {
				t.Errorf("%q is at %v, and the view is %v", line.label, r, h.scroll.View)
			}
		}
	}
}

func TestNoticesAreBoundedAndExpire(t *testing.T) {
	var n Notices
	start := time.Unix(100, 0)
	for i := range 6 {
		n.Show(fmt.Sprint(i), start.Add(time.Duration(i)*time.Second), fmt.Sprint("n", i, "\x1b"))
	}
	n.Show("3", time.Time{}, "stays")
	next := n.Expire(start.Add(4 * time.Second))
	c := kittest.Canvas(800, 600)
	n.Draw(c, image.Rect(0, 0, 800, 600), kit.Nowhere, false)
	if got := kittest.Text(c.Scene); got != "|✕|stays|✕|n5\uFFFD|" || next != start.Add(5*time.Second) {
		t.Errorf("shown %s until %v", got, next)
	}
	n.Dismiss(kittest.Middle(kittest.Find(c.Scene, "stays")))
	if next := n.Expire(start.Add(time.Hour)); len(n.list) != 0 || !next.IsZero() {
		t.Errorf("left %v, and a timer for %v", n.list, next)
	}
}

func TestCaptionFitsItsText(t *testing.T) {
	c := kittest.Canvas(800, 600)
	Caption(c, image.Rect(0, 0, 800, 600), "Zoomed", scene.Right)
	if r := kittest.Find(c.Scene, "Zoomed"); r.Dx() != 6*8 || r.Min.X < 700 || r.Min.Y < 500 {
		t.Errorf("the caption is at %v", r)
	}
}

func TestPassingNoticesDoNotPushOutOneThatStays(t *testing.T) {
	var n Notices
	n.Show("config", time.Time{}, "stays")
	for i := range maxNotices + 1 {
		n.Show(fmt.Sprint(i), time.Unix(100, 0), fmt.Sprint(i))
	}
	c := kittest.Canvas(800, 600)
	n.Draw(c, image.Rect(0, 0, 800, 600), kit.Nowhere, false)
	if got := kittest.Text(c.Scene); got != "|✕|4|✕|3|✕|2|✕|stays|" {
		t.Errorf("shown %s", got)
	}
}

func TestMenuTakesAPressDragAndRelease(t *testing.T) {
	chosen := ""
	// In the corner, so that the menu opens under the pointer.
	at := image.Pt(380, 280)
	m := NewMenu(at, Item{Label: "a", Do: func() { chosen += "a" }}, Item{Label: "b", Do: func() { chosen += "b" }})
	c := kittest.Canvas(400, 300)
	m.Draw(c, image.Rect(0, 0, 400, 300))
	release := func(at image.Point) bool {
		return m.Pointer(c.Style, kit.Pointer{Action: input.Release, Button: input.ButtonRight, At: at})
	}
	if release(at.Add(image.Pt(2, 2))) || !release(kittest.Middle(kittest.Find(c.Scene, "a"))) || chosen != "a" {
		t.Errorf("chose %q", chosen)
	}
}
