package config

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"boringterminal/internal/action"
)

// The keys that bind a shortcut of the user's own: the chord follows.
const (
	sendPrefix = "send-"
	openPrefix = "open-"
)

// A Shortcut is what one of the user's own keys does. Exactly one field is set.
type Shortcut struct {
	// Text is written to the session byte for byte, as if typed.
	Text string
	// Command is a program and its arguments, to open beside the session.
	Command []string
}

// Shortcut returns what an id from the [Config.Keymap] does, if it is not in the table of actions.
func (c Config) Shortcut(id action.ID) (Shortcut, bool) {
	s, ok := c.shortcuts[id]
	return s, ok
}

// shortcutSetting makes the setting of a key such as send-shift+enter, which is also its action's id.
func shortcutSetting(key, chord string, parse func(string) (Shortcut, error)) setting {
	return setting{key, func(c *Config, text string) error {
		if _, err := action.ParseChord(chord, action.Mac); err != nil {
			return err
		}
		shortcut, err := parse(text)
		if err != nil {
			return err
		}
		if c.shortcuts == nil {
			c.shortcuts = map[action.ID]Shortcut{}
		}
		c.shortcuts[action.ID(key)] = shortcut
		c.bind(action.ID(key), []string{chord})
		return nil
	}}
}

// isChordLike tells a chord, right or wrong, from the rest of a misspelt key such as open-config.
func isChordLike(text string) bool {
	_, err := action.ParseKey(text)
	return len(text) <= maxKeyLength && (err == nil || strings.Contains(text, "+") && !strings.ContainsFunc(text, unicode.IsControl))
}

func (c *Config) bind(id action.ID, chords []string) {
	c.bindings = slices.DeleteFunc(c.bindings, func(b binding) bool { return b.id == id })
	c.bindings = append(c.bindings, binding{id, chords})
}

// quotedText is a value in quotes, inside which spaces and # count.
var quotedText = regexp.MustCompile(`^(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|“(.*?)”|‘(.*?)’)\s*(?:#.*)?$`)

func parseSend(value string) (Shortcut, error) {
	text := unquote(value)
	if parts := quotedText.FindStringSubmatch(trim(value)); parts != nil {
		text = strings.Join(parts[1:], "")
	} else if strings.HasPrefix(text, `"`) && strings.Count(text, `"`)-strings.Count(text, `\"`) == 1 {
		return Shortcut{}, errOpenQuote
	}
	if text == "" {
		return Shortcut{}, errors.New("there is no text to send")
	}
	text, err := unescape(text)
	return Shortcut{Text: text}, err
}

// unescape reads Go's escapes, and \e.
func unescape(text string) (string, error) {
	var out strings.Builder
	for {
		plain, rest, found := strings.Cut(text, `\`)
		out.WriteString(plain)
		if !found {
			return out.String(), nil
		}
		if rest != "" && strings.Contains(`e"'`, rest[:1]) {
			out.WriteString(strings.Replace(rest[:1], "e", "\x1b", 1))
			text = rest[1:]
			continue
		}
		r, multibyte, tail, err := strconv.UnquoteChar(`\`+rest, 0)
		switch {
		case err != nil:
			return "", fmt.Errorf(`%.4q is not an escape: use \n, \r, \t, \e, \x1b, \u00e9 or \\`, `\`+rest)
		case multibyte:
			out.WriteRune(r)
		default:
			out.WriteByte(byte(r))
		}
		text = tail
	}
}

func parseOpen(value string) (Shortcut, error) {
	words, err := parseCommand(value)
	if err == nil && len(words) == 0 {
		err = errors.New("there is no command to open")
	}
	return Shortcut{Command: words}, err
}
