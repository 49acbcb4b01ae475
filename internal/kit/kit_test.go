package kit_test

import (
	"image"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/kit/kittest"
	"boringterminal/internal/render/scene"
)

func TestFieldEditing(t *testing.T) {
	end, left, back := input.Key{Code: input.KeyEnd}, input.Key{Code: input.KeyLeft}, input.Key{Code: input.KeyBackspace}
	x := input.Key{Code: 'x', Text: "x"}
	for _, c := range []struct {
		name, text string
		keys       []input.Key
		want       string
	}{
		{"typing replaces what was set", "old", []input.Key{x, x}, "xx"},
		{"left leaves the selection at its start", "old", []input.Key{left, x}, "xold"},
		{"backspace takes a cluster", "a👩‍👩‍👧", []input.Key{end, back}, "a"},
		{"left passes a cluster", "ae\u0301", []input.Key{end, left, x}, "axe\u0301"},
		{"delete", "日本", []input.Key{{Code: input.KeyHome}, {Code: input.KeyDelete}}, "本"},
		{"a word back", "one two ", []input.Key{end, {Code: 'w', Mods: input.Ctrl}}, "one "},
		{"a word forward", "one two", []input.Key{left, {Code: input.KeyRight, Mods: input.Alt}, x}, "onex two"},
		{"to the start", "one two", []input.Key{end, left, {Code: 'u', Mods: input.Ctrl}}, "o"},
		{"Alt types nothing", "", []input.Key{{Code: 'x', Text: "x", Mods: input.Alt}, back, left}, ""},
		{"controls become spaces", "", []input.Key{{Text: "a\nb\x1b"}}, "a b "},
	} {
		var f kit.Field
		f.Set(c.text)
		for _, k := range c.keys {
			f.Key(k)
		}
		if f.Text() != c.want {
			t.Errorf("%s: got %q, want %q", c.name, f.Text(), c.want)
		}
	}
}

func TestLongFieldIsBoundedAndShowsItsCaret(t *testing.T) {
	var f kit.Field
	f.Insert(strings.Repeat("語", 1000))
	if len(f.Text()) != kit.MaxField/3*3 || !utf8.ValidString(f.Text()) {
		t.Errorf("the field holds %d bytes", len(f.Text()))
	}
	box := image.Rect(0, 0, 200, 30)
	if f.Draw(kittest.Canvas(200, 30), box, true); f.Caret.Empty() || !f.Caret.In(box) {
		t.Errorf("the caret is at %v", f.Caret)
	}
}

func TestFieldShowsTheClauseBeingConverted(t *testing.T) {
	var f kit.Field
	f.Insert("a")
	f.Preedit = scene.Preedit{Text: "今日は晴れ", Caret: 9, Start: 9, End: 15}
	c := kittest.Canvas(200, 30)
	f.Draw(c, image.Rect(0, 0, 200, 30), true)
	var clause image.Rectangle
	for _, item := range c.Scene.Items {
		if box, ok := item.(scene.Box); ok && box.Color == scene.Solid(c.Selection) {
			clause = box.Rect
		}
	}
	if want := image.Rect(64, 7, 96, 23); clause != want || f.Caret.Min != want.Min {
		t.Errorf("the clause is at %v and the caret at %v, want %v", clause, f.Caret, want)
	}
}

func TestWrap(t *testing.T) {
	style := kittest.Canvas(0, 0).Style
	for text, want := range map[string][]string{
		"one two three": {"one two", "three"},
		"abcdefghij k":  {"abcdefg", "hij k"},
		"日本語のタイトル":      {"日本語", "のタイ", "トル"},
	} {
		if got := style.Wrap(text, scene.Body, 7*8); !slices.Equal(got, want) {
			t.Errorf("Wrap(%q) = %q, want %q", text, got, want)
		}
	}
	if got := style.Wrap("ab", scene.Body, -5); len(got) != 2 {
		t.Errorf("with no room: %q", got)
	}
}
