package link

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// maxEdges is how many starts, and how many ends, are considered. "Screenshot 2026-01-02 at 10.11.12 AM.png" needs five.
	maxEdges = 12
	// maxCandidates leaves a question for each as a file and as a folder.
	maxCandidates = maxQuestions / 2

	// Each of these may be part of a path, as in app/[id]/page.tsx, or lie beside it, as in Read(main.go).
	beforePath = " ([{'=,;*@"
	afterPath  = " )]}',;*(!?#"
)

var extension = regexp.MustCompile(`\.[[:alnum:]]{1,8}$`)

// A candidate is a stretch of text that may be a path.
type candidate struct {
	start, end int
	distance   int // how many likelier edges it passes over
}

// candidates returns the likeliest stretches that cover anchor, longest first.
func candidates(text string, anchor int, positions map[int]linePosition) []candidate {
	anchor = runeStart(text, anchor)
	if endsPath(text, anchor) {
		return nil
	}
	var all []candidate
	ends := pathEnds(text, anchor)
	for i, start := range pathStarts(text, anchor) {
		for j, end := range ends {
			if plausible(text, start, end, positions[end].end > 0) {
				all = append(all, candidate{start, end, i + j})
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
		return !strings.HasPrefix(text[at:], `\ `)
	case '\u202f', '・': // macOS puts the first in a screenshot's name
		return false
	default:
		return r == ':' || endsWord(r)
	}
}

// pathStarts returns where a path that covers anchor could start, nearest first.
func pathStarts(text string, anchor int) (starts []int) {
	var inProse []int // between two unspaced letters, which counts only in a path's first part
	for at := anchor; len(starts) < maxEdges; {
		r := firstRune(text[at:])
		before, size := utf8.DecodeLastRuneInString(text[:at])
		last := at == 0 || endsPath(text, at-size)
		switch {
		case last || strings.ContainsRune(beforePath, before) || unspaced(before) && !unspaced(r) && r != '.':
			starts, inProse = append(starts, inProse...), nil
			if strings.HasPrefix(text[at:], "a/") || strings.HasPrefix(text[at:], "b/") { // as git's diff puts it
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
		if fullStop || strings.ContainsRune(afterPath, r) || unspaced(r) && !unspaced(before) {
			ends = append(ends, at)
		}
	}
	return ends
}

// plausible weeds out what is surely prose, to spare the disk.
func plausible(text string, start, end int, hasPosition bool) bool {
	name := text[start:end]
	switch {
	case strings.Trim(name, "./~") == "" || name[0] == ' ' || strings.ContainsAny(name[len(name)-1:], ` .,;!?\`):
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
