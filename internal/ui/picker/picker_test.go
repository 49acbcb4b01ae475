package picker

import (
	"image"
	"strings"
	"testing"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/kit/kittest"
	"boringterminal/internal/render/scene"
)

func actions(picked *action.ID) (items []Item) {
	for _, a := range action.All() {
		items = append(items, Item{Label: a.Label, Also: string(a.ID), Do: func() { *picked = a.ID }})
	}
	return items
}

func draw(p *Picker, width, height int) (kit.Canvas, *scene.Scene) {
	c := kittest.Canvas(width, height)
	p.Draw(c, image.Rect(0, 0, width, height))
	return c, c.Scene
}

func TestTheBestMatchIsFirst(t *testing.T) {
	queries := map[string]action.ID{
		"copy": action.Copy, " Copy M": action.CopyMode, "down split": action.SplitDown, "find": action.Find,
		"zoom-in": action.ZoomIn, "config": action.OpenConfig, "nwwin": action.NewWindow, "zzz": action.None,
	}
	for _, a := range action.All() {
		queries[strings.TrimSuffix(a.Label, "…")] = a.ID
	}
	for query, want := range queries {
		var got action.ID
		p := New("", actions(&got))
		p.Field().Insert(query)
		if done := p.Key(input.Key{Code: input.KeyEnter}); got != want || done != (want != action.None) {
			t.Errorf("%q picks %q (done %v), want %q", query, got, done, want)
		}
	}
}

func TestTheChoiceStaysInViewAndCanBeClicked(t *testing.T) {
	var got action.ID
	p := New("", actions(&got))
	for range action.All() {
		p.Key(input.Key{Code: input.KeyPageDown})
	}
	last := action.All()[len(action.All())-1]
	c, s := draw(p, 260, 150)
	at := kittest.Middle(kittest.Find(s, last.Label))
	if !p.Pointer(c.Style, kit.Pointer{Action: input.Press, Button: input.ButtonLeft, At: at}) || got != last.ID {
		t.Errorf("a click at %v picks %q in %s", at, got, kittest.Text(s))
	}
}
