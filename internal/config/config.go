// Package config reads the one config file: "key = value" lines.
//
// A bad line never stops anything. It becomes a [Problem], the other lines still apply, and
// in a [File] its key keeps the value that it had.
package config

import (
	"fmt"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/theme"
	"boringterminal/internal/vt/grid"
)

// Limits of the numeric settings.
const (
	MinFontSize   = 4
	MaxFontSize   = 96
	maxScrollback = 1_000_000
)

// An Appearance chooses a theme.
type Appearance string

// The appearances.
const (
	FollowSystem Appearance = "system"
	Light        Appearance = "light"
	Dark         Appearance = "dark"
)

// OptionKeys says which of a Mac's Option keys act as Alt. The others type characters.
type OptionKeys struct{ Left, Right bool }

// A Config holds every setting. Start from [Default]: the zero value is not usable.
type Config struct {
	FontFamily   string  // empty for the embedded font
	FontSize     float64 // in points on macOS, logical pixels elsewhere
	FontFeatures string  // OpenType features in HarfBuzz's notation, with spaces between
	LineHeight   float64 // times the font's own
	ligatures    *bool   // nil to follow FontFamily

	Theme           Appearance
	named, sides    themePair               // from theme, and from light-theme and dark-theme, which come first
	themes          map[string]theme.Colors // of those names
	minimumContrast float64                 // 0 for the theme's
	Padding         Padding
	CursorShape     grid.CursorShape // until a program chooses another
	DimUnfocused    bool             // dim the panes of a split that lack the keyboard
	CharacterWidths bool             // give each character its own width, as shells count, and not each cluster
	CopyOnSelect    bool
	CloseOnExit     bool

	Scrollback     int // lines
	SaveScrollback bool
	// SaveUnsure means that SaveScrollback is false only because its line has never been
	// readable. What was saved before must be neither added to nor deleted.
	SaveUnsure bool

	Shell            string // a program, or its words as a shell would quote them; empty for the user's own
	ShellIntegration bool

	Editor Editor

	OptionAsAlt     OptionKeys
	LongCommand     time.Duration // after which a success earns a dot; 0 for never
	Silence         time.Duration // after which a command that has fallen quiet earns a dot; 0 for never
	ShowWorking     bool          // mark the rows of sessions that are working
	KeepAwake       bool          // keep the machine from idling to sleep while a program is working
	TypingGuard     bool          // hold back typing that was under way when a program asked a question
	ScreenChecksums bool          // answer DECRQCRA, which lets programs read the screen

	colors    theme.Colors // in place of the theme's
	shortcuts map[action.ID]Shortcut
	bindings  []binding // in the file's order
}

type binding struct {
	id     action.ID
	chords []string // each known to parse
}

// Default returns the settings of an empty file.
func Default() Config {
	return Config{
		FontSize:         14,
		LineHeight:       1,
		Padding:          Padding{10, 8},
		DimUnfocused:     true,
		Theme:            FollowSystem,
		Scrollback:       10_000,
		SaveScrollback:   true,
		ShellIntegration: true,
		TypingGuard:      true,
		KeepAwake:        true,
	}
}

// Keymap returns the system's shortcuts with the file's rebindings applied.
func (c Config) Keymap(s action.System) *action.Keymap {
	m := action.NewKeymap(s)
	for _, b := range c.bindings {
		var all []action.Chord
		for _, text := range b.chords {
			chords, _ := action.ParseChord(text, s) // checked when the line was read
			all = append(all, chords...)
		}
		m.Bind(b.id, all)
	}
	return m
}

// A Problem is a line that was ignored, or a file that could not be read.
type Problem struct {
	Line    int // from 1; 0 for the whole file
	Message string
}

// String returns the problem as one line for the user.
func (p Problem) String() string {
	if p.Line == 0 {
		return "config: " + p.Message
	}
	return fmt.Sprintf("config line %d: %s", p.Line, p.Message)
}
