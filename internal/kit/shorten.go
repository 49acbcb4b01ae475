package kit

import (
	"strings"

	"boringterminal/internal/safetext"
	"boringterminal/internal/vt/uni"
)

// shorten fits text in cols columns. It first gives up the last of the leading
// words that it shares with a sibling (shared is their length), since those tell nothing.
// With none it gives up the middle.
func shorten(text string, shared, cols int) string {
	own := text[shared:]
	switch room := cols - uni.StringWidth(own); {
	case uni.StringWidth(text) <= cols:
		return text
	case cols < 2:
		return safetext.Cut(text, cols)
	case shared == 0:
		return safetext.Cut(text, (cols+1)/2) + tail(text, cols/2)
	case room > 0:
		head := strings.TrimSuffix(safetext.Cut(text[:shared], room), "…")
		return head[:strings.LastIndexAny(head, separators)+1] + "…" + own
	}
	return "…" + safetext.Cut(own, cols-1)
}

// tail returns as many of text's last clusters as fit in cols columns.
func tail(text string, cols int) string {
	for over := uni.StringWidth(text) - cols; over > 0; {
		size, width := uni.FirstCluster(text)
		text, over = text[size:], over-width
	}
	return text
}

// separators end the words of a folder's, a branch's or a title's name.
const separators = "-_./: (["

// sharedStart returns how many bytes of whole words text starts with in common with a different one of its siblings.
func sharedStart(text string, siblings []string) (shared int) {
	for _, other := range siblings {
		if other == text {
			continue
		}
		n := 0
		for n < len(text)-1 && n < len(other) && text[n] == other[n] {
			n++
		}
		if n == len(other) && strings.IndexByte(separators, text[n]) >= 0 && n < len(text)-1 { // as "app" is to "app-login"
			n++
		}
		shared = max(shared, strings.LastIndexAny(text[:n], separators)+1)
	}
	return shared
}
