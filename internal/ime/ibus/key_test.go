package ibus

import (
	"testing"

	"github.com/godbus/dbus/v5"

	"boringterminal/internal/input"
)

func TestEncode(t *testing.T) {
	for _, c := range []struct {
		name    string
		key     input.Key
		keycode int
		want    Key // zero if it is not offered
	}{
		{"letter", input.Key{Code: 'a', Text: "A", Mods: input.Shift}, 38, Key{'A', 30, 1}},
		{"its release", input.Key{Code: 'a', Action: input.Release}, 38, Key{'a', 30, releaseMask}},
		{"Cyrillic", input.Key{Code: 'ф', Text: "ф"}, 38, Key{0x1000444, 30, 0}},
		{"Ctrl+J", input.Key{Code: 'j', Mods: input.Ctrl}, 44, Key{'j', 36, 4}},
		{"Enter", input.Key{Code: input.KeyEnter}, 36, Key{0xFF0D, 28, 0}},
		{"F7", input.Key{Code: input.KeyF7}, 73, Key{0xFFC4, 65, 0}},
		{"Shift going down", input.Key{Code: input.KeyLeftShift, Mods: input.Shift}, 50, Key{0xFFE1, 42, 0}},
		{"Shift going up", input.Key{Code: input.KeyLeftShift, Action: input.Release}, 50, Key{0xFFE1, 42, releaseMask | 1}},
		{"Henkan", input.Key{}, 100, Key{0xFF23, 92, 0}},
		{"Zenkaku", input.Key{}, 49, Key{0xFF2A, 41, 0}},
		{"backquote", input.Key{Code: '`', Text: "`"}, 49, Key{'`', 41, 0}},
		{"dead key", input.Key{Code: '´'}, 21, Key{}},
		{"dead key in Zenkaku's place", input.Key{Code: '^'}, 49, Key{}},
		{"backquote's release", input.Key{Code: '`', Action: input.Release}, 49, Key{'`', 41, releaseMask}},
		{"text from no key", input.Key{Text: "é"}, 0, Key{}},
	} {
		if got, ok := Encode(c.key, c.keycode); got != c.want || ok != (c.want != Key{}) {
			t.Errorf("%s: got %#x and %v, want %#x", c.name, got, ok, c.want)
		}
	}
}

func TestDecode(t *testing.T) {
	for key, want := range map[Key]input.Key{
		{Sym: 0xFF08}:                     {Code: input.KeyBackspace},
		{Sym: 'A', State: 1}:              {Code: 'a', Text: "A", Mods: input.Shift},
		{Sym: 0x1000444}:                  {Code: 'ф', Text: "ф"},
		{Sym: 0xFF08, State: releaseMask}: {},
		{Sym: 0xFF23}:                     {},
		{Sym: 0x100001B}:                  {},
	} {
		if got, ok := key.Decode(); got != want || ok != (want != input.Key{}) {
			t.Errorf("%#x: got %+v and %v, want %+v", key, got, ok, want)
		}
	}
}

func TestDecodeText(t *testing.T) {
	clause := wireAttribute{Name: "IBusAttribute", Type: backgroundAttribute, Start: 1, End: 3}
	attributes := wireAttributes{Name: "IBusAttrList", List: []dbus.Variant{dbus.MakeVariant(7), dbus.MakeVariant(clause)}}
	text := wireText{Name: "IBusText", Text: "日本語", Attributes: dbus.MakeVariant(attributes)}
	if got, want := decodeText(dbus.MakeVariant(text)), (Preedit{Text: "日本語", Start: 1, End: 3}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := decodeText(dbus.MakeVariant("bare")); got != (Preedit{}) {
		t.Errorf("a malformed text gives %+v", got)
	}
}
