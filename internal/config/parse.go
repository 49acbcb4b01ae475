package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxFileSize = 1 << 20
	maxProblems = 20 // the wrong file has a problem on every line
)

// Load reads the file at path. A file that does not exist is an empty one.
func Load(path string) (Config, []Problem) {
	data, err := readFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Default(), []Problem{{Message: err.Error() + "; using the defaults"}}
	}
	return Parse(data)
}

func readFile(path string) ([]byte, error) {
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // a FIFO must not hang the start
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && !info.Mode().IsRegular() && path != os.DevNull {
		return nil, fmt.Errorf("%s is not a plain file", path)
	}
	data, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s is over 1 MiB", path)
	}
	return data, err
}

// Parse reads a config file's contents. Line endings, a byte order mark, no-break spaces,
// quotes, letter case and _ for - make no difference. Of a repeated key the last counts.
func Parse(data []byte) (Config, []Problem) {
	if decoded, _, err := transform.Bytes(encoding.BOMOverride(transform.Nop), data); err == nil {
		data = decoded
	}
	text := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(string(data))

	c := Default()
	var problems []Problem
	number := 0
	for line := range strings.SplitSeq(text, "\n") {
		number++
		if err := c.parseLine(line, len(problems) < maxProblems); err != nil && len(problems) < maxProblems {
			problems = append(problems, Problem{number, err.Error()})
		}
	}
	return c, problems
}

// parseLine applies one line. Finding the nearest key is slow, so it is done only if explain is set.
func (c *Config) parseLine(line string, explain bool) error {
	line = trim(line)
	if line == "" || line[0] == '#' {
		return nil
	}
	if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
		return errors.New("this is not UTF-8 text; save the file as UTF-8")
	}
	key, value, hasValue := strings.Cut(line, "=")
	if !hasValue {
		key = line[:strings.IndexAny(line+" ", " \t:")]
	}
	key = unquote(key)
	s, known := findSetting(canonical(key))
	switch {
	case !known && !explain:
		return errors.New("unknown key")
	case !known:
		return fmt.Errorf("unknown key %.40q; the nearest is %s", key, nearestKey(canonical(key)))
	case !hasValue:
		return fmt.Errorf("there is no =; write %s = VALUE", s.key)
	}
	if err := s.set(c, unquote(value)); err != nil {
		return fmt.Errorf("%s: %w", s.key, err)
	}
	return nil
}

// canonical returns the one spelling of a key or of a word in a value.
func canonical(word string) string {
	word = strings.ReplaceAll(strings.ToLower(word), "_", "-")
	return strings.Replace(strings.Join(strings.Fields(word), "-"), "colour", "color", 1)
}

// unquote returns text without its quotes and without a comment after it. A # starts a
// comment only after a space, and not at the start of a value, where it starts a colour.
func unquote(text string) string {
	text = trim(text)
	for _, quotes := range [][2]string{{`"`, `"`}, {`'`, `'`}, {"“", "”"}, {"‘", "’"}} {
		if inner, ok := strings.CutPrefix(text, quotes[0]); ok {
			inner, rest, closed := strings.Cut(inner, quotes[1])
			if rest = trim(rest); closed && (rest == "" || rest[0] == '#') {
				return trim(inner)
			}
		}
	}
	if text == "#" || strings.HasPrefix(text, "# ") {
		return ""
	}
	for i := 1; i < len(text); i++ {
		if text[i] == '#' && (text[i-1] == ' ' || text[i-1] == '\t') {
			return trim(text[:i])
		}
	}
	return text
}

// trim also removes the invisible characters that come along when a line is pasted from the web.
func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
}
