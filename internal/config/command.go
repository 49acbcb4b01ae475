package config

import (
	"errors"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"
)

var (
	straightQuotes = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'")

	// beforeComment matches a command up to a # that is outside quotes and starts a word.
	beforeComment = regexp.MustCompile(`^(?:\s*(?:[^\s#"'\\]|\\.?|"(?:\\.|[^"\\])*"|'[^']*'|["'])(?:[^\s"'\\]|\\.?|"(?:\\.|[^"\\])*"|'[^']*'|["'])*)*`)

	openingQuote = regexp.MustCompile(`(^|[\s=])["']`)
)

var errOpenQuote = errors.New("a quote is not closed")

// commandLine returns a command without its comment, and without quotes that enclose all of it.
func commandLine(value string) (text string, enclosed bool) {
	text = trim(beforeComment.FindString(straightQuotes.Replace(trim(value))))
	if words, err := shellquote.Split(text); err == nil && len(words) == 1 && text[0] == text[len(text)-1] && strings.ContainsAny(text[:1], `"'`) {
		return trim(words[0]), true
	}
	return text, false
}

// splitWords splits as a shell does, but takes a lone apostrophe inside a name as part of it.
func splitWords(text string) ([]string, error) {
	words, err := shellquote.Split(text)
	switch {
	case err == nil:
		return words, nil
	case openingQuote.MatchString(text):
		return nil, errOpenQuote
	}
	return strings.Fields(text), nil
}

// parseShell leaves the words unsplit, since only the disk can tell whether a space is part of a path.
func parseShell(value string) (string, error) {
	text, _ := commandLine(value)
	_, err := splitWords(text)
	return text, err
}

// parseCommand returns a program and its arguments, or nothing for an empty value.
func parseCommand(value string) ([]string, error) {
	text, enclosed := commandLine(value)
	words, err := splitWords(text)
	if len(words) == 0 {
		return nil, err
	}
	if enclosed && isOnePath(words) {
		words = []string{text}
	}
	words[0] = expandHome(words[0])
	return words, nil
}

func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return home + path[1:]
	}
	return path
}

// isOnePath tells a quoted path that has spaces in it from a quoted program and its arguments.
func isOnePath(words []string) bool {
	isArgument := func(word string) bool {
		return word == "" || strings.ContainsAny(word[:1], "-+/~") || strings.Contains(word, "{")
	}
	return strings.Contains(words[0], "/") && !slices.ContainsFunc(words[1:], isArgument)
}

// An Editor is the words of a command that opens {file} at {line}. It is empty if none is set.
type Editor []string

func parseEditor(value string) (Editor, error) {
	words, err := parseCommand(value)
	switch file := slices.IndexFunc(words, func(word string) bool { return strings.Contains(word, "{file}") }); {
	case file == 0:
		return nil, errors.New("that would run the file; start with the editor's name")
	case file < 0 && len(words) > 0:
		words = append(words, "{file}")
	}
	return words, err
}

// Command returns the program and its arguments. Whatever path holds, it stays within its word.
func (e Editor) Command(path string, line int) []string {
	fill := strings.NewReplacer("{file}", path, "{line}", strconv.Itoa(line))
	argv := make([]string, len(e))
	for i, word := range e {
		argv[i] = fill.Replace(word)
	}
	return argv
}
