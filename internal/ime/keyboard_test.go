package ime

import (
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"boringterminal/internal/input"
)

// A record is what a Keyboard has delivered, in short: Ctrl+a, ^a for a
// release, e=é for a key and its text, =日本 for text alone.
type record []string

var keyNames = map[input.Code]string{
	0: "", input.KeyEnter: "Enter", input.KeyLeft: "Left", input.KeySpace: "Space",
	input.KeyBackspace: "Backspace", input.KeyLeftShift: "Shift",
}

func (r *record) add(k input.Key) {
	name, ok := keyNames[k.Code]
	if !ok {
		name = string(rune(k.Code))
	}
	if k.Mods&input.Alt != 0 {
		name = "Alt+" + name
	}
	if k.Mods&input.Ctrl != 0 {
		name = "Ctrl+" + name
	}
	if k.Text != "" {
		name += "=" + k.Text
	}
	*r = append(*r, map[input.Action]string{input.Repeat: "*", input.Release: "^"}[k.Action]+name)
}

func (r *record) String() string { return strings.Join(*r, " ") }

// event plays GLFW's callbacks for one key, which has a scancode of its own.
func event(k *Keyboard, action input.Action, mods input.Mods, code input.Code, text string) {
	k.Key(input.Key{Code: code, Mods: mods, Action: action}, 1000+int(code))
	for _, r := range text {
		k.Char(r)
	}
}

func press(k *Keyboard, code input.Code, text string) { event(k, input.Press, 0, code, text) }
func release(k *Keyboard, code input.Code)            { event(k, input.Release, 0, code, "") }

func TestPairing(t *testing.T) {
	for _, c := range []struct {
		name string
		play func(*Keyboard)
		want string
	}{
		{"keys in one batch", func(k *Keyboard) { press(k, 'a', "a"); press(k, 'b', "b"); release(k, 'a') }, "a=a b=b ^a"},
		{"no character", func(k *Keyboard) { event(k, input.Press, input.Ctrl, 'a', "") }, "Ctrl+a"},
		{"dead key", func(k *Keyboard) { press(k, '´', ""); k.Flush(); press(k, 'e', "é") }, "´ e=é"},
		{"text from no key", func(k *Keyboard) { k.Char('日'); k.Char('本') }, "=日本"},
		{"text after a release", func(k *Keyboard) { press(k, 'a', "a"); release(k, 'a'); k.Char('x') }, "a=a ^a =x"},
		{"text after a flush", func(k *Keyboard) { press(k, 'a', "a"); k.Flush(); k.Char('x') }, "a=a =x"},
		{"Compose ending on an arrow", func(k *Keyboard) { press(k, input.KeyLeft, "←"); release(k, input.KeyLeft) }, "=←"},
		{"unknown key", func(k *Keyboard) { press(k, 0, "¥"); press(k, 0, ""); release(k, 0) }, "=¥"},
		{"controls", func(k *Keyboard) { press(k, input.KeyEnter, "\r\uF700") }, "Enter"},
		{"release without press", func(k *Keyboard) { release(k, input.KeyEnter) }, ""},
		{"repeat", func(k *Keyboard) { event(k, input.Repeat, 0, 'a', "a"); event(k, input.Repeat, 0, 'a', "a") }, "a=a *a=a"},
	} {
		var got record
		k := newKeyboard(Options{Key: got.add})
		c.play(k)
		k.Flush()
		if got.String() != c.want {
			t.Errorf("%s: got %q, want %q", c.name, &got, c.want)
		}
	}
}

// mac plays key presses as GLFW and AppKit do.
type mac struct{ *appKitClient }

// key presses a key; method is what the input method does if it is asked.
func (m mac) key(code input.Code, mods input.Mods, flags uint, method ...func()) {
	event(m.Keyboard, input.Press, mods, code, "")
	m.interpret(flags, string(rune(code)), func() {
		for _, step := range method {
			step()
		}
	})
	release(m.Keyboard, code)
}

func (m mac) mark(text string) func()   { return func() { m.setMarkedText(text, utf16Len(text), 0) } }
func (m mac) insert(text string) func() { return func() { m.insertText(text) } }

func TestAppKit(t *testing.T) {
	const enter, backspace = input.KeyEnter, input.KeyBackspace
	for _, c := range []struct {
		name string
		play func(m mac)
		want string
	}{
		{"typing", func(m mac) { m.key('a', 0, 0, m.insert("a")); m.key(enter, 0, 0, m.doCommand) }, "a=a ^a Enter ^Enter"},
		{"function key", func(m mac) { m.key(input.KeyLeft, 0, 0, m.insert("\uF702")) }, "Left ^Left"},
		{"Japanese", func(m mac) {
			m.key('n', 0, 0, m.mark("にほんご"))
			m.key(input.KeySpace, 0, 0, m.mark("日本語"))
			m.key(enter, 0, 0, m.insert("日本語"))
		}, "=日本語"},
		{"erasing the composition", func(m mac) {
			m.key('a', 0, 0, m.mark("あ"))
			m.key(backspace, 0, 0, m.mark(""))
			m.key(backspace, 0, 0, m.doCommand)
		}, "Backspace ^Backspace"},
		{"declined while composing", func(m mac) { m.key('a', 0, 0, m.mark("あ")); m.key(enter, 0, 0, m.doCommand) }, ""},
		{"Korean Enter", func(m mac) {
			m.key('g', 0, 0, m.mark("한"))
			m.key(enter, 0, 0, m.insert("한"), m.doCommand)
		}, "=한 Enter ^Enter"},
		{"Ctrl skips AppKit", func(m mac) { m.key('j', input.Ctrl, 0, m.insert("wrong")) }, "Ctrl+j ^j"},
		{"Ctrl edits a composition", func(m mac) { m.key('a', 0, 0, m.mark("あ")); m.key('k', input.Ctrl, 0, m.mark("ア")) }, ""},
		{"left Option is Alt", func(m mac) { m.key('a', input.Alt, leftOptionFlag, m.insert("å")) }, "Alt+a=a ^a"},
		{"right Option types", func(m mac) { m.key('a', input.Alt, rightOptionFlag, m.insert("å")) }, "a=å ^a"},
		{"right Option modifies arrows", func(m mac) { m.key(input.KeyLeft, input.Alt, rightOptionFlag, m.doCommand) }, "Alt+Left ^Left"},
		{"dead key", func(m mac) { m.key('e', input.Alt, rightOptionFlag, m.mark("´")); m.key('e', 0, 0, m.insert("é")) }, "=é"},
		{"text on Enter is not Enter", func(m mac) { m.key(enter, 0, 0, m.insert("😀")) }, "=😀"},
		{"Option with no side", func(m mac) { m.key('a', input.Alt, optionFlag, m.insert("å")) }, "Alt+a=a ^a"},
		{"right Option with its flag", func(m mac) { m.key('a', input.Alt, optionFlag|rightOptionFlag, m.insert("å")) }, "a=å ^a"},
		{"Ctrl with a JIS key", func(m mac) { event(m.Keyboard, input.Press, input.Ctrl, 0, ""); m.interpret(0, "_", nil) }, "Ctrl+_"},
		{"emoji picker", func(m mac) { m.key(input.KeySpace, input.Ctrl|input.Super, 0) }, ""},
		{"commit on discarding", func(m mac) { m.key('g', 0, 0, m.mark("한")); m.discard(m.insert("한")); m.insertText("x") }, "=x"},
		{"dictation", func(m mac) { m.insertText("hello\n") }, "=hello"},
	} {
		var got record
		k := newKeyboard(Options{Key: got.add})
		k.SetOptionAsAlt(true, false)
		c.play(mac{&appKitClient{Keyboard: k}})
		k.Flush()
		if got.String() != c.want {
			t.Errorf("%s: got %q, want %q", c.name, &got, c.want)
		}
	}
}

func TestAppKitRanges(t *testing.T) {
	var shown Preedit
	a := &appKitClient{Keyboard: newKeyboard(Options{Preedit: func(p Preedit) { shown = p }})}
	ranges := func() string {
		return fmt.Sprintln(a.markedRange()) + fmt.Sprint(a.selectedRange())
	}
	if want := fmt.Sprint(math.MaxInt, " 0\n0 0"); ranges() != want {
		t.Errorf("idle ranges are %q, want %q", ranges(), want)
	}
	a.SetCursor(image.Rect(10, 20, 18, 36))
	if got := a.cursorRect(100); got != image.Rect(10, 64, 18, 80) {
		t.Errorf("the cursor is at %v", got)
	}
	a.setMarkedText("𠮷野家", 2, 1) // the first takes two UTF-16 units
	if want := (Preedit{Text: "𠮷野家", Cursor: 7, Start: 4, End: 7}); shown != want || ranges() != "0 4\n2 1" {
		t.Errorf("got %+v and %q, want %+v", shown, ranges(), want)
	}
	a.setMarkedText("a\x1bb", math.MaxInt, math.MaxUint)
	if want := (Preedit{Text: "ab", Cursor: 2, Start: 2, End: 2}); a.Preedit() != want {
		t.Errorf("got %+v, want %+v", a.Preedit(), want)
	}
}

func TestAppKitTakesTheShiftedKeyFromTheLayout(t *testing.T) {
	var got input.Key
	a := &appKitClient{Keyboard: newKeyboard(Options{Key: func(k input.Key) { got = k }})}
	event(a.Keyboard, input.Press, input.Ctrl|input.Shift, '7', "")
	a.interpret(0, "/", nil)
	if want := (input.Key{Code: '7', Shifted: '/', Mods: input.Ctrl | input.Shift}); got != want {
		t.Errorf("a German Ctrl+Shift+7 is %+v", got)
	}
}
