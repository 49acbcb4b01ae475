package config

import (
	"fmt"
	"slices"
	"strings"

	"boringterminal/internal/action"
)

// maxKeyLength is more than any valid key has, with room for a slip.
const maxKeyLength = 40

// nearKey returns the valid key that a canonical key was probably meant to be, if there is one.
func nearKey(key string) (string, bool) {
	if len(key) > maxKeyLength {
		return "", false
	}
	keys := validKeys()
	nearest := slices.MinFunc(keys, func(a, b string) int { return editDistance(key, a) - editDistance(key, b) })
	if isNear(key, nearest) {
		return nearest, true
	}
	// A word too many that changes no meaning: "scrollback-lines", but not "background-opacity".
	for _, filler := range []string{"-lines", "-limit", "-size", "-color", "-name", "-path", "-command"} {
		if bare := strings.TrimSuffix(key, filler); slices.Contains(keys, bare) {
			return bare, true
		}
	}
	// A word too few, where only one key fits: "selection", "new-session".
	keys = slices.DeleteFunc(keys, func(valid string) bool { return !strings.HasPrefix(valid, key+"-") && valid != "key-"+key })
	if len(keys) == 1 {
		return keys[0], true
	}
	return "", false
}

// isNear reports whether typed is a slip or two from word.
func isNear(typed, word string) bool {
	return max(len(typed), len(word)) <= maxKeyLength && editDistance(typed, word) <= min(2, len(typed)/4)
}

// validKeys leaves out the palette beyond its 16 named colours.
func validKeys() []string {
	var keys []string
	for _, s := range settings {
		keys = append(keys, s.key)
	}
	for i := range 16 {
		keys = append(keys, fmt.Sprint("color-", i))
	}
	for _, a := range action.All() {
		keys = append(keys, "key-"+string(a.ID))
	}
	return keys
}

// editDistance counts the bytes to insert, delete, replace or swap with a neighbour to turn a into b.
func editDistance(a, b string) int {
	var d [maxKeyLength + 1][maxKeyLength + 1]int // between each prefix of a and each of b
	for i := range len(a) + 1 {
		for j := range len(b) + 1 {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-2][j-2])
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}
