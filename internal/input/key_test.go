package input

import (
	"encoding/json"
	"testing"
)

type keyCase struct {
	name string
	key  Key
	want string
}

func checkKeys(t *testing.T, m Modes, cases []keyCase) {
	t.Helper()
	for _, c := range cases {
		if got := string(AppendKey([]byte("x"), c.key, m)); got != "x"+c.want {
			t.Errorf("%s under %+v: got %q, want %q", c.name, m, got[1:], c.want)
		}
	}
}

func key(c Code, mods Mods) Key { return Key{Code: c, Mods: mods} }

var (
	russianCtrlC = Key{Code: 'с', Base: 'c', Mods: Ctrl}
	germanAltGrQ = Key{Code: '@', Base: 'q', Layered: true, Text: "@"}
	deadAcute    = Key{Code: '´', Base: '='}
)

func TestXtermKeys(t *testing.T) {
	checkKeys(t, Modes{AltSendsEscape: true}, []keyCase{
		{"letter", Key{Code: 'a', Text: "a", Mods: NumLock}, "a"},
		{"release", Key{Code: 'a', Text: "a", Action: Release}, ""},
		{"repeat", Key{Code: 'a', Text: "a", Action: Repeat}, "a"},
		{"input method", Key{Text: "日本語", Mods: Alt}, "日本語"},
		{"controls in text", Key{Text: "a\x1b\u009b\r"}, "a"},
		{"invalid code", key(-5, Ctrl), ""},
		{"dead key", deadAcute, ""},
		{"after a dead key", Key{Code: 'e', Text: "é"}, "é"},
		{"AltGr", germanAltGrQ, "@"},
		{"Russian Ctrl+C", russianCtrlC, "\x03"},
		{"Russian beside German", Key{Code: 'н', Base: 'y', Latin: 'z', Mods: Ctrl}, "\x1a"},
		{"Alt with a dead key", Key{Code: '´', Dead: true, Mods: Alt}, ""},
		{"Russian Alt", Key{Code: 'с', Base: 'c', Mods: Alt}, "\x1bс"},
		{"German Ctrl+Z", Key{Code: 'z', Base: 'y', Mods: Ctrl}, "\x1a"},
		{"German Ctrl+ö", Key{Code: 'ö', Base: ';', Mods: Ctrl}, "ö"},
		{"German Ctrl+ü", Key{Code: 'ü', Base: '[', Mods: Ctrl}, "ü"},
		{"German Ctrl+AltGr+8", Key{Code: '[', Base: '8', Layered: true, Mods: Ctrl}, "\x1b"},
		{"Neo's Greek layer", Key{Code: 'χ', Base: 'r', Layered: true, Mods: Ctrl}, "χ"},
		{"German Alt+Shift+7", Key{Code: '7', Base: '7', Mods: Alt | Shift, Text: "/"}, "\x1b/"},
		{"Ctrl+C with locks", key('c', Ctrl|Locks), "\x03"},
		{"Ctrl+Shift+A", key('a', Ctrl|Shift), "\x01"},
		{"Ctrl+Alt+I", key('i', Ctrl|Alt), "\x1b\t"},
		{"Alt+Shift+3", Key{Code: '3', Shifted: '§', Mods: Alt | Shift}, "\x1b§"},
		{"Ctrl+Shift+-", Key{Code: '-', Shifted: '_', Mods: Ctrl | Shift}, "\x1f"},
		{"Ctrl+Shift+/", Key{Code: '/', Shifted: '?', Mods: Ctrl | Shift}, "\x7f"},
		{"Ctrl+-", key('-', Ctrl), "-"},
		{"Ctrl+- on a Mac", Key{Code: '-', Mods: Ctrl, Mac: true}, "\x1f"},
		{"Ctrl+Space", key(KeySpace, Ctrl), "\x00"},
		{"Ctrl+1", key('1', Ctrl), "1"},
		{"Ctrl+2", key('2', Ctrl), "\x00"},
		{"Ctrl+3", key('3', Ctrl), "\x1b"},
		{"Ctrl+7", key('7', Ctrl), "\x1f"},
		{"Ctrl+8", key('8', Ctrl), "\x7f"},
		{"Ctrl+\\", key('\\', Ctrl), "\x1c"},
		{"Super+A", Key{Code: 'a', Mods: Super, Text: "a"}, ""},
		{"Shift alone", key(KeyLeftShift, Shift), ""},
		{"Enter", key(KeyEnter, 0), "\r"},
		{"Shift+Enter", key(KeyEnter, Shift), "\r"},
		{"Alt+Enter", key(KeyEnter, Alt), "\x1b\r"},
		{"Alt+Escape", key(KeyEscape, Alt), "\x1b\x1b"},
		{"Backspace", key(KeyBackspace, 0), "\x7f"},
		{"Ctrl+Backspace", key(KeyBackspace, Ctrl), "\b"},
		{"Alt+Backspace", key(KeyBackspace, Alt), "\x1b\x7f"},
		{"Shift+Tab", key(KeyTab, Shift), "\x1b[Z"},
		{"Up", key(KeyUp, NumLock), "\x1b[A"},
		{"Ctrl+Left", key(KeyLeft, Ctrl), "\x1b[1;5D"},
		{"Super+Left", key(KeyLeft, Super), "\x1b[1;9D"},
		{"Home", key(KeyHome, 0), "\x1b[H"},
		{"Delete", key(KeyDelete, 0), "\x1b[3~"},
		{"F1", key(KeyF1, 0), "\x1bOP"},
		{"F3", key(KeyF3, 0), "\x1bOR"},
		{"Shift+F3", key(KeyF3, Shift), "\x1b[1;2R"},
		{"Shift+F5", key(KeyF5, Shift), "\x1b[15;2~"},
		{"F12", key(KeyF12, 0), "\x1b[24~"},
		{"F13", key(KeyF13, 0), "\x1b[25~"},
		{"F35", key(KeyF35, 0), "\x1b[56~"},
		{"Menu", key(KeyMenu, 0), "\x1b[29~"},
		{"Pause", key(KeyPause, 0), ""},
		{"keypad 7", Key{Code: KeyPad7, Mods: NumLock, Text: "7"}, "7"},
		{"keypad 7 on a Mac", Key{Code: KeyPad7, Text: "7"}, "7"},
		{"keypad 7 taken by Compose", key(KeyPad7, NumLock), ""},
		{"keypad 7 unlocked", key(KeyPad7, 0), "\x1b[H"},
		{"Shift undoes Num Lock", key(KeyPad7, NumLock|Shift), "\x1b[1;2H"},
		{"keypad 5 unlocked", key(KeyPad5, 0), "\x1b[E"},
		{"German keypad comma", Key{Code: KeyPadDecimal, Mods: NumLock, Text: ","}, ","},
		{"keypad Enter", key(KeyPadEnter, 0), "\r"},
	})
	checkKeys(t, Modes{AppCursor: true, AppKeypad: true, Newline: true, BackarrowBS: true}, []keyCase{
		{"Up", key(KeyUp, 0), "\x1bOA"},
		{"End", key(KeyEnd, 0), "\x1bOF"},
		{"Shift+Up", key(KeyUp, Shift), "\x1b[1;2A"},
		{"Enter", key(KeyEnter, 0), "\r\n"},
		{"Backspace", key(KeyBackspace, 0), "\b"},
		{"Ctrl+Backspace", key(KeyBackspace, Ctrl), "\x7f"},
		{"Alt without escape", key('x', Alt), "x"},
		{"keypad Enter", key(KeyPadEnter, 0), "\x1bOM"},
		{"keypad plus", Key{Code: KeyPadAdd, Text: "+"}, "\x1bOk"},
		{"Num Lock overrides", Key{Code: KeyPadAdd, Mods: NumLock, Text: "+"}, "+"},
	})
}

func TestModifyOtherKeys(t *testing.T) {
	both := []keyCase{
		{"letter", Key{Code: 'a', Text: "a"}, "a"},
		{"capital", Key{Code: 'a', Mods: Shift, Text: "A"}, "A"},
		{"Enter", key(KeyEnter, NumLock), "\r"},
		{"Shift+Enter", key(KeyEnter, Shift), "\x1b[27;2;13~"},
		{"Ctrl+Tab", key(KeyTab, Ctrl), "\x1b[27;5;9~"},
		{"Ctrl+1", key('1', Ctrl), "\x1b[27;5;49~"},
		{"Ctrl+Shift+1", Key{Code: '1', Shifted: '!', Mods: Ctrl | Shift}, "\x1b[27;6;33~"},
		{"Ctrl+Backspace", key(KeyBackspace, Ctrl), "\b"},
		{"Ctrl+Up", key(KeyUp, Ctrl), "\x1b[1;5A"},
	}
	checkKeys(t, Modes{AltSendsEscape: true, ModifyOtherKeys: 1}, append(both,
		keyCase{"Ctrl+C", key('c', Ctrl), "\x03"},
		keyCase{"Alt+X", key('x', Alt), "\x1bx"},
		keyCase{"Shift+Tab", key(KeyTab, Shift), "\x1b[Z"},
	))
	checkKeys(t, Modes{ModifyOtherKeys: 1}, []keyCase{{"Alt+Tab", key(KeyTab, Alt), "\x1b[27;3;9~"}})
	checkKeys(t, Modes{AltSendsEscape: true, ModifyOtherKeys: 2}, append(both,
		keyCase{"Ctrl+C", key('c', Ctrl), "\x1b[27;5;99~"},
		keyCase{"Russian Ctrl+C", russianCtrlC, "\x1b[27;5;99~"},
		keyCase{"Ctrl+Shift+A", key('a', Ctrl|Shift), "\x1b[27;6;65~"},
		keyCase{"Alt+X", key('x', Alt), "\x1b[27;3;120~"},
		keyCase{"Shift+Tab", key(KeyTab, Shift), "\x1b[27;2;9~"},
		keyCase{"Shift+Space", Key{Code: KeySpace, Mods: Shift, Text: " "}, "\x1b[27;2;32~"},
	))
}

func TestKittyKeys(t *testing.T) {
	modes := func(f KittyFlags) Modes { return Modes{AltSendsEscape: true, AppCursor: true, Kitty: f} }
	checkKeys(t, modes(KittyDisambiguate), []keyCase{
		{"letter", Key{Code: 'a', Text: "a", Mods: NumLock}, "a"},
		{"capital", Key{Code: 'a', Text: "A", Mods: Shift}, "A"},
		{"AltGr", germanAltGrQ, "@"},
		{"dead key", deadAcute, ""},
		{"Escape", key(KeyEscape, 0), "\x1b[27u"},
		{"Enter", key(KeyEnter, NumLock), "\r"},
		{"Shift+Enter", key(KeyEnter, Shift), "\x1b[13;2u"},
		{"Shift+Tab", key(KeyTab, Shift), "\x1b[9;2u"},
		{"Alt+Backspace", key(KeyBackspace, Alt), "\x1b[127;3u"},
		{"Ctrl+C", key('c', Ctrl|NumLock), "\x1b[99;5u"},
		{"Ctrl+Shift+A", key('a', Ctrl|Shift), "\x1b[97;6u"},
		{"Alt+[", Key{Code: '[', Mods: Alt, Text: "["}, "\x1b[91;3u"},
		{"Super+A", Key{Code: 'a', Mods: Super, Text: "a"}, "\x1b[97;9u"},
		{"Up", key(KeyUp, 0), "\x1b[A"},
		{"Up with Num Lock", key(KeyUp, NumLock), "\x1b[1;129A"},
		{"repeat", Key{Code: KeyUp, Action: Repeat}, "\x1b[A"},
		{"release", Key{Code: KeyUp, Action: Release}, ""},
		{"F1", key(KeyF1, 0), "\x1b[P"},
		{"F3", key(KeyF3, 0), "\x1b[13~"},
		{"F13", key(KeyF13, 0), "\x1b[57376u"},
		{"F35", key(KeyF35, 0), "\x1b[57398u"},
		{"Menu", key(KeyMenu, 0), "\x1b[57363u"},
		{"keypad digit", Key{Code: KeyPad1, Mods: NumLock, Text: "1"}, "1"},
		{"Shift undoes Num Lock", key(KeyPad1, NumLock|Shift), "\x1b[57424;130u"},
		{"keypad End", key(KeyPad1, 0), "\x1b[57424u"},
		{"keypad Enter", key(KeyPadEnter, 0), "\x1b[57414u"},
		{"Shift alone", key(KeyLeftShift, Shift), ""},
	})
	checkKeys(t, modes(KittyEventTypes), []keyCase{
		{"Ctrl+C", key('c', Ctrl), "\x03"},
		{"Escape", key(KeyEscape, 0), "\x1b"},
		{"keypad Enter", key(KeyPadEnter, NumLock), "\r"},
		{"keypad End", key(KeyPad1, 0), "\x1b[F"},
		{"released keypad digit", Key{Code: KeyPad1, Mods: NumLock, Action: Release}, "\x1b[49;1:3u"},
		{"Super+A", key('a', Super), "\x1b[97;9u"},
		{"release", Key{Code: 'c', Mods: Ctrl, Action: Release}, "\x1b[99;5:3u"},
	})
	checkKeys(t, modes(KittyAlternateKeys|KittyText), []keyCase{{"Russian Ctrl+C", russianCtrlC, "\x03"}})
	checkKeys(t, modes(7), []keyCase{
		{"repeated letter", Key{Code: 'a', Text: "a", Action: Repeat}, "a"},
		{"released letter", Key{Code: 'a', Text: "a", Action: Release}, "\x1b[97;1:3u"},
		{"repeated Up", Key{Code: KeyUp, Action: Repeat}, "\x1b[1;1:2A"},
		{"repeated Backspace", Key{Code: KeyBackspace, Action: Repeat}, "\x7f"},
		{"released Enter", Key{Code: KeyEnter, Action: Release}, ""},
		{"Russian Ctrl+C", russianCtrlC, "\x1b[1089::99;5u"},
		{"Russian Ctrl+Shift+C", Key{Code: 'с', Base: 'c', Mods: Ctrl | Shift}, "\x1b[1089:1057:99;6u"},
		{"Ctrl+Shift+=", Key{Code: '=', Shifted: '+', Base: '=', Mods: Ctrl | Shift}, "\x1b[61:43;6u"},
		{"no guess at a shifted key", Key{Code: '7', Base: '7', Mods: Ctrl | Shift}, "\x1b[55;6u"},
		{"no shifted key without Shift", Key{Code: '=', Shifted: '+', Mods: Ctrl}, "\x1b[61;5u"},
	})
	checkKeys(t, modes(KittyAllKeys), []keyCase{
		{"letter", Key{Code: 'a', Text: "A", Mods: CapsLock}, "\x1b[97;65u"},
		{"Enter", key(KeyEnter, 0), "\x1b[13u"},
		{"Shift alone", key(KeyLeftShift, Shift), "\x1b[57441;2u"},
		{"input method", Key{Text: "å"}, "å"},
	})
	checkKeys(t, modes(KittyMask), []keyCase{
		{"letter", Key{Code: 'a', Text: "a"}, "\x1b[97;;97u"},
		{"capital", Key{Code: 'a', Text: "A", Mods: Shift}, "\x1b[97:65;2;65u"},
		{"Alt types no text", Key{Code: 'a', Text: "a", Mods: Alt}, "\x1b[97;3u"},
		{"input method", Key{Text: "å日"}, "\x1b[0;;229:26085u"},
		{"released Enter", Key{Code: KeyEnter, Action: Release}, "\x1b[13;1:3u"},
		{"released Ctrl", Key{Code: KeyRightCtrl, Action: Release}, "\x1b[57448;1:3u"},
	})
}

func TestAMacsEditingKeys(t *testing.T) {
	for _, c := range []struct {
		key        Key
		mac, plain string
	}{
		{key(KeyLeft, Alt), "\x1bb", "\x1b[1;3D"},
		{key(KeyRight, Alt|CapsLock), "\x1bf", "\x1b[1;3C"},
		{key(KeyLeft, Super), "\x01", "\x1b[1;9D"},
		{key(KeyRight, Super), "\x05", "\x1b[1;9C"},
		{key(KeyBackspace, Super), "\x15", "\x7f"},
		{key(KeyBackspace, Alt), "\x1b\x7f", "\x1b\x7f"},
		{key(KeyLeft, Alt|Shift), "\x1b[1;4D", "\x1b[1;4D"},
		{Key{Code: KeyLeft, Mods: Alt, Action: Release}, "", ""},
	} {
		onMac := c.key
		onMac.Mac = true
		checkKeys(t, Modes{AltSendsEscape: true}, []keyCase{{"a Mac", onMac, c.mac}, {"Linux", c.key, c.plain}})
		for _, m := range []Modes{{Kitty: KittyDisambiguate}, {ModifyOtherKeys: 2}} {
			checkKeys(t, m, []keyCase{{"a Mac", onMac, string(AppendKey(nil, c.key, m))}})
		}
	}
}

func TestInterrupts(t *testing.T) {
	for k, want := range map[Key]bool{
		russianCtrlC: true, key('c', Ctrl|NumLock): true, key('c', Ctrl|Shift): false,
		{Code: 'j', Base: 'c', Mods: Ctrl}: false, {Code: 'c', Mods: Ctrl, Action: Release}: false,
	} {
		if k.Interrupts() != want {
			t.Errorf("%+v: Interrupts() = %v", k, !want)
		}
	}
}

func TestKeySurvivesJSON(t *testing.T) {
	want := Key{Code: 'с', Shifted: 'С', Base: 'c', Layered: true, Mac: true, Mods: Shift | NumLock, Action: Repeat, Text: "С"}
	data, err := json.Marshal(want)
	if err != nil {
		t.Fatal(err)
	}
	var got Key
	if err := json.Unmarshal(data, &got); err != nil || got != want {
		t.Errorf("%s came back as %+v, %v", data, got, err)
	}
}
