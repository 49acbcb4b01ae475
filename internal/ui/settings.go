package ui

import (
	"fmt"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/config"
	"boringterminal/internal/theme"
	"boringterminal/internal/wire"
)

// maxProblems are listed in the notice about the config file; the rest are counted.
const maxProblems = 6

// settings are the config file, and what follows from it and from the system's appearance.
type settings struct {
	config.Config
	systemDark bool
	keys       *action.Keymap
	theme      theme.Theme
	badShell   string // the setting that the notice on the topic "shell" is about
}

// Configure applies the config file. Its problems stay on show until it is read without them.
func (ws *Windows) Configure(cfg config.Config, problems []config.Problem) {
	ws.settings.Config, ws.settings.keys = cfg, cfg.Keymap(ws.system)
	ws.Restyle()

	if cfg.Shell != ws.settings.badShell {
		ws.roster.Notices.Withdraw("shell")
	}
	ws.roster.Notices.Withdraw("config")
	var lines []string
	for _, p := range problems[:min(len(problems), maxProblems)] {
		lines = append(lines, p.String())
	}
	if more := len(problems) - maxProblems; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	if len(lines) > 0 {
		ws.roster.Notices.Show("config", time.Time{}, lines...)
	}
}

// SetSystemDark takes the system's choice of light or dark. Until it is known, it is dark.
func (ws *Windows) SetSystemDark(dark bool) {
	ws.settings.systemDark = dark
	ws.Restyle()
}

// Restyle has every window take up the settings, and typeset again.
func (ws *Windows) Restyle() {
	s := &ws.settings
	if colors := s.Colors(s.systemDark); colors != s.theme {
		s.theme = colors
		ws.roster.SetTheme(wire.Theme{Palette: colors.Palette, Dark: colors.Dark})
	}
	for _, w := range ws.list {
		w.viewport.restyle()
	}
}

func (s *settings) fontSize(zoom int) float64 {
	return min(max(s.FontSize+float64(zoom), config.MinFontSize), config.MaxFontSize)
}
