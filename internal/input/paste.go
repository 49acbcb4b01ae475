package input

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"
)

// AppendPaste appends text as a paste, bracketed if the program asked for that.
//
// Line endings become CR, as the Enter key sends them. Other controls but Tab
// are dropped: ESC and C1 could end the bracket early, and the tty acts on
// Ctrl-C, Ctrl-D and their like before any program sees a bracket. Invalid
// UTF-8 becomes U+FFFD.
func AppendPaste(dst []byte, text string, m Modes) []byte {
	if text == "" {
		return dst
	}
	dst = slices.Grow(dst, len(pasteStart)+len(text)+len(pasteEnd))
	if m.BracketedPaste {
		dst = append(dst, pasteStart...)
	}
	var previous rune
	for _, r := range text {
		switch {
		case r == '\n' && previous == '\r':
		case r == '\n' || r == '\r':
			dst = append(dst, '\r')
		case r == '\t' || !unicode.IsControl(r):
			dst = utf8.AppendRune(dst, r)
		}
		previous = r
	}
	if m.BracketedPaste {
		dst = append(dst, pasteEnd...)
	}
	return dst
}

// PasteNeedsConfirming reports whether the user should be asked before text is
// pasted: it holds a line ending that the program cannot tell from Enter.
func PasteNeedsConfirming(text string, m Modes) bool {
	return !m.BracketedPaste && strings.ContainsAny(text, "\r\n")
}
