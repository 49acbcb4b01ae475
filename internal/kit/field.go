package kit

import (
	"image"
	"strings"
	"unicode"

	"boringterminal/internal/input"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/safetext"
	"boringterminal/internal/vt/uni"
)

// MaxField is the most bytes that a Field holds; further text is dropped.
const MaxField = 1024

// A Field is one line of editable text. The zero value is empty.
type Field struct {
	Placeholder string
	// Preedit is what an input method is composing at the caret.
	Preedit scene.Preedit
	// Caret is where the caret was last drawn.
	Caret image.Rectangle

	text     string
	caret    int  // a byte offset at the edge of a cluster
	selected bool // all of the text, which the next edit replaces
}

// Text returns the contents.
func (f *Field) Text() string { return f.text }

// Set replaces the contents and selects them.
func (f *Field) Set(text string) {
	f.replace(0, len(f.text), text)
	f.SelectAll()
}

// SelectAll makes the next edit replace everything.
func (f *Field) SelectAll() { f.caret, f.selected = len(f.text), f.text != "" }

// Insert types or pastes text. Line breaks and other controls become spaces.
func (f *Field) Insert(text string) { f.replace(f.caret, f.caret, text) }

func (f *Field) replace(from, to int, text string) {
	if f.selected {
		from, to, f.selected = 0, len(f.text), false
	}
	room := MaxField - len(f.text) + to - from
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, strings.ToValidUTF8(text[:min(len(text), room)], ""))
	f.text, f.caret = f.text[:from]+text+f.text[to:], from+len(text)
}

// Key edits the text, with the Mac's keys and readline's.
func (f *Field) Key(k input.Key) {
	mods := k.Mods &^ (input.Locks | input.Shift)
	code := k.Code
	if mods == input.Ctrl {
		switch code {
		case 'a':
			code, mods = input.KeyHome, 0
		case 'e':
			code, mods = input.KeyEnd, 0
		case 'u':
			code, mods = input.KeyBackspace, input.Super
		case 'w':
			code = input.KeyBackspace
		}
	}
	switch {
	case code == input.KeyBackspace:
		f.replace(f.left(mods), f.caret, "")
	case code == input.KeyDelete:
		f.replace(f.caret, f.right(mods), "")
	case code == input.KeyHome, code == input.KeyLeft && f.selected:
		f.caret, f.selected = 0, false
	case code == input.KeyEnd:
		f.caret, f.selected = len(f.text), false
	case code == input.KeyLeft:
		f.caret = f.left(mods)
	case code == input.KeyRight:
		f.caret, f.selected = f.right(mods), false
	case mods == 0 && k.Text != "":
		f.Insert(k.Text)
	}
}

// left returns the offset one cluster, one word (Alt or Ctrl) or the whole line (⌘) before the caret.
func (f *Field) left(mods input.Mods) int {
	before := f.text[:f.caret]
	switch {
	case mods&input.Super != 0:
		return 0
	case mods != 0:
		return strings.LastIndexByte(strings.TrimRight(before, " "), ' ') + 1
	}
	for at := 0; ; {
		size, _ := uni.FirstCluster(before[at:])
		if at+size >= len(before) {
			return at
		}
		at += size
	}
}

// right is left's mirror image.
func (f *Field) right(mods input.Mods) int {
	after := f.text[f.caret:]
	switch {
	case mods&input.Super != 0 || after == "":
		return len(f.text)
	case mods != 0:
		rest := strings.TrimLeft(after, " ")
		word, _, _ := strings.Cut(rest, " ")
		return len(f.text) - len(rest) + len(word)
	}
	size, _ := uni.FirstCluster(after)
	return f.caret + size
}

// Draw adds the field in r, scrolled to show the caret if it has the keyboard.
func (f *Field) Draw(c Canvas, r image.Rectangle, hasKeyboard bool) {
	c.Fill(r, c.Field, 6)
	c.Outline(r, c.Border, 6)
	r = c.Pad(r, 8, 0)
	r = Centered(r, image.Pt(r.Dx(), c.LineHeight(scene.Body)))
	if r.Empty() {
		return
	}
	c = c.Clipped(r)

	before, after := safetext.Disarm(f.text[:f.caret]), safetext.Disarm(f.text[f.caret:])
	if f.selected && f.Preedit.Text != "" {
		before = ""
	}
	composed := before + safetext.Disarm(f.Preedit.Text)
	upTo := func(offset int) int { return c.TextWidth(before+safetext.Disarm(f.Preedit.Text[:offset]), scene.Body) }
	caret := upTo(f.Preedit.Caret)
	x := r.Min.X - max(caret+c.Hairline()-r.Dx(), 0)
	span := func(from, to int) image.Rectangle { return image.Rect(x+from, r.Min.Y, x+to, r.Max.Y) }
	f.Caret = span(caret, caret+c.Hairline())

	switch {
	case f.Preedit.Text != "":
		c.Fill(span(upTo(f.Preedit.Start), upTo(f.Preedit.End)), c.Selection, 2)
		line := span(upTo(0), upTo(len(f.Preedit.Text)))
		c.Fill(CutBottom(&line, c.Hairline()), c.Text, 0)
	case f.text == "":
		c.Label(r, f.Placeholder, scene.Body, c.Faint, scene.Left)
	case f.selected && hasKeyboard:
		c.Fill(span(0, caret), c.Selection, 2)
	}
	c.Label(span(0, c.TextWidth(composed+after, scene.Body)), composed+after, scene.Body, c.Text, scene.Left)
	if hasKeyboard && !f.selected {
		c.Fill(f.Caret, c.Accent, 0)
	}
}

// IsEnter reports whether k is either Enter key.
func IsEnter(k input.Key) bool { return k.Code == input.KeyEnter || k.Code == input.KeyPadEnter }

// Vertical returns -1 for a key that moves up a list, 1 for down, and otherwise 0.
func Vertical(k input.Key) int {
	ctrl := k.Mods&^input.Locks == input.Ctrl
	switch {
	case k.Code == input.KeyUp, ctrl && k.Code == 'p':
		return -1
	case k.Code == input.KeyDown, ctrl && k.Code == 'n':
		return 1
	}
	return 0
}
