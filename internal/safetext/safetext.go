// Package safetext keeps a program's text from being anything but text once it leaves the
// grid: in a label, in a table on another terminal, or on a shell's command line.
package safetext

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"boringterminal/internal/vt/uni"
)

// maxCluster is the most bytes kept of one cluster. The longest emoji has 35; more is a
// tower of accents that would spill over its neighbours.
const maxCluster = 48

// Disarm returns text fit for a one-line label. Line breaks and tabs become spaces. Other
// controls, invalid bytes and invisible or direction-changing characters become U+FFFD, so
// that the reader sees that something is there. Emoji sequences stay whole, as do words
// whose spelling needs a joiner.
func Disarm(text string) string {
	return rewrite(text, func(out *strings.Builder, char string) {
		if r, _ := utf8.DecodeRuneInString(char); unicode.IsSpace(r) {
			out.WriteByte(' ')
		} else {
			out.WriteRune(utf8.RuneError)
		}
	})
}

// Escape returns text fit for one line of a terminal: what Disarm would replace is spelled
// out instead, as \n, \x1b or \u202e.
func Escape(text string) string {
	return rewrite(text, func(out *strings.Builder, char string) {
		quoted := fmt.Sprintf("%+q", char)
		out.WriteString(quoted[1 : len(quoted)-1])
	})
}

// Cut returns text if it fits in cols columns, and otherwise as many whole clusters as fit
// with "…" after them.
func Cut(text string, cols int) string {
	keep, used := 0, 0
	for end := 0; end < len(text); {
		size, width := uni.FirstCluster(text[end:])
		end += size
		used += width
		switch {
		case used < cols:
			keep = end
		case used > cols && cols > 0:
			return text[:keep] + "…"
		case used > cols:
			return ""
		}
	}
	return text
}

// rewrite copies text, calling replace for each character that is not safe to show.
func rewrite(text string, replace func(out *strings.Builder, char string)) string {
	if strings.IndexFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) < 0 {
		return text
	}
	var out strings.Builder
	for text != "" {
		size, _ := uni.FirstCluster(text)
		cluster := text[:size]
		for i := 0; i < len(cluster); {
			r, n := utf8.DecodeRuneInString(cluster[i:])
			switch {
			case i+n > maxCluster:
			case n == 1 && r == utf8.RuneError, hidden(r) && !needed(r, cluster[:i], text[i+n:], cluster):
				replace(&out, cluster[i:i+n])
			default:
				out.WriteString(cluster[i : i+n])
			}
			i += n
		}
		text = text[size:]
	}
	return out.String()
}

// hidden reports whether r draws nothing of its own, or changes how other text is drawn.
func hidden(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp,
		unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// needed reports whether the hidden r belongs where it is: after the start of its cluster
// and before the rest of the text.
func needed(r rune, before, after, cluster string) bool {
	const zwnj, zwj, blackFlag, firstTag, cancelTag = 0x200c, 0x200d, "\U0001f3f4", 0xe0020, 0xe007f
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	switch {
	case before == "":
		return false
	case unicode.Is(unicode.Variation_Selector, r):
		return !hidden(previous) && (previous > unicode.MaxASCII || next == '\u20e3') // a keycap
	case r == zwj || r == zwnj:
		return before[0] > unicode.MaxASCII && after != "" && next > unicode.MaxASCII && !hidden(next) &&
			previous != zwj && previous != zwnj
	case firstTag <= r && r <= cancelTag:
		// The flags of England, Scotland and Wales: five tags and the one that ends them.
		return strings.HasPrefix(cluster, blackFlag) && len(cluster) == 7*4 && strings.HasSuffix(cluster, string(rune(cancelTag)))
	}
	return false
}
