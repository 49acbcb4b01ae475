package ime

import (
	"strings"
	"unicode"

	"boringterminal/internal/input"
)

// A Preedit is text being composed, not yet sent. Offsets count bytes of Text.
type Preedit struct {
	Text   string
	Cursor int
	// Start and End bound the clause being converted; they are equal if none is.
	Start, End int
}

// newPreedit builds a Preedit from an input method's offsets, which count
// units of which width says how many a character takes.
func newPreedit(text string, cursor, start, end int, width func(rune) int) Preedit {
	var p Preedit
	var b strings.Builder
	at := 0
	for _, r := range text {
		if printable(r) {
			b.WriteRune(r)
		}
		at += width(r)
		if at <= cursor {
			p.Cursor = b.Len()
		}
		if at <= start {
			p.Start = b.Len()
		}
		if at <= max(start, end) {
			p.End = b.Len()
		}
	}
	p.Text = b.String()
	return p
}

// A composition decides what becomes of each key offered to an input method.
// Between open and settle it gathers what the method does about the key.
type composition struct {
	send func(input.Key)
	show func(Preedit)

	preedit Preedit
	down    map[int]bool // scancodes whose press was sent

	opened    bool
	composed  bool // there was a preedit at some time since open
	committed string
	cleared   string // a preedit that went since open, with no commit yet in its place
}

func (c *composition) active() bool { return c.preedit.Text != "" }

func (c *composition) open() {
	if !c.opened {
		c.opened, c.composed = true, c.active()
	}
}

func (c *composition) setPreedit(p Preedit) {
	if p == c.preedit {
		return
	}
	c.cleared = ""
	if c.opened && c.committed == "" && p.Text == "" {
		c.cleared = c.preedit.Text
	}
	c.preedit = p
	c.composed = c.composed || c.active()
	if c.show != nil {
		c.show(p)
	}
}

// commit takes finished text, which may also come from a click or dictation.
func (c *composition) commit(text string) {
	c.cleared = ""
	c.committed += strings.Map(func(r rune) rune {
		if printable(r) {
			return r
		}
		return -1
	}, text)
	if !c.opened {
		c.sendCommitted()
	}
}

func (c *composition) sendCommitted() {
	if text := c.committed; text != "" {
		c.committed = ""
		c.send(input.Key{Text: text})
	}
}

// settle ends the offer of s, which the method either used or declined.
func (c *composition) settle(s stroke, declined bool) {
	c.opened, c.cleared = false, ""
	if !declined && !c.composed && c.committed != "" && s.Types() && typesText(s.Code) && s.Mods&(input.Ctrl|input.Super) == 0 {
		// The method only said what the key types: it is still that key.
		s.Text, c.committed = c.committed, ""
		c.pass(s)
		return
	}
	c.sendCommitted()
	if declined || !s.Types() {
		c.pass(s)
	}
}

// pass sends s, but a release only if its press was sent.
func (c *composition) pass(s stroke) {
	switch {
	case s.Code == 0:
		if s.Text == "" {
			return
		}
	case s.Action == input.Release:
		if !c.down[s.scancode] {
			return
		}
		delete(c.down, s.scancode)
	case !c.down[s.scancode]:
		c.down[s.scancode] = true
		s.Action = input.Press
	}
	c.send(s.Key)
}

// printable excludes controls, and the range in which AppKit names function keys.
func printable(r rune) bool { return !unicode.IsControl(r) && (r < 0xF700 || r > 0xF7FF) }

// typesText reports whether a key can carry text. An unknown key can.
func typesText(c input.Code) bool {
	return c == 0 || c.IsCharacter() || c >= input.KeyPad0 && c <= input.KeyPadSeparator && c != input.KeyPadEnter
}
