package action

import (
	"slices"
	"testing"

	"boringterminal/internal/input"
)

const shift, alt, ctrl, super = input.Shift, input.Alt, input.Ctrl, input.Super

func TestNoTwoActionsShareAChord(t *testing.T) {
	for _, s := range []System{Mac, Linux} {
		owners := map[Chord]ID{}
		keymap := NewKeymap(s)
		for _, a := range All() {
			if first, _ := Get(a.ID); first != a {
				t.Errorf("%s is in the table twice", a.ID)
			}
			for _, c := range a.defaults(s) {
				if other, taken := owners[c]; taken && other != a.ID {
					t.Errorf("%s is both %s and %s", c.Display(s), other, a.ID)
				}
				owners[c] = a.ID
				if got := keymap.Lookup(input.Key{Code: c.Key, Mods: c.Mods}); got != a.ID {
					t.Errorf("%s runs %q; want %s", c.Display(s), got, a.ID)
				}
				if back, err := ParseChord(c.Display(s), s); err != nil || !slices.Contains(back, c) {
					t.Errorf("%s reads back as %v, %v", c.Display(s), back, err)
				}
			}
		}
	}
}

func TestDisplay(t *testing.T) {
	mac, linux := NewKeymap(Mac), NewKeymap(Linux)
	for id, want := range map[ID][2]string{
		NewSession:      {"⌘T", "Ctrl+Shift+T"},
		Session3:        {"⌘3", "Alt+3"},
		ZoomReset:       {"⌘0", "Ctrl+0"},
		PreviousSession: {"⇧⌘[", "Ctrl+PageUp"},
		MostUrgent:      {"⇧⌘J", "Ctrl+Alt+Shift+J"},
		Help:            {"⌘?", "Ctrl+Shift+?"},
	} {
		if got := [2]string{mac.Display(id), linux.Display(id)}; got != want {
			t.Errorf("%s is shown as %q; want %q", id, got, want)
		}
	}
	if Session1.Number() != 1 || Session9.Number() != 9 || Help.Number() != 0 {
		t.Error("wrong session numbers")
	}
}

func TestLookup(t *testing.T) {
	for name, test := range map[string]struct {
		system System
		key    input.Key
		want   ID
	}{
		"Caps Lock":           {Linux, input.Key{Code: 't', Mods: ctrl | shift | input.CapsLock}, NewSession},
		"Super as ⌘":          {Linux, input.Key{Code: '[', Mods: super | shift}, PreviousSession},
		"Ctrl+C":              {Linux, input.Key{Code: 'c', Mods: ctrl}, None},
		"Ctrl+Shift on a Mac": {Mac, input.Key{Code: 't', Mods: ctrl | shift}, None},
		"Shift is not spare":  {Mac, input.Key{Code: 'k', Shifted: 'K', Mods: super | shift}, None},
		"Alt+!":               {Linux, input.Key{Code: '1', Base: '1', Text: "!", Mods: alt | shift}, None},
		"US ⌘+":               {Mac, input.Key{Code: '=', Shifted: '+', Base: '=', Mods: super | shift}, ZoomIn},
		"US Ctrl+Shift+=":     {Linux, input.Key{Code: '=', Base: '=', Mods: ctrl | shift}, ZoomIn},
		"US Ctrl+Shift+/":     {Linux, input.Key{Code: '/', Shifted: '?', Base: '/', Mods: ctrl | shift}, Help},
		"German Ctrl+/":       {Linux, input.Key{Code: '7', Shifted: '/', Base: '7', Mods: ctrl | shift}, None},
		"US Ctrl+Shift+,":     {Linux, input.Key{Code: ',', Text: "<", Mods: ctrl | shift}, OpenConfig},
		"US Ctrl+=":           {Linux, input.Key{Code: '=', Shifted: '+', Base: '=', Mods: ctrl}, ZoomIn},
		"US Ctrl+-":           {Linux, input.Key{Code: '-', Shifted: '_', Base: '-', Mods: ctrl}, ZoomOut},
		"US Ctrl+_":           {Linux, input.Key{Code: '-', Shifted: '_', Base: '-', Mods: ctrl | shift}, None},
		"US Ctrl+Shift+0":     {Linux, input.Key{Code: '0', Shifted: ')', Base: '0', Mods: ctrl | shift}, ZoomReset},
		"French Ctrl+_":       {Linux, input.Key{Code: '_', Shifted: '8', Base: '8', Mods: ctrl}, None},
		"German Ctrl+=":       {Linux, input.Key{Code: '0', Shifted: '=', Base: '0', Mods: ctrl | shift}, ZoomIn},
		"German Alt+[":        {Linux, input.Key{Code: '[', Base: '8', Layered: true, Mods: alt}, None},
		"keypad":              {Linux, input.Key{Code: input.KeyPadSubtract, Mods: ctrl}, ZoomOut},
		"German ⌘?":           {Mac, input.Key{Code: 'ß', Shifted: '?', Base: '-', Mods: super | shift}, Help},
		"German ß is not -":   {Linux, input.Key{Code: 'ß', Base: '-', Mods: ctrl | shift}, None},
		"German + is not ]":   {Linux, input.Key{Code: '+', Base: ']', Mods: ctrl | shift}, ZoomIn},
		"German ⌘⇧ü":          {Mac, input.Key{Code: 'ü', Base: '[', Mods: super | shift}, PreviousSession},
		"French digits":       {Linux, input.Key{Code: '&', Base: '1', Mods: alt}, Session1},
		"French A":            {Mac, input.Key{Code: 'a', Base: 'q', Mods: super}, SelectAll},
		"Dvorak ' is not Q":   {Mac, input.Key{Code: '\'', Base: 'q', Mods: super}, None},
		"Russian":             {Linux, input.Key{Code: 'е', Base: 't', Text: "Е", Mods: ctrl | shift}, NewSession},
		"Russian Ctrl+C":      {Linux, input.Key{Code: 'с', Base: 'c', Mods: ctrl}, None},
		"an input method":     {Linux, input.Key{Text: "日本"}, None},
	} {
		if got := NewKeymap(test.system).Lookup(test.key); got != test.want {
			t.Errorf("%s runs %q; want %q", name, got, test.want)
		}
	}
}

func TestParseChord(t *testing.T) {
	for text, want := range map[string][]Chord{
		"Ctrl-Page_Up": {{ctrl, input.KeyPageUp}},
		"ctrl++":       {{ctrl, '+'}},
		"alt+-":        {{alt, '-'}},
		"option+comma": {{alt, ','}},
		"shift+F12":    {{shift, input.KeyF12}},
		"⌘⇧J":          {{ctrl | alt | shift, 'j'}, {super | shift, 'j'}},
		"shift+enter":  {{shift, input.KeyEnter}},
		"cmd+5":        {{alt, '5'}, {super, '5'}},

		"": nil, "a": nil, "shift+a": nil, "enter": nil, "ctrl+": nil, "ctrl+ab": nil, "meta+a": nil, "f36": nil, "ctrl+\x01": nil,
	} {
		if got, err := ParseChord(text, Linux); !slices.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("ParseChord(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestParseKey(t *testing.T) {
	for text, want := range map[string]string{
		"escape": "\x1b", "Enter": "\r", "ctrl+c": "\x03", "Ctrl+C": "\x03", "down": "\x1b[B", "shift+tab": "\x1b[Z", "f5": "\x1b[15~",
		"y": "y", "Y": "Y", "shift+y": "Y", "É": "É", "1": "1", "+": "+", "-": "-", "space": " ", "alt+b": "\x1bb", "alt+shift+b": "\x1bB",
		"ctrl+_": "\x1f", "ctrl+space": "\x00", "cmd+up": "\x1b[1;9A",

		"": "", "yes": "", "ctrl+": "", "shift+1": "", "\n": "",
	} {
		k, err := ParseKey(text)
		if got := string(input.AppendKey(nil, k, input.Modes{AltSendsEscape: true})); got != want || (err == nil) != (want != "") {
			t.Errorf("%q sends %q, with error %v; want %q", text, got, err, want)
		}
	}
}

func TestBindTakesAChordFromItsOwner(t *testing.T) {
	m := NewKeymap(Mac)
	m.Bind(Inbox, []Chord{{super, 'k'}})
	if m.Lookup(input.Key{Code: 'k', Mods: super}) != Inbox || m.Lookup(input.Key{Code: 'j', Mods: super}) != None || m.Display(Clear) != "" {
		t.Errorf("inbox has %v and clear has %v", m.Chords(Inbox), m.Chords(Clear))
	}
}

func TestHeldModifiers(t *testing.T) {
	if !Linux.HoldsLinks(ctrl) || !Linux.HoldsLinks(super) || Mac.HoldsLinks(ctrl) {
		t.Error("links take ⌘, and Ctrl on Linux")
	}
	if !Linux.HoldsNumbers(alt|input.NumLock) || Linux.HoldsNumbers(alt|ctrl) || Mac.HoldsNumbers(alt) {
		t.Error("numbers take ⌘ alone, and Alt alone on Linux")
	}
}
