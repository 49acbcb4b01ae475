package config

import (
	"errors"
	"strconv"
	"strings"
)

// An Editor is the words of a command that opens {file} at {line}. It is empty if none is set.
type Editor []string

func parseEditor(text string) (Editor, error) {
	words := strings.Fields(text)
	switch {
	case len(words) == 0:
		return nil, nil
	case strings.Contains(words[0], "{file}"):
		return nil, errors.New("that would run the file; start with the editor's name")
	case !strings.Contains(text, "{file}"):
		words = append(words, "{file}")
	}
	return words, nil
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
