package safetext

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ShellQuote returns path as one word that bash, zsh and fish all read as path.
//
// The word holds no control character or invalid byte, since a paste would drop or act on
// it. A path that has one is written with $'\xNN', which fish alone does not read.
func ShellQuote(path string) string {
	if path != "" && strings.IndexFunc(path, special) < 0 {
		return path
	}
	var word strings.Builder
	quoted := false
	setQuoted := func(want bool) {
		if quoted != want {
			word.WriteByte('\'')
		}
		quoted = want
	}
	setQuoted(true)
	for path != "" {
		r, n := utf8.DecodeRuneInString(path)
		switch {
		case r == '\'' || r == '\\': // within quotes, fish gives a backslash a meaning and the others do not
			setQuoted(false)
			word.WriteString(`\` + path[:n])
		case unicode.IsControl(r) || r == utf8.RuneError && n == 1:
			setQuoted(false)
			for _, b := range []byte(path[:n]) {
				fmt.Fprintf(&word, `$'\x%02x'`, b)
			}
		default:
			setQuoted(true)
			word.WriteString(path[:n])
		}
		path = path[n:]
	}
	setQuoted(false)
	return word.String()
}

func special(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/._-+,:@", r)
}
