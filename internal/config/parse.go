package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"boringterminal/internal/config/textfile"
	"boringterminal/internal/theme"
)

const (
	maxProblems = 20   // the wrong file has a problem on every line
	maxKeys     = 1000 // every setting, colour and action, and hundreds of the user's own shortcuts
)

// Parse reads a config file's contents. Line endings, a byte order mark, no-break spaces,
// quotes, letter case and _ for - make no difference. Of a repeated key the last counts.
// It reads no file, so the only themes are our own.
func Parse(data []byte) (Config, []Problem) {
	var k keeper
	problems := k.take(read(textfile.Decode(data), &themeLoader{}), time.Time{})
	return k.Lines.config(), problems
}

// A line is a canonical key and the text after its =, which is known to parse.
type line struct {
	Key   string `json:"key"`
	Value string `json:"value"`
	// Themes are the colours of the themes that it names, as they were read.
	Themes map[string]theme.Colors `json:"themes,omitempty"`
	// Guess marks a line that was in no file. See [Config.SaveUnsure].
	Guess bool `json:"guess,omitempty"`

	number int
}

// lines hold each key once, in the order in which they apply.
type lines []line

func (ls lines) find(key string) (line, bool) {
	if i := slices.IndexFunc(ls, func(l line) bool { return l.Key == key }); i >= 0 {
		return ls[i], true
	}
	return line{}, false
}

func (ls lines) without(key string) lines {
	return slices.DeleteFunc(ls, func(l line) bool { return l.Key == key })
}

func (ls lines) config() Config {
	c := Default()
	for _, l := range ls {
		if s, known := findSetting(l.Key); known {
			_ = s.set(&c, l.Value) // only a line from another version can fail
		}
		if c.themes == nil && l.Themes != nil {
			c.themes = map[string]theme.Colors{}
		}
		maps.Copy(c.themes, l.Themes)
		c.SaveUnsure = c.SaveUnsure || l.Guess
	}
	return c
}

// A reading is what one version of the file says.
type reading struct {
	text     string
	good     lines
	badKeys  map[string]bool // the keys whose last line is a bad one
	lastKey  string          // of a good line that ends the file with no line feed
	problems []Problem
}

func read(text string, themes *themeLoader) reading {
	r := reading{text: text, badKeys: map[string]bool{}}
	number := 0
	for text := range strings.SplitSeq(text, "\n") {
		number++
		r.lastKey = ""
		if err := r.add(trim(text), number); err != nil && len(r.problems) < maxProblems {
			r.problems = append(r.problems, Problem{number, err.Error()})
			r.suspect(text)
		}
	}
	r.loadThemes(themes)
	return r
}

// add takes one line.
func (r *reading) add(text string, number int) error {
	if text == "" || text[0] == '#' {
		return nil
	}
	key, value, hasValue := strings.Cut(text, "=")
	if !hasValue || strings.Contains(key, ":") {
		key, hasValue = text[:strings.IndexAny(text+" ", " \t:")], false
	}
	key = unquote(key)
	s, known := findSetting(canonical(key))
	if _, seen := r.badKeys[s.key]; !seen && len(r.badKeys) >= maxKeys {
		return fmt.Errorf("there are over %d keys", maxKeys)
	}
	if known {
		r.badKeys[s.key] = true // until the line proves good
	}
	switch {
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0):
		return errors.New("this is not UTF-8 text; save the file as UTF-8")
	case !known:
		return r.unknown(key)
	case !hasValue:
		return fmt.Errorf("there is no =; write %s = VALUE", s.key)
	}
	if err := s.set(new(Config), value); err != nil {
		return fmt.Errorf("%s: %w", s.key, err)
	}
	r.good = append(r.good.without(s.key), line{Key: s.key, Value: value, number: number})
	r.badKeys[s.key], r.lastKey = false, s.key
	return nil
}

// unknown takes a key that does not exist as a slip of the one near it.
func (r *reading) unknown(key string) error {
	if len(r.problems) == maxProblems {
		return errors.New("unknown key") // it will not be shown, and the search is slow
	}
	near, ok := nearKey(canonical(key))
	if !ok {
		return fmt.Errorf("unknown key %.40q", key)
	}
	if _, set := r.good.find(near); !set || guards[near] != nil {
		r.badKeys[near] = true
	}
	return fmt.Errorf("unknown key %.40q; the nearest is %s", key, near)
}

// suspect notes a bad line that may have been meant to keep screens off the disk,
// however little else can be made of it.
func (r *reading) suspect(text string) {
	text = canonical(strings.ReplaceAll(text, "\x00", ""))
	if _, set := r.good.find(saveKey); !set && strings.Contains(text, "sav") && strings.Contains(text, "scrol") {
		r.badKeys[saveKey] = true
	}
}

// separators makes - of _, but for one that ends a chord.
var separators = strings.NewReplacer("+_", "+_", " + _", "+_", " + ", "+", "_", "-")

// canonical returns the one spelling of a key or of a word in a value.
func canonical(word string) string {
	word = separators.Replace(strings.ToLower(word))
	return strings.Replace(strings.Join(strings.Fields(word), "-"), "colour", "color", 1)
}

// unquote returns text without its quotes and without a comment after it. A # starts a
// comment only after a space, and not at the start of a value, where it starts a colour.
func unquote(text string) string {
	text = trim(text)
	for _, quotes := range [][2]string{{`"`, `"`}, {`'`, `'`}, {"“", "”"}, {"‘", "’"}} {
		if inner, ok := strings.CutPrefix(text, quotes[0]); ok {
			inner, rest, closed := strings.Cut(inner, quotes[1])
			rest = trim(rest)
			if closed && (rest == "" || rest[0] == '#') {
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
