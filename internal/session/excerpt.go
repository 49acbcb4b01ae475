package session

import (
	"strings"
	"unicode/utf8"

	"boringterminal/internal/safetext"
	"boringterminal/internal/view"
)

const (
	// excerptLead is how many characters are kept before a match. A list of results has room for about 24.
	excerptLead = 6
	// excerptCols is more than any such list can show.
	excerptCols = 400
)

// excerpt returns line from shortly before query, with runs of spaces closed up.
// A match that runs on to the next row is not found, and the line is given from its start.
func excerpt(line, query string) string {
	tidy := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	line, query = tidy(line), tidy(query)
	searched := line
	if view.IgnoresCase(query) {
		searched = strings.ToLower(line) // keeps the number of characters, but not of bytes
	}
	if before, _, found := strings.Cut(searched, query); found {
		if skip := utf8.RuneCountInString(before) - excerptLead; skip > 1 {
			line = "…" + string([]rune(line)[skip:])
		}
	}
	return safetext.Cut(line, excerptCols)
}
