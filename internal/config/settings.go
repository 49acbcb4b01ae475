package config

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/theme"
	"boringterminal/internal/vt/grid"
)

// A setting is one key. Its set function takes all that follows the =, and changes nothing when it fails.
type setting struct {
	key string
	set func(c *Config, value string) error
}

// field makes a setting of a parser and the place for its result.
func field[T any](key string, parse func(string) (T, error), place func(*Config) *T) setting {
	return rawField(key, func(text string) (T, error) { return parse(unquote(text)) }, place)
}

// rawField is field for a parser that reads quotes and comments itself.
func rawField[T any](key string, parse func(string) (T, error), place func(*Config) *T) setting {
	return setting{key, func(c *Config, text string) error {
		value, err := parse(text)
		if err == nil {
			*place(c) = value
		}
		return err
	}}
}

var settings = []setting{
	field("font-family", parseText, func(c *Config) *string { return &c.FontFamily }),
	field("font-size", parseFontSize, func(c *Config) *float64 { return &c.FontSize }),
	field("font-features", parseFeatures, func(c *Config) *string { return &c.FontFeatures }),
	field("ligatures", parseLigatures, func(c *Config) **bool { return &c.ligatures }),
	field("line-height", parseLineHeight, func(c *Config) *float64 { return &c.LineHeight }),
	field("minimum-contrast", parseContrast, func(c *Config) *float64 { return &c.minimumContrast }),
	field("padding", parsePadding, func(c *Config) *Padding { return &c.Padding }),
	field("cursor-shape", parseCursorShape, func(c *Config) *grid.CursorShape { return &c.CursorShape }),
	field("dim-unfocused", parseBool, func(c *Config) *bool { return &c.DimUnfocused }),
	field("character-widths", parseBool, func(c *Config) *bool { return &c.CharacterWidths }),
	field("copy-on-select", parseBool, func(c *Config) *bool { return &c.CopyOnSelect }),
	field("close-on-exit", parseBool, func(c *Config) *bool { return &c.CloseOnExit }),
	{"theme", setTheme},
	field("light-theme", parseText, func(c *Config) *string { return &c.sides.light }),
	field("dark-theme", parseText, func(c *Config) *string { return &c.sides.dark }),
	field(scrollbackKey, parseScrollback, func(c *Config) *int { return &c.Scrollback }),
	field(saveKey, parseBool, func(c *Config) *bool { return &c.SaveScrollback }),
	rawField("shell", parseShell, func(c *Config) *string { return &c.Shell }),
	field("shell-integration", parseBool, func(c *Config) *bool { return &c.ShellIntegration }),
	rawField("editor", parseEditor, func(c *Config) *Editor { return &c.Editor }),
	field("option-as-alt", parseOptionKeys, func(c *Config) *OptionKeys { return &c.OptionAsAlt }),
	field("long-command", parseThreshold, func(c *Config) *time.Duration { return &c.LongCommand }),
	field("silence", parseThreshold, func(c *Config) *time.Duration { return &c.Silence }),
	field("show-working", parseBool, func(c *Config) *bool { return &c.ShowWorking }),
	field("keep-awake", parseBool, func(c *Config) *bool { return &c.KeepAwake }),
	field("typing-guard", parseBool, func(c *Config) *bool { return &c.TypingGuard }),
	field("screen-checksums", parseBool, func(c *Config) *bool { return &c.ScreenChecksums }),
	colorSetting("foreground", theme.Foreground),
	colorSetting("background", theme.Background),
	colorSetting("cursor-color", theme.Cursor),
	colorSetting("selection-color", theme.Selection),
}

// findSetting takes a canonical key: one of the above, color-0 to color-255, key-ACTION, send-CHORD or open-CHORD.
func findSetting(key string) (setting, bool) {
	if i := slices.IndexFunc(settings, func(s setting) bool { return s.key == key }); i >= 0 {
		return settings[i], true
	}
	if digits, ok := strings.CutPrefix(key, "color-"); ok {
		index, err := strconv.ParseUint(digits, 10, 8)
		return colorSetting("color-"+strconv.Itoa(int(index)), int(index)), err == nil
	}
	if name, ok := strings.CutPrefix(key, "key-"); ok {
		a, known := action.Get(action.ID(name))
		return keySetting(key, a.ID), known
	}
	if chord, ok := strings.CutPrefix(key, sendPrefix); ok && isChordLike(chord) {
		return shortcutSetting(key, chord, parseSend), true
	}
	if chord, ok := strings.CutPrefix(key, openPrefix); ok && isChordLike(chord) {
		return shortcutSetting(key, chord, parseOpen), true
	}
	return setting{}, false
}

func colorSetting(key string, slot int) setting {
	return setting{key, func(c *Config, text string) error {
		color, err := parseColor(unquote(text))
		if err != nil {
			return err
		}
		if c.colors == nil {
			c.colors = theme.Colors{}
		}
		c.colors[slot] = color
		return nil
	}}
}

func keySetting(key string, id action.ID) setting {
	return setting{key, func(c *Config, text string) error {
		chords, err := parseChords(unquote(text))
		if err != nil {
			return err
		}
		c.bind(id, chords)
		return nil
	}}
}
