package config

import (
	"encoding/hex"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/vt/grid"
)

// maxChords is how many shortcuts one action can be given.
const maxChords = 8

func badValue(text, wanted string) error {
	return fmt.Errorf("%.40q is not %s", text, wanted)
}

func parseText(text string) (string, error) { return text, nil }

func parseBool(text string) (bool, error) {
	switch canonical(text) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return false, badValue(text, "true or false")
}

func parseOptionKeys(text string) (OptionKeys, error) {
	switch canonical(text) {
	case "left":
		return OptionKeys{Left: true}, nil
	case "right":
		return OptionKeys{Right: true}, nil
	case "both":
		return OptionKeys{Left: true, Right: true}, nil
	case "none":
		return OptionKeys{}, nil
	}
	both, err := parseBool(text)
	if err != nil {
		return OptionKeys{}, badValue(text, "left, right, both or none")
	}
	return OptionKeys{Left: both, Right: both}, nil
}

func parseFontSize(text string) (float64, error) {
	number := strings.TrimSpace(strings.TrimSuffix(strings.ToLower(text), "pt"))
	size, err := strconv.ParseFloat(strings.Replace(number, ",", ".", 1), 64)
	if err == nil && MinFontSize <= size && size <= MaxFontSize {
		return size, nil
	}
	return 0, badValue(text, fmt.Sprintf("a size from %d to %d", MinFontSize, MaxFontSize))
}

func parseScrollback(text string) (int, error) {
	// Separators count only between groups of three digits: 1,5 is not fifteen.
	digits := text
	if grouped, _ := regexp.MatchString(`^\d{1,3}([,_ ]\d{3})+$`, text); grouped {
		digits = strings.NewReplacer(",", "", "_", "", " ", "").Replace(text)
	}
	lines, err := strconv.Atoi(digits)
	if err != nil || lines < 0 || lines > maxScrollback {
		return 0, badValue(text, fmt.Sprintf("a number of lines from 0 to %d", maxScrollback))
	}
	return lines, nil
}

// parseThreshold reads a duration, a bare number of seconds, or "off".
func parseThreshold(text string) (time.Duration, error) {
	word := strings.ToLower(strings.Join(strings.Fields(text), ""))
	if on, err := parseBool(word); err == nil && !on || word == "never" {
		return 0, nil
	}
	if strings.Trim(word, "0123456789.") == "" {
		word += "s"
	}
	d, err := time.ParseDuration(word)
	if err != nil || d < 0 {
		return 0, badValue(text, "off or a time such as 30s, 5m or 1h")
	}
	return d, nil
}

// parseColor reads #rrggbb or #rgb. The # may be left out.
func parseColor(text string) (grid.RGB, error) {
	digits := []byte(strings.TrimPrefix(text, "#"))
	if d := digits; len(d) == 3 {
		digits = []byte{d[0], d[0], d[1], d[1], d[2], d[2]}
	}
	rgb, err := hex.AppendDecode(nil, digits)
	if err != nil || len(rgb) != 3 {
		return grid.RGB{}, badValue(text, "a colour such as #1e90ff")
	}
	return grid.RGB{R: rgb[0], G: rgb[1], B: rgb[2]}, nil
}

// parseChords splits and checks a list of shortcuts, or reads "none".
func parseChords(text string) ([]string, error) {
	if canonical(text) == "none" {
		return nil, nil
	}
	chords := strings.Fields(strings.ReplaceAll(text, " + ", "+"))
	if len(chords) == 0 || len(chords) > maxChords || len(text) > 40*maxChords {
		return nil, badValue(text, fmt.Sprintf("none, or 1 to %d shortcuts such as cmd+shift+n", maxChords))
	}
	for i, chord := range chords {
		_, err := action.ParseChord(chord, action.Mac)
		if bare, listed := strings.CutSuffix(chord, ","); err != nil && listed {
			chords[i] = bare
			_, err = action.ParseChord(bare, action.Mac)
		}
		if err != nil {
			return nil, err
		}
	}
	return chords, nil
}
