package link

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"boringterminal/internal/disk"
)

// A Match is a link found in plain text.
type Match struct {
	Start, End int    // in bytes
	URI        string // for Decide
	// Path is absolute, and is set for what an editor should open: not a URL, a folder or a picture.
	Path string
	Line int // in Path, from 1
}

// An Origin holds the folders that paths start from. A path that needs one which is empty is no link.
type Origin struct {
	Dir  string // for a relative path
	Home string // for one that starts with ~/
}

// Find returns the URL, or the path that exists, that covers a byte offset in text: one logical
// line, with its wraps joined. It asks isFile, which gives the answers of [IsFile], about at most
// maxQuestions paths, and about none for a URL that is not a file's.
func (o Origin) Find(text string, offset int, isFile func(path string) bool) (Match, bool) {
	if offset < 0 || offset >= len(text) {
		return Match{}, false
	}
	offset = runeStart(text, offset)
	if m, ok := FindURL(text, offset); ok {
		return withPosition(m, isFile), true
	}
	return o.findPath(text, offset, isFile)
}

// IsFile reports whether path names a regular file or, if it ends in a slash, a folder.
// It waits for the disk, and fails only if that does not answer.
func IsFile(path string) (bool, error) {
	info, err := disk.Stat(path)
	if errors.Is(err, disk.ErrHung) {
		return false, err
	}
	return err == nil && (info.Mode.IsRegular() || info.Mode.IsDir() && strings.HasSuffix(path, "/")), nil
}

// runeStart returns where the character that holds a byte starts. A stray byte is a character.
func runeStart(text string, at int) int {
	for start := max(0, at-utf8.UTFMax+1); start < at; start++ {
		if _, size := utf8.DecodeRuneInString(text[start:]); start+size > at {
			return start
		}
	}
	return at
}

// endsWord reports whether r can be part of no link. Beyond ASCII only letters, marks and
// digits can, so that a link stops at a box's border or at Japanese punctuation.
func endsWord(r rune) bool {
	if r > unicode.MaxASCII {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit)
	}
	return r <= ' ' || strings.ContainsRune("\"<>`|\\^\x7f", r)
}

// unspaced reports whether r is of a script whose prose touches a link with no space between.
func unspaced(r rune) bool {
	return r > unicode.MaxASCII && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

func asciiLetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

func asciiDigit(r rune) bool { return '0' <= r && r <= '9' }

func asciiAlphanumeric(r rune) bool { return asciiLetter(r) || asciiDigit(r) }
