package link

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"boringterminal/internal/disk"
)

// A Match is a link found in plain text.
type Match struct {
	Start, End int    // in bytes
	URI        string // for Decide
	Path       string // of a path:line, and absolute; else ""
	Line       int    // of a path:line, else 0
}

// Find returns the URL, or the path:line of an existing file, that covers a byte offset in
// text: one logical line, with its soft wraps joined. A relative path starts from the
// folder dir. Only a path:line makes it call isFile, which gives the answers of [IsFile].
func Find(text string, offset int, dir string, isFile func(path string) bool) (Match, bool) {
	if offset < 0 || offset >= len(text) {
		return Match{}, false
	}
	start, end := wordAround(text, offset)
	if end-start > maxURI {
		return Match{}, false
	}
	word := text[start:end]
	m, ok := findURL(word, offset-start)
	if !ok {
		m, ok = findPath(word, offset-start, dir, isFile)
	}
	if !ok {
		return Match{}, false
	}
	m.Start, m.End = m.Start+start, m.End+start
	return m, true
}

// IsFile reports whether path names a regular file. It waits for the disk, and fails only if that does not answer.
func IsFile(path string) (bool, error) {
	info, err := disk.Stat(path)
	if errors.Is(err, disk.ErrHung) {
		return false, err
	}
	return err == nil && info.Mode.IsRegular(), nil
}

// endsWord reports whether r can be part of no link. Beyond ASCII only letters, marks and
// digits can, so that a link stops at a box's border or at Japanese punctuation.
func endsWord(r rune) bool {
	if r > unicode.MaxASCII {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit)
	}
	return r <= ' ' || strings.ContainsRune("\"<>`|\\^\x7f", r)
}

// wordAround returns the run of link characters at offset. It gives up once that is too long.
func wordAround(text string, offset int) (start, end int) {
	for offset > 0 && !utf8.RuneStart(text[offset]) {
		offset--
	}
	for end = offset; end < len(text) && end-offset <= maxURI; {
		r, size := utf8.DecodeRuneInString(text[end:])
		if endsWord(r) {
			break
		}
		end += size
	}
	for start = offset; start > 0 && end-start <= maxURI; {
		r, size := utf8.DecodeLastRuneInString(text[:start])
		if endsWord(r) {
			break
		}
		start -= size
	}
	return start, end
}

func findURL(word string, offset int) (Match, bool) {
	for start := 0; start <= offset && start < len(word); {
		prefix := schemeAt(word[start:])
		if prefix == 0 {
			start += skip(word[start:])
			continue
		}
		end := start + prefix + urlLength(word[start+prefix:])
		if offset < end && end > start+prefix {
			return Match{Start: start, End: end, URI: word[start:end]}, true
		}
		start = end
	}
	return Match{}, false
}

// skip returns the length of a run of ASCII letters, in which no scheme can start, or 1.
func skip(text string) int {
	return max(1, len(text)-len(strings.TrimLeftFunc(text, asciiLetter)))
}

func asciiLetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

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

// urlLength says how much of what follows a scheme is the URL and not the sentence around
// it: it stops at a bracket that it did not open, and leaves final punctuation out.
func urlLength(text string) int {
	var depth [3]int
	for i, r := range text {
		if open := strings.IndexRune("([{", r); open >= 0 {
			depth[open]++
		} else if shut := strings.IndexRune(")]}", r); shut >= 0 {
			if depth[shut]--; depth[shut] < 0 {
				text = text[:i]
				break
			}
		}
	}
	return len(strings.TrimRight(text, ".,;:!?'*([{"))
}

// findPath tries each path:line[:column] in word that covers offset.
func findPath(word string, offset int, dir string, isFile func(string) bool) (Match, bool) {
	for colon := range len(word) {
		line, end := lineNumber(word, colon)
		if line == 0 {
			continue
		}
		if column, after := lineNumber(word, end); column > 0 {
			end = after
		}
		first := strings.LastIndexByte(word[:colon], ':') + 1
		if offset < first || offset >= end {
			continue
		}
		if m, ok := existingPath(word, first, colon, dir, isFile); ok && m.Start <= offset {
			m.End, m.Line = end, line
			return m, true
		}
	}
	return Match{}, false
}

// lineNumber reads ":123" at word[at:], and returns the number, or 0, and where it ends.
func lineNumber(word string, at int) (number, end int) {
	rest, ok := strings.CutPrefix(word[at:], ":")
	if !ok {
		return 0, at
	}
	digits := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]
	number, err := strconv.Atoi(digits)
	if err != nil {
		return 0, at
	}
	return number, at + 1 + len(digits)
}

// existingPath returns the longest path in word[first:end] that names a file. Brackets can
// be part of a path, as in app/[id]/page.tsx, or lie around it, as in Read(main.go:3).
func existingPath(word string, first, end int, dir string, isFile func(string) bool) (Match, bool) {
	const maxTries = 4
	for start, tries := first, 0; start < end && tries < maxTries; tries++ {
		if path := absolute(word[start:end], dir); filepath.IsAbs(path) && isFile(path) {
			return Match{Start: start, URI: fileURI(path), Path: path}, true
		}
		next := strings.IndexAny(word[start:end], "([{'=,;*@")
		if next < 0 {
			break
		}
		start += next + 1
	}
	return Match{}, false
}

func absolute(path, dir string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return filepath.Join(os.Getenv("HOME"), rest)
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
