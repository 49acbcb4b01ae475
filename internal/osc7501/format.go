package osc7501

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Format returns the whole escape sequence that reports r.
//
// Title and Msg are often another program's output, so they are mended rather than refused:
// control characters become spaces, and text past the limit is cut. Any other field that a
// terminal would drop or ignore is an error that names the remedy.
func Format(r Record) (string, error) {
	if err := r.check(); err != nil {
		return "", err
	}
	sequence := "\x1b]7501;state=" + string(r.State)
	add := func(key, value string) {
		if value != "" {
			sequence += ":" + key + "=" + value
		}
	}
	add("id", r.ID)
	add("kind", string(r.Kind))
	if r.Progress.Known {
		add("progress", strconv.Itoa(r.Progress.Value))
	}
	add("app", r.App)
	add("title", encodeText(r.Title, maxTitle))
	add("msg", encodeText(r.Msg, maxMsg))
	return sequence + "\x1b\\", nil
}

func (r Record) check() error {
	const segment = "1 to 32 letters, digits and _ . + -"
	switch {
	case parseState([]byte(r.State)) == "":
		return fmt.Errorf("unknown state %q: use idle, working, blocked, done, error or clear", r.State)
	case r.ID != Root && !validID([]byte(r.ID)):
		return fmt.Errorf("bad id %q: use up to %d parts joined by /, each %s, %d bytes in all", r.ID, maxDepth, segment, maxID)
	case r.App != "" && !validSegment([]byte(r.App)):
		return fmt.Errorf("bad app %q: use %s", r.App, segment)
	case r.Kind != "" && parseKind([]byte(r.Kind)) == "":
		return fmt.Errorf("unknown kind %q: use permission, question or auth", r.Kind)
	case r.Kind != "" && r.State != Blocked:
		return fmt.Errorf("a kind goes only with the state blocked, not %s", r.State)
	case r.Progress.Known && (r.Progress.Value < 0 || r.Progress.Value > 100):
		return fmt.Errorf("bad progress %d: use 0 to 100", r.Progress.Value)
	case r.Progress.Known && !r.State.Busy():
		return fmt.Errorf("progress goes only with the states working and blocked, not %s", r.State)
	}
	return nil
}

func encodeText(text string, limit int) string {
	text = strings.Map(func(r rune) rune { // also turns invalid bytes into U+FFFD
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
	if len(text) > limit {
		for !utf8.RuneStart(text[limit]) {
			limit--
		}
		text = text[:limit]
	}
	return base64.StdEncoding.EncodeToString([]byte(text))
}
