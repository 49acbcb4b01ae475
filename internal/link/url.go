package link

import (
	"strings"
	"unicode/utf8"
)

// FindURL is [Origin.Find] for URLs alone. The offset must be at the start of a character.
func FindURL(text string, offset int) (Match, bool) {
	first, last := wordAround(text, offset)
	if last-first > maxURI {
		return Match{}, false
	}
	text = text[:last]
	for start := first; start <= offset && start < len(text); {
		prefix := schemeAt(text[start:])
		if prefix == 0 {
			start += skip(text[start:])
			continue
		}
		end := start + prefix + urlLength(text[start+prefix:], strings.HasSuffix(text[:start], "'"))
		if offset < end && end > start+prefix {
			return Match{Start: start, End: end, URI: text[start:end]}, true
		}
		start = end
	}
	return Match{}, false
}

// wordAround returns the run of link characters at offset. It gives up once that is too long.
func wordAround(text string, offset int) (start, end int) {
	end = offset
	for end < len(text) && end-offset <= maxURI {
		r, size := utf8.DecodeRuneInString(text[end:])
		if endsWord(r) {
			break
		}
		end += size
	}
	start = offset
	for start > 0 && end-start <= maxURI {
		r, size := utf8.DecodeLastRuneInString(text[:start])
		if endsWord(r) {
			break
		}
		start -= size
	}
	return start, end
}

// skip returns the length of a run of ASCII letters, in which no scheme can start, or 1.
func skip(text string) int {
	return max(1, len(text)-len(strings.TrimLeftFunc(text, asciiLetter)))
}

// schemeAt returns the length of the "scheme://" or "mailto:" that text starts with, or 0.
func schemeAt(text string) int {
	if _, ok := cutPrefixFold(text, "mailto:"); ok {
		return len("mailto:")
	}
	if n := skip(text); n > 1 && strings.HasPrefix(text[n:], "://") {
		return n + len("://")
	}
	return 0
}

// urlLength says how much of what follows a scheme is the URL, and not the text around it.
func urlLength(text string, quoted bool) int {
	text = text[:min(strayBracket(text), nextItem(text, quoted), proseStart(text))]
	return len(strings.TrimRight(text, ".,;:!?'*([{"))
}

// strayBracket returns where text closes a bracket that it did not open, or else its length.
func strayBracket(text string) int {
	var depth [3]int
	for i, r := range text {
		if open := strings.IndexRune("([{", r); open >= 0 {
			depth[open]++
		} else if shut := strings.IndexRune(")]}", r); shut >= 0 {
			depth[shut]--
			if depth[shut] < 0 {
				return i
			}
		}
	}
	return len(text)
}

// nextItem returns where a URL in quotes or in a list ends, or else the length of text.
// An apostrophe within a word, as in /wiki/Moore's_law, closes nothing.
func nextItem(text string, quoted bool) int {
	for i, r := range text {
		switch r {
		case '\'':
			next := firstRune(text[i+1:])
			if next == ',' && !asciiAlphanumeric(firstRune(text[i+2:])) || quoted && !asciiAlphanumeric(next) {
				return i
			}
		case ',', ';':
			if schemeAt(text[i+1:]) > 0 {
				return i
			}
		}
	}
	return len(text)
}

// proseStart returns where unspaced prose begins, or else the length of text. Such letters are
// the URL's own in a part that starts with one: /wiki/東京2020, but not /pull/7에서.
func proseStart(text string) int {
	own, atStart := false, true
	for i, r := range text {
		switch {
		case atStart && unspaced(r):
			own = true
		case unspaced(r) && !own:
			return i
		}
		atStart = strings.ContainsRune("/=#&_-+", r)
		if atStart && r != '_' && r != '-' {
			own = false
		}
	}
	return len(text)
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}
