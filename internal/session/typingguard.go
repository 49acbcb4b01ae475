package session

import (
	"errors"
	"time"
	"unicode"
	"unicode/utf8"

	"boringterminal/internal/attention"
	"boringterminal/internal/input"
)

const (
	// midSentence is how soon after a character a question counts as having interrupted the user.
	midSentence = 500 * time.Millisecond
	// guardPause is how long they must then stop typing, which shows that they have noticed.
	guardPause = 700 * time.Millisecond
	// maxHeld is far more than anyone types.
	maxHeld = 1 << 20
)

var errHeldFull = errors.New("a question has just appeared, so this was not pasted; answer it first")

// A typingGuard keeps the rest of a sentence from answering a question that appears in the middle of it.
type typingGuard struct {
	// TypedAt is when a character was last typed, or zero if an Enter has followed.
	TypedAt time.Time `json:"typed_at,omitzero"`
	// Until is when keys go through again, or zero if they do now.
	Until time.Time `json:"until,omitzero"`
	// Held is the text that did not, until the user pastes it.
	Held    string `json:"held,omitempty"`
	Blocked bool   `json:"blocked,omitempty"`
}

func (g *typingGuard) active() bool { return !g.Until.IsZero() }

// follow takes whether the session is blocked, and reports whether that has put the guard up.
func (g *typingGuard) follow(blocked bool, now time.Time) bool {
	began := blocked && !g.Blocked
	g.Blocked = blocked
	if !began || now.Sub(g.TypedAt) > midSentence {
		return false
	}
	g.Until = later(g.Until, g.TypedAt.Add(guardPause))
	return true
}

// endIfPaused reports whether it took the guard down.
func (g *typingGuard) endIfPaused(now time.Time) bool {
	if !due(g.Until, now) {
		return false
	}
	g.Until = time.Time{}
	return true
}

// takeKey reports whether a key must be kept from the program.
func (g *typingGuard) takeKey(key input.Key, now time.Time) bool {
	if !key.Types() {
		return false
	}
	text, kind := textOf(key), keyKind(key)
	if !g.active() || due(g.Until, now) || kind == attention.Interrupt || key.Code == input.KeyEscape {
		if text != "" {
			g.TypedAt = now
		} else if kind == attention.Enter {
			g.TypedAt = time.Time{}
		}
		return false
	}
	switch {
	case kind == attention.Enter && g.Held != "":
		text = "\n"
	case key.Code == input.KeyBackspace:
		_, size := utf8.DecodeLastRuneInString(g.Held)
		g.Held = g.Held[:len(g.Held)-size]
	}
	_ = g.hold(text, now) // a key is dropped only after a paste has filled it
	return true
}

func (g *typingGuard) hold(text string, now time.Time) error {
	g.Until = now.Add(guardPause)
	if len(g.Held)+len(text) > maxHeld {
		return errHeldFull
	}
	g.Held += text
	return nil
}

// textOf returns the characters that a key types, if any.
func textOf(key input.Key) string {
	if key.Mods&(input.Ctrl|input.Alt|input.Super) != 0 {
		return ""
	}
	if first, _ := utf8.DecodeRuneInString(key.Text); key.Text != "" && !unicode.IsControl(first) {
		return key.Text
	}
	if unicode.IsPrint(rune(key.Code)) {
		return string(rune(key.Code))
	}
	return ""
}
