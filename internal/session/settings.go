package session

import (
	"time"

	"boringterminal/internal/config"
	"boringterminal/internal/pty"
	"boringterminal/internal/vt"
	"boringterminal/internal/wire"
)

// Settings are what the config and the window ask of every session. They can be compared with ==.
type Settings struct {
	Scrollback  int
	Checksums   bool
	CharWidths  bool
	LongCommand time.Duration
	Silence     time.Duration
	TypingGuard bool
	Theme       wire.Theme
}

// SettingsFrom returns the config's settings, with a guess at the theme for until a window says.
func SettingsFrom(c config.Config) Settings {
	colors := c.Colors(true)
	return Settings{
		Scrollback: c.Scrollback, Checksums: c.ScreenChecksums, CharWidths: c.CharacterWidths,
		LongCommand: c.LongCommand, Silence: c.Silence, TypingGuard: c.TypingGuard,
		Theme: wire.Theme{Palette: colors.Palette, Dark: colors.Dark},
	}
}

// Configure changes the settings, which the session does not modify.
func (s *Session) Configure(settings *Settings) {
	s.post(func() {
		if *settings != *s.core.settings {
			s.core.configure(settings)
			s.viewers.invalidate()
		}
	})
}

// Size is a terminal's size in cells, and a cell's in pixels.
type Size struct {
	Cols       int `json:"cols"`
	Rows       int `json:"rows"`
	CellWidth  int `json:"cell_width"`
	CellHeight int `json:"cell_height"`
}

// DefaultSize is for sessions that no window has sized.
var DefaultSize = Size{Cols: 80, Rows: 24, CellWidth: 8, CellHeight: 16}

// maxCell is above the largest font on the densest display, in pixels.
const maxCell = 1024

// Clamped returns the nearest size that a terminal can have. An unknown cell size becomes the default.
func (z Size) Clamped() Size {
	if z.CellWidth <= 0 || z.CellHeight <= 0 {
		z.CellWidth, z.CellHeight = DefaultSize.CellWidth, DefaultSize.CellHeight
	}
	return Size{min(max(z.Cols, vt.MinCols), vt.MaxCols), min(max(z.Rows, 1), vt.MaxRows), min(z.CellWidth, maxCell), min(z.CellHeight, maxCell)}
}

func (z Size) pty() pty.Size {
	return pty.Size{Cols: z.Cols, Rows: z.Rows, Width: z.Cols * z.CellWidth, Height: z.Rows * z.CellHeight}
}
