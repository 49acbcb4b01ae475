package link

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// maxEdges is how many starts, and how many ends, are considered. "Screenshot 2026-01-02 at 10.11.12 AM.png" needs five.
	maxEdges = 12
	// maxCandidates leaves a question for each as a file and as a folder.
	maxCandidates = maxQuestions / 2

	// Each of these may be part of a path, as in app/[id]/page.tsx, or lie beside it, as in Read(main.go).
	beforePath = " ([{'=,;:*@"
	afterPath  = " )]}',;:*(!?#"
)

var (
	extension = regexp.MustCompile(`\.[[:alnum:]]{1,8}$`)
	// escape is a space as a shell writes it, or a byte beyond ASCII as git does.
	escape = regexp.MustCompile(`\\(?: |[23][0-7][0-7])`)
	// diffPrefixes come before the paths in git's diffs, with and without diff.mnemonicPrefix.
	diffPrefixes = []string{"a/", "b/", "c/", "i/", "o/", "w/"}
)

// A candidate is a stretch of text that may be a path.
type candidate struct {
	start, end int
	position   position
	distance   int // how many likelier edges it passes over
}

// candidates returns the likeliest stretches that cover anchor, longest first.
func candidates(text string, anchor int) []candidate {
	anchor = runeStart(text, anchor)
	if endsPath(text, anchor) {
		return nil
	}
	var all []candidate
	ends := pathEnds(text, anchor)
	positions := make([]position, len(ends))
	for j, end := range ends {
		positions[j] = positionAt(text, end)
	}
	for i, start := range pathStarts(text, anchor) {
		for j, end := range ends {
			if plausible(text, start, end, positions[j].end > 0) {
				all = append(all, candidate{start, end, positions[j], i + j})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })
	all = all[:min(len(all), maxCandidates)]
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(b.end-b.start, a.end-a.start) })
	return all
}

// endsPath reports whether the character at an offset can be part of no path. One space can, but not a gap between columns.
func endsPath(text string, at int) bool {
	switch r := firstRune(text[at:]); r {
	case ' ':
		return strings.HasPrefix(text[at:], "  ") || strings.HasSuffix(text[:at], " ")
	case '\\':
		found := escape.FindStringIndex(text[at:min(len(text), at+len(`\303`))])
		return found == nil || found[0] > 0
	case ':': // only as in a time of day
		return at == 0 || at+1 == len(text) || !asciiDigit(rune(text[at-1])) || !asciiDigit(rune(text[at+1]))
	case '\u202f': // macOS puts it in a screenshot's name
		return false
	default:
		return endsWord(r) && !isSign(r)
	}
}

// isSign reports whether r is punctuation or a picture beyond ASCII, other than a box's border.
// It mostly lies beside a path, but names have them too: Bob’s notes – 2026.txt.
func isSign(r rune) bool {
	return r > unicode.MaxASCII && r != utf8.RuneError && (r < '─' || r > '▟') && unicode.In(r, unicode.Punct, unicode.Symbol)
}

// unescape returns the name that a candidate's text stands for.
func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return escape.ReplaceAllStringFunc(text, func(e string) string {
		if b, err := strconv.ParseUint(e[1:], 8, 8); err == nil {
			return string([]byte{byte(b)})
		}
		return e[1:]
	})
}

// pathStarts returns where a path that covers anchor could start, nearest first.
func pathStarts(text string, anchor int) (starts []int) {
	var inProse []int // between two unspaced letters, which counts only in a path's first part
	for at := anchor; len(starts) < maxEdges; {
		r := firstRune(text[at:])
		before, size := utf8.DecodeLastRuneInString(text[:at])
		last := at == 0 || endsPath(text, at-size)
		switch {
		case last || strings.ContainsRune(beforePath, before) || isSign(before) || unspaced(before) && !unspaced(r) && r != '.':
			starts, inProse = append(starts, inProse...), nil
			if slices.Contains(diffPrefixes, text[at:min(len(text), at+2)]) {
				starts = append(starts, min(at+2, anchor))
			}
			starts = append(starts, at)
		case unspaced(before) && unspaced(r):
			inProse = append(inProse, at)
		case before == '/':
			inProse = nil
		}
		if last {
			break
		}
		at -= size
	}
	return slices.Compact(starts)
}

// pathEnds returns where a path that covers anchor could end, nearest first.
func pathEnds(text string, anchor int) (ends []int) {
	for at := anchor; len(ends) < maxEdges; {
		before, size := utf8.DecodeRuneInString(text[at:])
		at += size
		if at == len(text) || endsPath(text, at) {
			return append(ends, at)
		}
		r := firstRune(text[at:])
		fullStop := r == '.' && !asciiAlphanumeric(firstRune(text[at+1:]))
		grepped := r == '-' && positionAt(text, at).end > 0
		if fullStop || grepped || strings.ContainsRune(afterPath, r) || isSign(r) || unspaced(r) && !unspaced(before) {
			ends = append(ends, at)
		}
	}
	return ends
}

// plausible weeds out what is surely prose, to spare the disk.
func plausible(text string, start, end int, hasPosition bool) bool {
	name := text[start:end]
	switch {
	case strings.Trim(name, "./~") == "" || name[0] == ' ' || strings.ContainsAny(name[len(name)-1:], ` .,;:!?\`):
		return false
	case strings.Count(name, "(") != strings.Count(name, ")") || strings.Count(name, "[") != strings.Count(name, "]"):
		return false
	case strings.Contains(name, " /") || strings.Contains(name, " ~/"):
		return false
	case !strings.Contains(name, " "):
		return true
	}
	quoted := strings.ContainsAny(text[end:min(end+1, len(text))], "\"'`")
	return hasPosition || quoted || extension.MatchString(name) || strings.ContainsRune("/~", rune(name[0])) || strings.HasSuffix(name, "/")
}
